"""What templates look up as they draw: the sidebar's lists and counts, and an opened note."""

from flask import Flask, g

from recurring.accounts.ownership import find
from recurring.todos import views
from recurring.todos.todo import Todo
from recurring.web.visitor import at_a_glance, me
from recurring.web.wording import today


def install(app: Flask) -> None:
    app.jinja_env.globals.update(listed=listed, notes_of=notes_of, rows_today=rows_today)


def listed() -> dict[int, views.Listed]:
    if "listed" not in g:
        g.listed = views.listed(me()) if at_a_glance().has_lists else {}
    found: dict[int, views.Listed] = g.listed
    return found


def notes_of(id: int) -> str:
    return find(Todo, me(), id).notes


def rows_today() -> int:
    return int(g.rows_today) if "rows_today" in g else views.count_today(me(), today())
