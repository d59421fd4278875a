"""Finds the open to-dos that lapse under `if_open: auto`, with no query per task."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.engine.claimed import Claimed
from recurring.engine.planning.plan import Plan
from recurring.occurrences.dates import due_and_shown
from recurring.occurrences.lapsing import (
    due_at,
    is_under_a_week,
    lapses_at,
    latest_by,
    without_ends,
)
from recurring.occurrences.series import Due
from recurring.schedule import Occurrence, Place, resolve, stored, wall_of
from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.checklist import items_in
from recurring.todos.todo import Todo


class Reached(NamedTuple):
    """How far a task's series has come."""

    task: Claimed
    calendar: Calendar
    place: Place
    until: datetime
    """The time up to which its occurrences have fallen due."""
    newest: Occurrence
    """The last of those, or the last that would have come."""
    title: str
    """The title of `newest`."""


def may_lapse(task: Claimed) -> bool:
    """Says whether a task's choices let its to-dos lapse."""
    return task.if_open == "auto" and not (task.automation or must_be_seen_to(task))


def must_be_seen_to(task: Task | Claimed) -> bool:
    """Says whether a task is flagged, nags, escalates or catches up on all that it missed."""
    return bool(task.flagged or task.nag_every or task.escalate_after or task.missed == "all")


def reached_by(
    task: Claimed, calendar: Calendar, due: Due, plan: Plan, now: datetime
) -> Reached | None:
    """Returns how far a plan brings a task's series, or None if nothing has fallen due lately."""
    schedule = stored(due.schedule)
    if not schedule.rule.repeats_by_days:
        return None
    place = schedule.where(due.place)
    if plan.run and plan.run[-1].at <= now:
        newest: Occurrence | None = plan.run[-1]
    else:
        newest = _latest_or_would_be(due.schedule, place, now)
    if newest is None:
        return None
    return Reached(task, calendar, place, now, newest, title_of(task, calendar, newest))


@lru_cache(maxsize=1024)
def _latest_or_would_be(text: str, place: Place, until: datetime) -> Occurrence | None:
    return latest_by(without_ends(text), place, until)


def title_of(task: Task | Claimed, calendar: Calendar, each: Occurrence) -> str:
    """Returns the title that the to-do of one of a task's occurrences has."""
    if "$" not in task.title:
        return task.title
    seen = calendar.seen(each, stored(task.schedule).rule.whole_day)
    return fill(task.title, seen, calendar.formats())


def _if_after_its_occurrence(moment: sa.SQLColumnExpression[datetime]) -> sa.Case[Any]:
    # A time in the future was written by a clock that has since been put right.
    is_past = moment <= sa.bindparam("now")
    return sa.case((is_past & (moment > Todo.scheduled_for), moment))


_Candidate = sa.Row[*tuple[Any, ...]]
# The open to-dos that an occurrence made, less those that a column shows to be worked on.
_CANDIDATES = (
    sa.select(
        *(Todo.id, Todo.task_id, Todo.title, Todo.scheduled_for, Todo.filled_for),
        *(Todo.due_date, Todo.due_time, Todo.shows_on, Todo.list_id),
        Todo.touched_at.is_not(None).label("is_touched"),
        sa.case((Todo.checklist != Task.checklist, Todo.checklist)).label("own_checklist"),
        _if_after_its_occurrence(Task.created_at).label("task_made_at"),
        _if_after_its_occurrence(Task.schedule_set_at).label("rescheduled_at"),
    )
    .join(Task, Task.id == Todo.task_id)
    .where(Todo.is_open())
    # Only our JSON export brings a task's own age, and says which to-dos were worked on.
    .where(Todo.import_key.is_(None) | (Todo.created_at >= Task.created_at))
    .where(~Todo.flagged, ~Todo.edited, Todo.snoozed_until.is_(None), Todo.due_date.is_not(None))
)


def lapsing(reached: Mapping[int, Reached], now: datetime) -> Iterator[int]:
    """Yields the ids of the to-dos that lapse now. `reached` is keyed by a task's id."""
    if not reached:
        return
    passed_over = _with_newest_passed_over(reached)
    task_ids = reached.keys() - passed_over
    # This leaves unread the open to-dos of a task like "Notes for $date", which can be many.
    titles = {each.title for each in reached.values()}
    query = _CANDIDATES.where(among(Todo.task_id, task_ids), Todo.title.in_(titles))
    # One that has only just come, or has come early, has nothing after it yet.
    query = query.where(Todo.scheduled_for <= now - MINUTE)
    session.flush()
    for todo in session.connection().execute(locked(query), {"now": now}).all():
        series = reached[todo.task_id]
        if _came_with_its_task(todo) or _is_worked_on(todo, series):
            continue
        if _is_superseded(todo, series):
            yield todo.id


def _with_newest_passed_over(reached: Mapping[int, Reached]) -> set[int]:
    """Returns the ids of the tasks whose newest occurrence was skipped or deleted in advance."""
    times = {id: each.newest.at for id, each in reached.items() if each.task.handled}
    if not times:
        return set()
    query = sa.select(Todo.task_id, Todo.scheduled_for).where(
        among(Todo.task_id, times),
        Todo.scheduled_for.between(min(times.values()), max(times.values())),
        (Todo.state == "skipped") | Todo.deleted_at.is_not(None),
    )
    return {id for id, at in session.execute(query) if id and at == times[id]}


def _came_with_its_task(todo: _Candidate) -> bool:
    """Says whether a to-do was overdue before its task was made, as only an imported one is."""
    if todo.task_made_at is None:
        return False
    return bool(todo.due_time is not None or todo.task_made_at - todo.scheduled_for >= DAY)


def _is_superseded(todo: _Candidate, series: Reached) -> bool:
    """Says whether an occurrence with a to-do's title has come soon enough after it."""
    task = series.task
    place = series.place
    schedule = stored(task.schedule)
    own = _occurrence_of(todo, series)
    days_to_do_it = todo.due_date - todo.filled_for.date()
    after = due_at(own, own.wall.date() + days_to_do_it, place)
    if todo.rescheduled_at:
        # What the schedule names before it was set never fell due.
        after = max(after, schedule.still_to_come(todo.rescheduled_at, place, today_too=True))
    following = lapses_at(task.schedule, place, own, after)
    if following is None or following.at > series.until:
        return False
    if todo.title == title_of(task, series.calendar, following):
        return True
    # With "Pills at $time", the morning's title comes again only after the evening's.
    newest = series.newest
    return todo.title == series.title and newest.at > after and is_under_a_week(own, newest)


def _occurrence_of(todo: _Candidate, series: Reached) -> Occurrence:
    """Returns a to-do's occurrence, where it would be in the task's present zone."""
    schedule = stored(series.task.schedule)
    rule = schedule.rule
    zone = series.place.zone
    ignores_travel = series.task.zone or schedule.zone or rule.keeps_instant
    if not rule.whole_day and (ignores_travel or rule.follows_real_clock):
        return Occurrence(todo.scheduled_for, wall_of(todo.scheduled_for, zone))
    return Occurrence(resolve(todo.filled_for, zone), todo.filled_for)


def _is_worked_on(todo: _Candidate, series: Reached) -> bool:
    """Says whether a to-do has a ticked item, or was moved or snoozed, alone or with its fold."""
    if todo.own_checklist and any(item.done for item in items_in(todo.own_checklist)):
        return True
    if not todo.is_touched:
        return False
    task = series.task
    due_date, shows_on = due_and_shown(
        todo.filled_for.date(),
        todo.due_time,
        task.days_early,
        task.due_within,
        task.remind_before,
        series.calendar.place(),
    )
    is_moved = todo.due_date != due_date or todo.list_id != task.list_id
    is_snoozed = todo.shows_on is not None and todo.shows_on > (shows_on or due_date)
    return bool(is_moved or is_snoozed)
