"""An account's tasks and to-dos, each with what a CSV or iCalendar export carries of it."""

from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible, visible_to
from recurring.accounts.user import User
from recurring.occurrences.record import ZONES_APART, owed_turns_by_task, records_since
from recurring.schedule import Occurrence
from recurring.storage.db import session
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.caldav.location import location_in
from recurring.todos.caldav.synced import Resource
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.field import with_columns
from recurring.todos.todo import Todo
from recurring.transfer.exporting.seen_lists import Lists, SeenList
from recurring.transfer.extras import (
    NO_HOLIDAYS,
    OF_TASKS,
    OF_TODOS,
    fields_written,
    occurrence_written,
    progress_written,
    uids,
)
from recurring.transfer.properties import with_properties


@with_columns(TODO_FIELDS.blanks)
class TodoRow(NamedTuple):
    """The columns that are exported, with every plain field. It costs far less than an object."""

    id: int
    title: str
    notes: str
    checklist: str
    flagged: bool
    tags: str
    list_id: int | None
    state: str
    due_date: date | None
    due_time: time | None
    shows_on: date | None
    task_id: int | None
    scheduled_for: datetime | None
    filled_for: datetime | None
    occurrence_key: str | None
    created_at: datetime
    closed_at: datetime | None
    closed_by: str | None
    assignee_id: int | None
    remind_before: str | None
    nag_every: int | None
    snoozed_until: datetime | None
    kept: str | None
    """What CalDAV keeps for it, of which only the place is exported here."""


# Each can be 280 kB.
_AT_ONCE = 20


def tasks_of(user: User, lists: Lists, now: datetime) -> Iterator[tuple[Task, dict[str, str]]]:
    theirs = visible(Task, user).where(Task.automation.is_(False)).order_by(Task.id)
    ids = session.scalars(theirs.with_only_columns(Task.id)).all()
    logs = records_since(ids, now - ZONES_APART)
    owed = owed_turns_by_task(ids)
    for task in session.scalars(theirs.execution_options(yield_per=_AT_ONCE)):
        turns = task.its_turns.with_owed(owed[task.id])
        has_workdays = (schedule := workable(task)) and schedule.moves_for_holidays
        yield (
            task,
            fields_written(OF_TASKS, task)
            | {
                "paused until": str(task.paused_until or ""),
                "next": occurrence_written(task.pending) if task.pending else "",
                "taken": " ".join(
                    sorted(occurrence_written(each.occurrence) for each in logs[task.id])
                ),
                "holidays": (calendar_of(task).holidays or NO_HOLIDAYS) if has_workdays else "",
                "set at": task.schedule_set_at.isoformat(),
                "turn by": task.turn_by if task.turns else "",
                "next turn": progress_written(turns) if turns.has_begun else "",
            }
            | _sharing(lists.get(task.list_id), task.turn_ids),
        )


def todos_of(user: User, lists: Lists) -> Iterator[tuple[TodoRow, dict[str, str]]]:
    columns = dict(Todo.__table__.c.items()) | {"kept": Resource.__table__.c.kept}
    theirs = with_properties(sa.select(Todo.id))
    theirs = theirs.with_only_columns(*(columns[name] for name in TodoRow._fields))
    theirs = theirs.where(visible_to(Todo, user.id), Todo.not_deleted()).order_by(Todo.id)
    uid, series = uids(user), dict[int, str]()
    found = session.connection().execute(theirs.execution_options(yield_per=_AT_ONCE))
    for todo in map(TodoRow._make, chain.from_iterable(found.partitions())):
        shows_on, task_id = todo.shows_on, todo.task_id
        more = {"shows on": shows_on.isoformat()} if shows_on else {}
        if task_id:
            more["series"] = series.get(task_id) or series.setdefault(
                task_id, uid("tasks", task_id)
            )
        if (at := todo.scheduled_for) and (seen := todo.filled_for):
            more["occurrence"] = occurrence_written(Occurrence(at, seen))
        if todo.kept:
            more["place"] = location_in(todo.kept)
        if todo.snoozed_until:
            more["snoozed until"] = todo.snoozed_until.isoformat()
        more |= fields_written(OF_TODOS, todo)
        if (its := lists.get(todo.list_id)) and (its.calendar or todo.assignee_id):
            more |= _sharing(its, [todo.assignee_id] if todo.assignee_id else [])
            more["closed by"] = todo.closed_by or ""
        yield todo, more


def _sharing(its: SeenList | None, member_ids: list[int]) -> dict[str, str]:
    """With "who", a name on each line, which other apps' files have too."""
    found = {}
    if its and its.calendar:
        found = {"list zone": its.calendar.zone, "list holidays": its.calendar.holidays or ""}
    if its and member_ids:
        names = {each.id: each.name for each in its.members}
        found["who"] = "\n".join(names[id] for id in member_ids if id in names)
        found["me"] = next((each.name for each in its.members if each.me), "")
    return found
