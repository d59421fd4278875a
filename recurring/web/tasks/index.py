"""The Tasks page, with its search and filters."""

from datetime import datetime

import sqlalchemy as sa
from flask import Blueprint, render_template, request

from recurring.accounts.ownership import visible
from recurring.engine.upkeep import DELETED_TASKS_KEPT
from recurring.forecast.forecast import Forecast, forecasts
from recurring.storage.paging import page_of
from recurring.tasks.task import FAILING, Task
from recurring.todos.search import found_by
from recurring.web.htmx.form_values import ids_in
from recurring.web.htmx.replies import page_number
from recurring.web.visitor import me, now

_KINDS = {"todo": "To-dos", "automation": "Automations", "monitor": "Monitors"}
_STATES = {
    name: name.capitalize() for name in ("active", "paused", "failing", "stopped", "finished")
}

routes = Blueprint("task_list", __name__, url_prefix="/tasks")


@routes.get("")
def index() -> str:
    filters = _filters()
    tasks = visible(Task, me()).where(*filters).order_by(Task.next_run_at.nulls_last(), Task.id)
    page = page_of(tasks, page_number())
    return render_template(
        "tasks/index.html",
        page=page,
        forecasts=sorted(forecasts(page.items, now()), key=_soonest),
        is_filtered=bool(filters),
        kinds=_KINDS,
        states=_STATES,
    )


@routes.get("/deleted")
def deleted() -> str:
    tasks = visible(Task, me(), deleted_too=True).where(~Task.not_deleted())
    page = page_of(tasks.order_by(Task.deleted_at.desc(), Task.id), page_number())
    return render_template("tasks/deleted.html", page=page, kept_for=DELETED_TASKS_KEPT)


def _filters() -> list[sa.ColumnElement[bool]]:
    """Returns the SQL conditions for the task filters in the query string."""
    args = request.args
    found = []
    if text := args.get("q", "").strip():
        found.append(found_by(text, Task, me()))
    if args.get("list"):
        found.append(Task.list_id == next(iter(ids_in(args["list"])), None))
    if args.get("kind") in _KINDS:
        found.append(Task.automation.is_(args["kind"] != "todo"))
        found.append(Task.grace.is_not(None) if args["kind"] == "monitor" else Task.grace.is_(None))
    if args.get("state") in _STATES:
        found.append(FAILING if args["state"] == "failing" else Task.state == args["state"])
    return found


def _soonest(forecast: Forecast) -> tuple[bool, list[datetime]]:
    """Returns a key that sorts tasks by their next occurrence, and those with none last."""
    times = [each.at for each in forecast.first(1)]
    return not times, times
