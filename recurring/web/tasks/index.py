"""The Repeating page, which lists the tasks, with its search and filters."""

from urllib.parse import urlencode

import sqlalchemy as sa
from flask import Blueprint, render_template, request

from recurring.accounts.ownership import visible
from recurring.engine.upkeep import DELETED_TASKS_KEPT
from recurring.forecast.forecast import forecasts
from recurring.i18n import N_, _
from recurring.storage.paging import Page
from recurring.tasks.leader_titles import load_leaders
from recurring.tasks.task import FAILING, IN_TROUBLE, OF_KIND, Task, many_tasks
from recurring.todos.search import found_by
from recurring.web.htmx.form_values import id_in
from recurring.web.htmx.replies import page_number
from recurring.web.tasks.rows import in_groups, rows_of_tasks
from recurring.web.visitor import at_a_glance, me, now

PAGE_SIZE = 200
_FILTERS = ("q", "kind", "list", "state")
_KINDS = {"todo": N_("To-dos"), "automation": N_("Automations"), "monitor": N_("Monitors")}
_STATES = {
    "active": N_("Active"),
    "paused": N_("Paused"),
    "failing": N_("Failing"),
    "stopped": N_("Stopped"),
    "finished": N_("Finished"),
}
# The groups are made within a page, so this puts the pages in much the same order.
_ORDER = (
    sa.case((IN_TROUBLE, 0), else_=1),
    Task.automation,
    Task.state != "active",
    Task.next_run_at.nulls_first(),
    Task.id,
)

routes = Blueprint("task_list", __name__, url_prefix="/tasks")
routes.add_app_template_global(rows_of_tasks)


@routes.get("")
def index() -> str:
    filters = _filters()
    page = _page(visible(Task, me()).where(*filters).order_by(*_ORDER))
    return render_template(
        "tasks/index.html",
        page=page,
        groups=in_groups(rows_of_tasks(forecasts(page.items, now()))),
        is_filtered=bool(filters),
        has_jobs=at_a_glance().jobs > 0,
        kinds={name: _(label) for name, label in _KINDS.items()},
        states={name: _(label) for name, label in _STATES.items()},
        filtered_by=_filtered_by,
    )


@routes.get("/deleted")
def deleted() -> str:
    tasks = visible(Task, me(), deleted_too=True).where(~Task.not_deleted())
    page = _page(tasks.order_by(Task.deleted_at.desc(), Task.id))
    load_leaders(page.items)
    return render_template("tasks/deleted.html", page=page, kept_for=DELETED_TASKS_KEPT)


def _page(query: sa.Select[Task]) -> Page[Task]:
    number = page_number()
    # One row more than fits shows whether there is a next page.
    tasks = many_tasks(query.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1))
    return Page(tasks[:PAGE_SIZE], number, has_more=len(tasks) > PAGE_SIZE)


def _filters() -> list[sa.ColumnElement[bool]]:
    """Returns the SQL conditions for the task filters in the query string."""
    args = request.args
    found = []
    if text := args.get("q", "").strip():
        found.append(found_by(text, Task))
    if args.get("list"):
        found.append(Task.list_id == id_in(args["list"]))
    if args.get("kind") in _KINDS:
        found.append(OF_KIND[args["kind"]])
    if args.get("state") in _STATES:
        found.append(FAILING if args["state"] == "failing" else Task.state == args["state"])
    return found


def _filtered_by(name: str, value: object) -> str:
    """Returns the address of the first page, with one filter changed. An empty value clears it."""
    chosen = {each: request.args.get(each, "") for each in _FILTERS} | {name: str(value)}
    query = urlencode({each: text for each, text in chosen.items() if text})
    return f"/tasks?{query}".removesuffix("?")
