"""Words a task's log: what became of each to-do, and how each run went."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from recurring.i18n import N_, _, pgettext
from recurring.i18n.dates import clock_time, short_date
from recurring.jobs.health import DROPPED
from recurring.tasks.log import Entry, has_closing_time, received_late_at
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.web.tasks.words import moment_label
from recurring.web.templating.wording import is_timed, waits_for_done
from recurring.web.visitor import me, now

_LATE = timedelta(minutes=2)
_JOB_OUTCOMES = {
    "queued": N_("Waiting to start"),
    "running": N_("Running"),
    "succeeded": N_("Succeeded"),
    "failed": N_("Failed"),
    "skipped": N_("Skipped"),
}


class Outcome(NamedTuple):
    mark: str
    """Names its icon and its colour, such as "done" or "failed"."""
    words: str
    detail: str | None = None


class Line(NamedTuple):
    when: str
    at: datetime
    outcome: Outcome
    todo: Todo | None = None
    run: Run | None = None


def line_of(task: Task, entry: Entry, today: date) -> Line:
    if entry.todo:
        return _todo_line(task, entry.todo, entry, today)
    assert entry.run
    return _run_line(task, entry.run, today)


def _todo_line(task: Task, todo: Todo, entry: Entry, today: date) -> Line:
    at = todo.scheduled_for or todo.created_at
    local = todo.filled_for or me().calendar.local(at)
    shows_time = todo.due_time is not None and todo.scheduled_for is not None
    # What counts from when it is done is remembered by that day, and not by the day it appeared.
    if todo.state == "done" and todo.closed_at and waits_for_done(task):
        at = todo.closed_at
        local = me().calendar.local(at)
        shows_time = False
    outcome = _what_became_of(todo, entry.closer, local.date(), today)
    if todo.closed_at and (arrived_at := received_late_at(todo)) and not todo.deleted_at:
        outcome = outcome._replace(detail=_arrival(todo.closed_at, arrived_at, today))
    elif todo.scheduled_for is None and todo.import_key is None:
        outcome = outcome._replace(detail=_("Added by hand."))
    elif entry.run and outcome.mark in ("missed", "open"):
        outcome = outcome._replace(detail=_lateness(task, entry.run, shows_time, today))
    return Line(moment_label(local, today, shows_time), at, outcome, todo=todo)


def _what_became_of(todo: Todo, name: str | None, day: date, today: date) -> Outcome:
    if todo.deleted_at:
        return Outcome("deleted", pgettext("to-do", "Deleted"))
    if todo.state == "done":
        return Outcome("done", _done(todo, name, day, today))
    if todo.state == "missed":
        return Outcome("missed", pgettext("to-do", "Missed"))
    if todo.state == "skipped" and name:
        return Outcome("skipped", _("Skipped by {name}", name=name))
    if todo.state == "skipped":
        return Outcome("skipped", pgettext("to-do", "Skipped"))
    if todo.scheduled_for and todo.scheduled_for > now():
        return Outcome("open", _("Not due yet"))
    return Outcome("open", _("Still open"))


def _done(todo: Todo, name: str | None, day: date, today: date) -> str:
    """Says who did a to-do, and when: by the time if that was on its own `day`, or else by date."""
    closed = me().calendar.local(todo.closed_at) if todo.closed_at else None
    if closed and closed.date() != day:
        other_day = short_date(closed.date(), today)
        if name:
            return _("Done by {name} on {day}", name=name, day=other_day)
        return _("Done on {day}", day=other_day)
    if closed and has_closing_time(me(), todo):
        if name:
            return _("Done by {name} at {time}", name=name, time=clock_time(closed))
        return _("Done at {time}", time=clock_time(closed))
    if name:
        return _("Done by {name}", name=name)
    return pgettext("to-do", "Done")


def _arrival(closed_at: datetime, arrived_at: datetime, today: date) -> str:
    """Says when a to-do was closed on a device with no connection, and when that was learnt."""
    closed = moment_label(me().calendar.local(closed_at), today)
    arrived = moment_label(me().calendar.local(arrived_at), today)
    return _("Marked: {closed}. Received: {arrived}.", closed=closed, arrived=arrived)


def _lateness(task: Task, run: Run, shows_time: bool, today: date) -> str | None:
    """Says that a to-do was added late, which may be why it was not done."""
    if not run.started_at or run.started_at - max(run.due_at, task.schedule_set_at) < _LATE:
        return None
    added = me().calendar.local(run.started_at)
    if added.date() > (run.local or added).date():
        return _("Added late, on {day}.", day=short_date(added.date(), today))
    if shows_time:
        return _("Added late, at {time}.", time=clock_time(added))
    return None


def _run_line(task: Task, run: Run, today: date) -> Line:
    shows_time = is_timed(task) or not (run.scheduled_for or run.reason == "short")
    when = moment_label(run.local or me().calendar.local(run.due_at), today, shows_time)
    if run.seen_through:
        last = moment_label(run.seen_through, today, shows_time)
        when = _("{first} – {last}", first=when, last=last)
    if run.status == "succeeded" and not run.target:
        outcome = Outcome("moved", _("Moved to someone else’s list"))
    elif task.automation or run.status != "skipped":
        outcome = _how_it_went(run)
    else:
        outcome = _why_none_came(run)
    return Line(when, run.due_at, outcome, run=run)


def _why_none_came(run: Run) -> Outcome:
    if run.reason == "vacation":
        return Outcome("away", _("Skipped for a vacation"))
    if run.reason == "away":
        return Outcome("away", _("Skipped while they were away"))
    if run.reason == "short":
        return Outcome("missed", _("Fell short: {result}", result=run.result))
    if run.reason == "still_open":
        return Outcome("missed", pgettext("to-do", "Missed"), run.why)
    if run.reason == "by_owner":
        return Outcome("skipped", pgettext("to-do", "Skipped"))
    return Outcome("skipped", _("Not added"), run.why)


def _how_it_went(run: Run) -> Outcome:
    if run.reason in DROPPED:
        return Outcome("failed", _("Did not run"), run.why)
    if run.reason == "log":
        return Outcome("noted", _("Note from the job"))
    words = _(_JOB_OUTCOMES[run.status])
    if run.retry_at:
        at = clock_time(me().calendar.local(run.retry_at))
        return Outcome("queued", _("Waiting to retry"), _("It is tried again at {time}.", time=at))
    if run.status == "queued":
        detail = _("It starts when a worker is free and its last run has ended.")
        return Outcome("queued", words, detail)
    if run.status == "running" or run.reason == "error":
        return Outcome(run.status, words)
    if run.reason == "cancelled":
        return Outcome("skipped", _("Canceled"))
    return Outcome(run.status, words, run.why)
