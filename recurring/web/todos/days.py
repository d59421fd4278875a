"""The pages that show to-dos: Today, Done and search."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import visible, visible_to
from recurring.forecast.forecast import forecasts
from recurring.forecast.upcoming import later_today
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.tasks.welcome_back import welcome_back
from recurring.todos import views
from recurring.todos.closed import closed_rows
from recurring.todos.flexible import can_wait
from recurring.todos.search import found_by, newest_found
from recurring.todos.todo import STATES, Todo, is_on_today
from recurring.web.htmx.replies import done, leave_if_past_the_end, page_number, refused
from recurring.web.templating.lookups import scope
from recurring.web.todos import by_person
from recurring.web.visitor import at_a_glance, me, now

_MOST_LATER = 50
_MOST_OF_A_TASK = 4

routes = Blueprint("days", __name__)
routes.add_app_template_test(by_person.is_anothers, "anothers")


@routes.get("/")
def today(**values: Any) -> str:
    within = scope()
    page = views.open_rows(within, page_number())
    leave_if_past_the_end(page)
    due, waiting = views.due_and_waiting(page.items, within)
    if page.number == 1 and not (page.has_more or within.everyone):
        # Saves the sidebar from counting the same rows again.
        g.rows_today = len(due)
    later = []
    if page.number == 1:
        later = later_today(me(), within, at_a_glance(), now(), _MOST_LATER + 1, _MOST_OF_A_TASK)
    moment = now()
    snoozed = [row for row in page.items if row.is_snoozed_at(moment)]
    showing = [row for row in due if row not in snoozed]
    flexible = [row for row in waiting if row not in snoozed]
    coming = later[:_MOST_LATER]
    is_unasked = not (me().has_channel or me().was_offered_channel)
    return render_template(
        "todos/today.html",
        page=replace(page, items=by_person.own(showing)),
        later=[*by_person.own(snoozed), *by_person.own(coming)],
        can_wait=by_person.own(flexible),
        others=by_person.of_others([*showing, *snoozed, *coming, *flexible]),
        offers_channel=is_unasked and at_a_glance().has_timed_task,
        has_more_later=len(later) > _MOST_LATER,
        is_new=not page.items and _has_nothing(),
        welcome_back=welcome_back(me(), now()),
        **values,
    )


@routes.app_template_global()
def counted_in(row: views.Row) -> str:
    """Returns the sidebar's counts that a row is in while it is open: "sun", and its list's id."""
    day = scope().day_in(row.list_id)
    counts = []
    can_wait_today = row.flexible and can_wait(row, day)
    if is_on_today(row, day) and not can_wait_today and not by_person.is_anothers(row):
        counts.append("sun")
    if row.list_id and not row.flexible:
        counts.append(str(row.list_id))
    return " ".join(counts)


def _has_nothing() -> bool:
    """Says whether the account can see no task and no to-do, open or closed."""
    a_task = sa.exists().where(visible_to(Task, me().id), Task.not_deleted())
    a_todo = sa.exists().where(visible_to(Todo, me().id), Todo.not_deleted())
    return not session.scalar(sa.select(a_task | a_todo))


@routes.post("/welcomed")
def dismiss_note() -> ResponseReturnValue:
    """Dismisses the note that says what was added while the person was away."""
    me().welcomed_at = now()
    return done()


@routes.get("/done")
def closed() -> str:
    state = request.args.get("state")
    if state not in STATES or state == "open":
        state = "done"
    page = closed_rows(me(), state, page_number())
    leave_if_past_the_end(page)
    calendar = me().calendar
    days = groupby(page.items, lambda row: calendar.today(row.closed_at or now()))
    by_day = [(day, list(rows)) for day, rows in days]
    return render_template("todos/done.html", page=page, by_day=by_day, state=state)


@routes.get("/search")
def search() -> ResponseReturnValue:
    """Finds to-dos and tasks by their words, or lists the to-dos of one task."""
    text = request.args.get("q", "").strip()
    task_id = request.args.get("task", 0, type=int)
    of_task = [Todo.task_id == task_id] if 0 < task_id < 2**62 else []
    try:
        todos = newest_found(text, me(), page_number(), *of_task)
    except Invalid as error:
        return refused(error, render_template, "todos/search.html")
    found: dict[str, Any] = {}
    if text and not of_task and page_number() == 1:
        tasks = visible(Task, me()).where(found_by(text, Task)).order_by(Task.id).limit(20)
        found["forecasts"] = forecasts(session.scalars(tasks).all(), now())
    if text or task_id:
        found["page"] = views.page_of_rows(todos, page_number())
    return render_template("todos/search.html", **found)
