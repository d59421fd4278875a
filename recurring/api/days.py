from typing import Any

from marshmallow import Schema, fields, validate

from recurring import clock
from recurring.accounts.ownership import visible
from recurring.api.blueprint import caller, link_with, reads_todos, topic
from recurring.api.shapes import PageNumber, list_of
from recurring.api.todo_shapes import TodoSchema
from recurring.db import session
from recurring.engine.glance import glance
from recurring.engine.upcoming import LAST_PAGE, later_today, upcoming
from recurring.tasks.fields import TASK_LIMIT
from recurring.todos.todo import Todo
from recurring.todos.views import open_rows

_MOST_OF_A_TASK = 24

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


class TodaySchema(Schema):
    items = fields.List(fields.Nested(RowSchema))
    expected = fields.List(
        fields.Nested(ExpectedSchema), metadata={"description": "The day’s later occurrences."}
    )
    next = fields.String(allow_none=True)


class Weeks(Schema):
    page = fields.Integer(load_default=1, validate=validate.Range(1, LAST_PAGE))


@routes.get("/today")
@routes.arguments(PageNumber, location="query")
@routes.response(200, TodaySchema)
def today(query: dict[str, Any]) -> dict[str, Any]:
    """List today's to-dos: overdue first, with each task's repeats as one row"""
    day = caller().calendar.today(clock.now())
    page = open_rows(caller(), day, query["page"])
    whole = visible(Todo, caller()).where(Todo.id.in_(row.id for row in page.items))
    todos = {todo.id: todo for todo in session.scalars(whole)}
    rows = [
        {"todo": todos[row.id], "older": len(row.older)} for row in page.items if row.id in todos
    ]
    return {
        "items": rows,
        "expected": later_today(
            caller(), glance(caller()), clock.now(), TASK_LIMIT, _MOST_OF_A_TASK
        ),
        "next": link_with(page=page.number + 1) if page.has_more else None,
    }


@routes.get("/upcoming")
@routes.arguments(Weeks, location="query")
@routes.response(200, list_of(UpcomingDaySchema))
def coming_days(query: dict[str, Any]) -> dict[str, Any]:
    """List four weeks by day, with the occurrences that are not yet to-dos"""
    page = upcoming(caller(), query["page"], clock.now())
    return {"items": page.items, "next": link_with(page=page.number + 1) if page.has_more else None}
