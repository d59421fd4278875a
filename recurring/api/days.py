from typing import Any

from marshmallow import Schema, fields, validate

from recurring import clock
from recurring.api.blueprint import caller, link_with, reads_todos, topic
from recurring.api.shapes import PageNumber, list_of
from recurring.api.todo_shapes import TodoSchema
from recurring.engine.upcoming import LAST_PAGE, upcoming
from recurring.todos.views import open_rows

routes = topic("days", "The list as the Today and Upcoming pages show it.")
routes.before_request(reads_todos)


class RowSchema(Schema):
    todo = fields.Nested(TodoSchema)
    older = fields.Integer(metadata={"description": "Open repeats folded behind it."})


class ExpectedSchema(Schema):
    task_id = fields.Integer()
    title = fields.String()
    at = fields.DateTime()
    more_that_day = fields.Boolean()


class UpcomingDaySchema(Schema):
    day = fields.Date()
    todos = fields.List(fields.Nested(TodoSchema))
    expected = fields.List(fields.Nested(ExpectedSchema))


class Weeks(Schema):
    page = fields.Integer(load_default=1, validate=validate.Range(1, LAST_PAGE))


@routes.get("/today")
@routes.arguments(PageNumber, location="query")
@routes.response(200, list_of(RowSchema))
def today(query: dict[str, Any]) -> dict[str, Any]:
    """List today's to-dos: overdue first, with each task's repeats as one row"""
    day = caller().calendar.today(clock.now())
    page = open_rows(caller(), day, query["page"])
    rows = [{"todo": row.todo, "older": len(row.older)} for row in page.items]
    return {"items": rows, "next": link_with(page=page.number + 1) if page.has_more else None}


@routes.get("/upcoming")
@routes.arguments(Weeks, location="query")
@routes.response(200, list_of(UpcomingDaySchema))
def coming_days(query: dict[str, Any]) -> dict[str, Any]:
    """List four weeks by day, with the occurrences that are not yet to-dos"""
    page = upcoming(caller(), query["page"], clock.now())
    return {"items": page.items, "next": link_with(page=page.number + 1) if page.has_more else None}
