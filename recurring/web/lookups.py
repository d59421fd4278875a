"""What templates look up as they draw: lists, counts, notices, and opened notes."""

from flask import Flask, g

from recurring.accounts.ownership import find, visible
from recurring.db import session
from recurring.tasks.task import FAILING, Task
from recurring.todos import views
from recurring.todos.todo import Todo
from recurring.web.visitor import at_a_glance, me
from recurring.web.wording import today


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        failing=failing, listed=listed, notes_of=notes_of, rows_today=rows_today
    )


def listed() -> dict[int, views.Listed]:
    if "listed" not in g:
        g.listed = views.listed(me()) if at_a_glance().has_lists else {}
    found: dict[int, views.Listed] = g.listed
    return found


def failing() -> dict[int, Task]:
    """The tasks that notices are about."""
    if "failing" not in g:
        g.failing = {each.id: each for each in session.scalars(visible(Task, me()).where(FAILING))}
    found: dict[int, Task] = g.failing
    return found


def notes_of(id: int) -> str:
    return find(Todo, me(), id).notes


def rows_today() -> int:
    return int(g.rows_today) if "rows_today" in g else views.count_today(me(), today())
