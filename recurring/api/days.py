"""The routes for Today and Upcoming."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields, validate

from recurring import clock
from recurring.accounts.ownership import find, find_each
from recurring.api.blueprint import caller, numbered, reads_todos, topic
from recurring.api.shapes import PageNumber, choice, list_of, reference
from recurring.api.todo_shapes import TodoSchema
from recurring.forecast.glance import glance
from recurring.forecast.upcoming import LAST_PAGE, later_today, upcoming
from recurring.storage.paging import PAGE_SIZE, in_pieces
from recurring.tasks.allowance import TASK_LIMIT
from recurring.todos.flexible import can_wait
from recurring.todos.lists import TodoList
from recurring.todos.scope import Scope
from recurring.todos.todo import Todo
from recurring.todos.views import open_rows

_MOST_OF_A_TASK = 24

routes = topic("days", "The list as the Today and Upcoming pages show it.")
routes.before_request(reads_todos)


class RowSchema(Schema):
    todo = fields.Nested(TodoSchema)
    older = fields.Integer(metadata={"description": "Open repeats folded behind it."})
    can_wait = fields.Boolean(
        metadata={"description": "It is under “When you have time”, and does not count as due."}
    )


class ExpectedSchema(Schema):
    task_id = fields.Integer()
    title = fields.String()
    at = fields.DateTime()
    more_that_day = fields.Boolean()
    assignee_id = fields.Integer(allow_none=True)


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


class Whose(Schema):
    list_id = reference(metadata={"description": "All of this list, whoever it is for."})
    who = choice(("mine", "everyone"))


class TodayPage(Whose, PageNumber):
    pass


class Weeks(Whose):
    page = fields.Integer(load_default=1, validate=validate.Range(1, LAST_PAGE))


@routes.get("/today")
@routes.arguments(TodayPage, location="query")
@routes.response(200, TodaySchema)
def today(query: dict[str, Any]) -> dict[str, Any]:
    """List today's to-dos: notices and overdue first, with each task's repeats as one row"""
    scope = _scope(query)
    page = open_rows(scope, query["page"])
    todos = find_each(Todo, caller(), [row.id for row in page.items])
    rows = []
    for row in page.items:
        if row.id in todos:
            waits = can_wait(row, scope.day_in(row.list_id))
            rows.append({"todo": todos[row.id], "older": len(row.older), "can_wait": waits})
    user = caller()
    expected = later_today(user, scope, glance(user), clock.now(), TASK_LIMIT, _MOST_OF_A_TASK)
    return numbered(page, rows) | {"expected": expected}


@routes.get("/upcoming")
@routes.arguments(Weeks, location="query")
@routes.response(200, list_of(UpcomingDaySchema))
def coming_days(query: dict[str, Any]) -> Response:
    """List four weeks by day, with the occurrences that are not yet to-dos"""
    page = upcoming(caller(), _scope(query), query["page"], clock.now())
    # The days are written in order, so each takes its own to-dos from the one stream.
    todos = _dumped([id for day in page.items for id in day.todo_ids])
    schema = UpcomingDaySchema()
    days = [
        schema.dump(day) | {"todos": filter(None, islice(todos, len(day.todo_ids)))}
        for day in page.items
    ]
    return jsonify(numbered(page, days))


def _dumped(ids: list[int]) -> Iterator[dict[str, Any] | None]:
    """Yields each to-do as JSON, or None if it is gone. There can be any number, so in batches."""
    schema = TodoSchema()
    for some_ids in in_pieces(ids, PAGE_SIZE):
        todos = find_each(Todo, caller(), some_ids)
        for id in some_ids:
            yield schema.dump(todos[id]) if id in todos else None
        todos.clear()


def _scope(query: dict[str, Any]) -> Scope:
    """Returns the to-dos asked for. By default they are the caller's own, or all of one list's."""
    list_id = None
    default_who = "mine"
    if "list_id" in query:
        list_id = find(TodoList, caller(), query["list_id"]).id
        default_who = "everyone"
    everyone = query.get("who", default_who) == "everyone"
    return Scope.of(caller(), clock.now())._replace(list_id=list_id, everyone=everyone)
