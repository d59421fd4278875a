"""The queue, the log of runs, and stopped tasks."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import owner_of, visible
from recurring.accounts.user import User
from recurring.accounts.users import with_email
from recurring.engine.waiting_runs import drop_waiting
from recurring.i18n import _
from recurring.invalid import Invalid, Missing, clean_choice
from recurring.jobs.queue import IN_ORDER
from recurring.schedule import start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.storage.paging import page_of
from recurring.tasks.run import QUEUED, RUNNING, STATUSES, Run
from recurring.tasks.task import FAILING, Task
from recurring.verbs import tasks as verbs
from recurring.web.admin.figures import latest_runs
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.replies import done, page_number, refused
from recurring.web.visitor import me, now

_PAGE = 50

routes = Blueprint("runs", __name__)


@routes.get("/queue")
def queue() -> str:
    running = session.scalars(sa.select(Run).where(RUNNING).order_by(Run.started_at)).all()
    page = page_of(sa.select(Run).where(QUEUED).order_by(*IN_ORDER), page_number())
    waiting = sa.select(Task.id, Task.action).where(Task.id.in_(run.task_id for run in page.items))
    return render_template(
        "admin/queue.html",
        running=running,
        page=page,
        actions=dict(session.execute(waiting).all()),
        **_names([*running, *page.items]),
    )


@routes.post("/queue/<int:id>/drop")
def drop(id: int) -> ResponseReturnValue:
    dropped = drop_waiting("dropped", now(), Run.id == id)
    return done(_("Dropped.") if dropped else _("That run is no longer waiting."))


@routes.get("/runs")
def index() -> ResponseReturnValue:
    status = request.args.get("status")
    try:
        if status:
            clean_choice("status", status, STATUSES)
        day = date_in(request.args, "day")
        found = latest_runs(_PAGE + 1, status, *_filters(day))
    except Invalid as error:
        return refused(error, _runs_page, found=[], asked={})
    names = ("status", "account", "day")
    asked = {name: request.args[name] for name in names if request.args.get(name)}
    return _runs_page(found, asked, day=day)


@routes.get("/stopped")
def stopped() -> str:
    needing = (Task.state == "stopped") | FAILING
    tasks = sa.select(Task).where(needing, Task.not_deleted()).order_by(Task.id)
    page = page_of(tasks, page_number())
    return render_template("admin/stopped.html", page=page, **_names(page.items))


@routes.post("/stopped/<int:id>/resume")
def resume(id: int) -> ResponseReturnValue:
    task = session.scalar(sa.select(Task).where(Task.id == id, Task.state == "stopped"))
    if task is None:
        raise Missing
    verbs.resume(me(), task, now(), owner=owner_of(task))
    return done(_("Schedule {number} is resumed.", number=id))


def _runs_page(found: list[Run], asked: dict[str, Any], **values: Any) -> str:
    """Draws the log. `asked` has the filters that were accepted, which every link keeps."""
    runs = found[:_PAGE]
    older = None
    if len(found) > _PAGE:
        older = url_for(".index", **asked, before=runs[-1].id)
    return render_template(
        "admin/runs.html", runs=runs, older=older, asked=asked, **_names(runs), **values
    )


def _filters(day: date | None) -> list[sa.ColumnElement[bool]]:
    """Returns the SQL conditions for the run filters in the query string."""
    filters = []
    if email := request.args.get("account", "").strip():
        try:
            user = with_email(email)
        except Invalid:
            user = None
        if user is None:
            raise Invalid("account", _("No account has that email."))
        filters.append(Run.user_id == user.id)
    if day:
        try:
            start = start_of(day, me().calendar.place())
            end = start_of(day + DAY, me().calendar.place())
        except (ValueError, OverflowError):
            raise Invalid("day", _("The date must look like 2026-03-09.")) from None
        filters += [Run.due_at >= start, Run.due_at < end]
    # Paginate with a cursor (the last run shown), since OFFSET gets slower on later pages.
    before = request.args.get("before", 0, type=int)
    cursor = session.get(Run, before) if 0 < before < 2**62 else None
    if cursor:
        filters.append(Run.due_at <= cursor.due_at)
        filters.append((Run.due_at < cursor.due_at) | (Run.id < cursor.id))
    return filters


def _names(things: Sequence[Run | Task]) -> dict[str, Any]:
    """Returns owners' emails by user id, and titles by task id for tasks visible to this admin."""
    owners = sa.select(User.id, User.email).where(User.id.in_({each.user_id for each in things}))
    ids = {each.task_id if isinstance(each, Run) else each.id for each in things}
    own = visible(Task, me()).where(Task.id.in_(ids)).with_only_columns(Task.id, Task.title)
    return {
        "emails": defaultdict(lambda: _("A shared list"), session.execute(owners).all()),
        "titles": dict(session.execute(own).all()),
    }
