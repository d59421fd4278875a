"""Turns tasks' rows into what `plan` reads, with no query per task."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, Vacation
from recurring.occurrences.cache import read_cache
from recurring.occurrences.lead import lead_of
from recurring.occurrences.making import flexible_values
from recurring.occurrences.series import Due
from recurring.occurrences.triggers import triggered
from recurring.schedule import Occurrence, Place, resolve, start_of, stored
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.declared import INHERITED_AS_IS
from recurring.tasks.roster import roster_of
from recurring.tasks.run import QUEUED, Run
from recurring.tasks.task import Task
from recurring.tasks.turns import read_turns
from recurring.todos.declaring.field import with_columns
from recurring.todos.todo import Todo

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


@with_columns(INHERITED_AS_IS)
class Claimed(NamedTuple):
    """The task columns that a tick reads. The decorator adds those that to-dos inherit as is."""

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
    escalate_after: int | None
    points: int | None
    flagged: bool
    needs_every_item: bool
    turns: str | None
    turn_by: str
    turn_progress: str | None
    personal: bool
    cover_id: int | None
    state: str
    schedule: str
    zone: str | None
    missed: str
    if_open: str
    essential: bool
    automation: bool
    grace: int | None
    grace_from: datetime | None
    paused_until: date | None
    wake_at: datetime | None
    next_run_at: datetime | None
    next_run_wall: datetime | None
    next_run_owed: bool
    next_todo: str | None
    handled: str | None
    triggers: str | None
    restored_at: datetime | None


def claimed_with(
    notes: sa.SQLColumnExpression[str], checklist: sa.SQLColumnExpression[str]
) -> list[sa.Label[Any]]:
    """Returns the columns to select for `Claimed`, using these expressions for the long text."""
    text = {"notes": notes, "checklist": checklist}
    return [text.get(name, getattr(Task, name)).label(name) for name in Claimed._fields]


class Outstanding:
    """Loads the unfinished work that can block these tasks' next occurrences.

    That is an automation's queued run, or the open to-dos of a task with `if_open: wait`.
    """

    def __init__(self, tasks: Iterable[Task | Claimed]) -> None:
        automation_ids = []
        waiting_ids = []
        for task in tasks:
            # An unsaved task has no id, and so no to-dos or runs.
            if not task.id:
                continue
            if task.automation:
                automation_ids.append(task.id)
            elif task.if_open == "wait":
                waiting_ids.append(task.id)
        self._queued = _with_a_queued_run(automation_ids)
        self._oldest_due = _oldest_open_due(waiting_ids)

    def since(self, task: Task | Claimed, calendar: Calendar) -> datetime | None:
        """Returns the time from which the task is held back, or None if it is not."""
        if task.id in self._queued:
            return _LONG_AGO
        if task.id not in self._oldest_due:
            return None
        due = self._oldest_due[task.id]
        if due is None:
            return _LONG_AGO
        if isinstance(due, datetime):
            return resolve(due, calendar.place().zone)
        return start_of(due, place_of_days(task, calendar))


def _with_a_queued_run(task_ids: list[int]) -> set[int]:
    if not task_ids:
        return set()
    query = sa.select(Run.task_id).where(among(Run.task_id, task_ids), QUEUED)
    return set(session.scalars(query))


def _oldest_open_due(task_ids: list[int]) -> dict[int | None, datetime | date | None]:
    """Returns when each task's oldest open to-do is due. An undated to-do (None) is the oldest."""
    if not task_ids:
        return {}
    query = sa.select(Todo.task_id, Todo.due_date, Todo.due_time)
    query = query.where(among(Todo.task_id, task_ids), Todo.is_open())
    # Each task's oldest comes last, and so overwrites the others.
    query = query.order_by(Todo.due_date.desc().nulls_last(), Todo.due_time.desc().nulls_last())
    oldest: dict[int | None, datetime | date | None] = {}
    for task_id, day, time in session.execute(query):
        if day and time is not None:
            oldest[task_id] = datetime.combine(day, time)
        else:
            oldest[task_id] = day
    return oldest


def due_of(
    task: Task | Claimed,
    calendar: Calendar,
    outstanding: Outstanding | None = None,
    outage_ended: datetime | None = None,
) -> Due:
    """Returns the input to `plan` for a task.

    If `outstanding` is None, open to-dos and queued runs are ignored.
    """
    at = task.next_run_at
    pending = None
    if at and task.next_run_wall:
        pending = Occurrence(at, task.next_run_wall)
    restored_at = None
    if at and task.restored_at and at < task.restored_at:
        restored_at = task.restored_at
    rests = rests_with_its_owner(task)
    roster = roster_of(task, calendar)
    dropping = None
    vacations: tuple[Vacation, ...] = ()
    # A follower's occurrences are all rare, so a vacation has nothing to drop.
    if rests and roster and roster.has_own_days_off and not stored(task.schedule).is_undated:
        dropping = roster
    elif rests and at and calendar.vacations and not stored(task.schedule).is_undated:
        away = calendar.times_away(place_of_days(task, calendar))
        vacations = tuple(each for each in away if each.end > at)
    cached = read_cache(task.handled)
    turns = None
    if task.turns or task.cover_id:
        turns = read_turns(task.turns or "", task.turn_by, task.turn_progress, roster)
        turns = turns.with_owed(cached.owed_turns)
    days_early = task.days_early
    lead = lead_of(task.remind_before, _due_within(task, calendar), calendar)
    if (days_early or lead) and stored(task.schedule).is_quota:
        # A day counts once, so tomorrow's to-do would be of no use today.
        days_early = 0
        lead = None
    return Due(
        schedule=task.schedule,
        place=calendar.place(task.zone),
        pending=pending,
        owed=task.next_run_owed,
        missed=task.missed,
        if_open=task.if_open,
        automation=task.automation,
        days_early=days_early,
        handled=cached.handled,
        open_since=outstanding.since(task, calendar) if outstanding else None,
        pause_ends=pause_end(task, calendar),
        vacations=vacations,
        roster=dropping,
        outage_ended=outage_ended,
        absence_ended=calendar.returned_at if rests else None,
        restored_at=restored_at,
        grace=timedelta(seconds=task.grace) if task.grace else None,
        grace_from=task.grace_from,
        lead=lead,
        turns=turns,
        triggered=triggered(task.triggers, task.schedule),
        due_within=task.due_within,
    )


def _due_within(task: Task | Claimed, calendar: Calendar) -> str | None:
    """Returns how long after its next occurrence a task's to-do is due, as reminders need it."""
    wall = task.next_run_wall
    if not (task.remind_before and task.next_todo and wall):
        return task.due_within
    due = flexible_values(calendar, task, wall, hour=None)["due_date"]
    return f"{max((due - wall.date()).days, 0)} days"


def rests_with_its_owner(task: Task | Claimed) -> bool:
    """Says whether the task rests while its owner is inactive or on vacation."""
    return not (task.essential or task.automation)


def pause_end(task: Task | Claimed, calendar: Calendar) -> datetime | None:
    """Returns the instant at which the task's pause ends, if a day is set for that."""
    if not task.paused_until:
        return None
    return start_of(task.paused_until, place_of_days(task, calendar))


def place_of_days(task: Task | Claimed, calendar: Calendar) -> Place:
    """Returns the place whose time zone decides when a day starts for this task."""
    schedule = stored(task.schedule)
    # A whole-day schedule's dates are in the task's own zone. Timed occurrences are shown in the
    # owner's zone, so their days are too.
    if schedule.rule.whole_day:
        return schedule.where(calendar.place(task.zone))
    return calendar.place()
