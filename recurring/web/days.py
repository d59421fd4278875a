"""The pages that show to-dos: Today, Upcoming, Done and search."""

from itertools import groupby
from typing import Any

import sqlalchemy as sa
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import visible, visible_to
from recurring.db import count, session
from recurring.engine.forecast import forecasts
from recurring.engine.upcoming import upcoming
from recurring.invalid import Invalid
from recurring.paging import page_of
from recurring.tasks.task import Task
from recurring.tasks.welcome_back import welcome_back
from recurring.todos import views
from recurring.todos.todo import STATES, Todo
from recurring.web.replies import done, page_number, refused
from recurring.web.visitor import me, now

routes = Blueprint("days", __name__)


@routes.get("/")
def today(**values: Any) -> str:
    day = me().calendar.today(now())
    page = views.open_rows(me(), day, page_number())
    is_new = not page.items and not count(Task, visible_to(Task, me().id), Task.kept())
    return render_template(
        "todos/today.html",
        page=page,
        is_new=is_new,
        welcome_back=welcome_back(me(), now()),
        **values,
    )


@routes.post("/welcomed")
def dismiss_note() -> ResponseReturnValue:
    me().welcomed_at = now()
    return done()


@routes.get("/upcoming")
def coming_days() -> str:
    return render_template("todos/upcoming.html", page=upcoming(me(), page_number(), now()))


@routes.get("/done")
def closed() -> str:
    state = request.args.get("state") if request.args.get("state") in STATES[1:] else "done"
    page = page_of(views.closed(me(), str(state)), page_number())
    by_day = groupby(
        page.items, lambda todo: me().calendar.today(todo.closed_at or todo.created_at)
    )
    return render_template("todos/done.html", page=page, by_day=by_day, state=state)


@routes.get("/search")
def search() -> ResponseReturnValue:
    text, task_id = request.args.get("q", "").strip(), request.args.get("task", 0, type=int)
    try:
        todos = visible(Todo, me()).where(views.found_by(text))
    except Invalid as error:
        return refused(error, render_template, "todos/search.html")
    found: dict[str, Any] = {}
    if 0 < task_id < 2**62:
        todos = todos.where(Todo.task_id == task_id)
    elif text and page_number() == 1:
        tasks = visible(Task, me()).where(
            views.matching(text, Task.title, Task.notes, Task.checklist)
        )
        found["forecasts"] = forecasts(
            session.scalars(tasks.order_by(Task.id).limit(20)).all(), now()
        )
    if text or task_id:
        open_first = sa.case((Todo.state == "open", 0), else_=1)
        found["page"] = page_of(todos.order_by(open_first, Todo.id.desc()), page_number())
    return render_template("todos/search.html", **found)
