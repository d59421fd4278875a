"""How tasks stand: from their rows to what `plan` reads, with no query per task."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, Vacation
from recurring.occurrences.cache import read_cache
from recurring.occurrences.lead import lead_of
from recurring.occurrences.series import Due
from recurring.schedule import Occurrence, Place, resolve, start_of, stored
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.tasks.declared import INHERITED_AS_IS
from recurring.tasks.run import QUEUED, Run
from recurring.tasks.task import Task
from recurring.tasks.turns import read_turns
from recurring.todos.declaring.field import with_columns
from recurring.todos.todo import Todo

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


@with_columns(INHERITED_AS_IS)
class Claimed(NamedTuple):
    """The columns of a task that a tick reads: these, and all that its to-dos inherit."""

    id: int
    user_id: int
    title: str
    notes: str
    checklist: str
    tags: str
    list_id: int | None
    days_early: int
    due_within: str | None
    remind_before: str | None
    nag_every: int | None
    turns: str | None
    turn_by: str
    turn_progress: str | None
    state: str
    schedule: str
    zone: str | None
    missed: str
    if_open: str
    essential: bool
    automation: bool
    grace: int | None
    paused_until: date | None
    wake_at: datetime | None
    next_run_at: datetime | None
    next_run_wall: datetime | None
    next_run_owed: bool
    handled: str | None
    restored_at: datetime | None


def claimed_with(
    notes: sa.SQLColumnExpression[str], checklist: sa.SQLColumnExpression[str]
) -> list[sa.Label[Any]]:
    """The columns of `Claimed`, with as much of its long text as these give."""
    text = {"notes": notes, "checklist": checklist}
    return [text.get(name, getattr(Task, name)).label(name) for name in Claimed._fields]


class Outstanding:
    """What would hold back each task's next run: its open to-dos, or its queued run."""

    def __init__(self, tasks: Iterable[Task | Claimed]) -> None:
        saved = [task for task in tasks if task.id and (task.automation or task.if_open == "wait")]
        self._queued: set[int] = set()
        self._open: dict[int | None, datetime | date | None] = {}
        if ids := [task.id for task in saved if task.automation]:
            queued = sa.select(Run.task_id).where(bulk.among(Run.task_id, ids), QUEUED)
            self._queued = set(session.scalars(queued))
        if ids := [task.id for task in saved if not task.automation]:
            theirs = (bulk.among(Todo.task_id, ids), Todo.is_open())
            oldest_last = (Todo.due_date.desc().nulls_last(), Todo.due_time.desc().nulls_last())
            found = sa.select(Todo.task_id, Todo.due_date, Todo.due_time).where(*theirs)
            for id, day, time in session.execute(found.order_by(*oldest_last)):
                self._open[id] = datetime.combine(day, time) if day and time is not None else day

    def since(self, task: Task | Claimed, calendar: Calendar) -> datetime | None:
        if task.id not in self._open:
            return _LONG_AGO if task.id in self._queued else None
        due = self._open[task.id]
        if isinstance(due, datetime):
            return resolve(due, calendar.place().zone)
        return start_of(due, place_of_days(task, calendar)) if due else _LONG_AGO


def due_of(
    task: Task | Claimed,
    calendar: Calendar,
    outstanding: Outstanding | None = None,
    outage_ended: datetime | None = None,
) -> Due:
    at, wall, rests = task.next_run_at, task.next_run_wall, rests_with_its_owner(task)
    vacations: tuple[Vacation, ...] = ()
    if rests and at and calendar.vacations:
        away = calendar.times_away(place_of_days(task, calendar))
        vacations = tuple(each for each in away if each.end > at)
    cached = read_cache(task.handled)
    turns = None
    if task.turns:
        turns = read_turns(task.turns, task.turn_by, task.turn_progress, calendar.absences)
        turns = turns.with_owed(cached.owed_turns)
    return Due(
        schedule=task.schedule,
        place=calendar.place(task.zone),
        pending=Occurrence(at, wall) if at and wall else None,
        owed=task.next_run_owed,
        missed=task.missed,
        if_open=task.if_open,
        automation=task.automation,
        days_early=task.days_early,
        handled=cached.handled,
        open_since=outstanding.since(task, calendar) if outstanding else None,
        pause_ends=pause_end(task, calendar),
        vacations=vacations,
        outage_ended=outage_ended,
        absence_ended=calendar.returned_at if rests else None,
        restored_at=task.restored_at if at and task.restored_at and at < task.restored_at else None,
        grace=timedelta(seconds=task.grace) if task.grace else None,
        lead=lead_of(task.remind_before, task.due_within, calendar),
        turns=turns,
    )


def rests_with_its_owner(task: Task | Claimed) -> bool:
    """Through an absence or a vacation."""
    return not (task.essential or task.automation)


def pause_end(task: Task | Claimed, calendar: Calendar) -> datetime | None:
    return start_of(task.paused_until, place_of_days(task, calendar)) if task.paused_until else None


def place_of_days(task: Task | Claimed, calendar: Calendar) -> Place:
    """Where its days begin. Times are seen in the account's zone, but a date is the task's own."""
    schedule = stored(task.schedule)
    return (
        schedule.where(calendar.place(task.zone)) if schedule.rule.whole_day else calendar.place()
    )
