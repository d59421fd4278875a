"""Queries for the tasks and to-dos in a CSV or iCalendar export.

Each comes with its extras: the Recurring-specific values described in `transfer/extras.py`.
"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from functools import cache
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible, visible_to
from recurring.accounts.user import User
from recurring.occurrences.record import ZONES_APART, Record, owed_turns_by_task, records_since
from recurring.schedule import Occurrence
from recurring.storage.db import session
from recurring.tasks.fields import workable
from recurring.tasks.leader_titles import load_leaders
from recurring.tasks.task import Task, many_tasks
from recurring.todos.caldav.location import location_in
from recurring.todos.caldav.synced import Resource
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.field import with_columns
from recurring.todos.todo import Todo
from recurring.transfer.exporting.properties import with_properties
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


@with_columns(TODO_FIELDS.blanks)
class TodoRow(NamedTuple):
    """A to-do's exported columns, plain fields included. Much cheaper to load than a `Todo`."""

    id: int
    title: str
    notes: str
    checklist: str
    flagged: bool
    tags: str
    points: int | None
    list_id: int | None
    state: str
    due_date: date | None
    due_time: time | None
    shows_on: date | None
    flexible: bool
    task_id: int | None
    scheduled_for: datetime | None
    filled_for: datetime | None
    occurrence_key: str | None
    created_at: datetime
    closed_at: datetime | None
    closed_by: str | None
    done_by_id: int | None
    assignee_id: int | None
    remind_before: str | None
    nag_every: int | None
    snoozed_until: datetime | None
    kept: str | None
    """Extra iCalendar properties stored for CalDAV clients. Only LOCATION is exported here."""


# Few rows are fetched at a time, since each can be 280 kB.
_AT_ONCE = 20
# An import makes a follower's notice afresh, if it has no leader there either.
IS_EXPORTED = Todo.not_deleted() & Todo.notice_about.is_distinct_from("leader")


def tasks_of(user: User, lists: Lists, now: datetime) -> Iterator[tuple[Task, dict[str, str]]]:
    """Yields each task that makes to-dos, with its extras by name."""
    theirs = visible(Task, user).where(Task.automation.is_(False)).order_by(Task.id)
    # This leaves out long text, which is read a few tasks at a time and then let go.
    tasks = many_tasks(theirs)
    load_leaders(tasks)
    ids = [task.id for task in tasks]
    records = records_since(ids, now - ZONES_APART)
    owed = owed_turns_by_task(ids)
    for task in session.scalars(theirs.execution_options(yield_per=_AT_ONCE)):
        extras = fields_written(OF_TASKS, task)
        if task.paused_until:
            extras["paused until"] = str(task.paused_until)
        if task.pending:
            extras["next"] = occurrence_written(task.pending)
        extras["taken"] = _occurrences_of(records[task.id])
        extras["skipped"] = _occurrences_of(each for each in records[task.id] if each.skipped)
        schedule = workable(task)
        if schedule and schedule.moves_for_holidays:
            extras["holidays"] = calendar_of(task).holidays or NO_HOLIDAYS
        extras["set at"] = task.schedule_set_at.isoformat()
        if task.turns:
            extras["turn by"] = task.turn_by
        turns = task.its_turns.with_owed(owed[task.id])
        if turns.has_begun:
            extras["next turn"] = progress_written(turns)
        if seen_list := lists.get(task.list_id):
            extras |= _sharing(seen_list, task.turn_ids)
        yield task, extras
        session.expire(task, ["notes", "checklist"])


def todos_of(user: User, lists: Lists) -> Iterator[tuple[TodoRow, dict[str, str]]]:
    """Yields each to-do, with its extras by name."""
    columns = dict(Todo.__table__.c.items()) | {"kept": Resource.__table__.c.kept}
    theirs = with_properties(sa.select(Todo.id))
    theirs = theirs.with_only_columns(*(columns[name] for name in TodoRow._fields))
    theirs = theirs.where(visible_to(Todo, user.id), IS_EXPORTED).order_by(Todo.id)
    cached_uid = cache(uids(user))
    found = session.connection().execute(theirs.execution_options(yield_per=_AT_ONCE))
    for todo in map(TodoRow._make, chain.from_iterable(found.partitions())):
        extras = {}
        if todo.shows_on:
            extras["shows on"] = todo.shows_on.isoformat()
        if todo.task_id:
            extras["series"] = cached_uid("tasks", todo.task_id)
        if todo.scheduled_for and todo.filled_for:
            occurrence = Occurrence(todo.scheduled_for, todo.filled_for)
            extras["occurrence"] = occurrence_written(occurrence)
        if todo.kept:
            extras["place"] = location_in(todo.kept)
        if todo.snoozed_until:
            extras["snoozed until"] = todo.snoozed_until.isoformat()
        extras |= fields_written(OF_TODOS, todo)
        seen_list = lists.get(todo.list_id)
        if seen_list and (seen_list.calendar or todo.assignee_id):
            assignees = [todo.assignee_id] if todo.assignee_id else []
            extras |= _sharing(seen_list, assignees)
            extras["closed by"] = todo.closed_by or ""
        if seen_list and seen_list.calendar and todo.state == "done":
            extras |= _doer(seen_list, todo.done_by_id)
        yield todo, extras


def _occurrences_of(records: Iterable[Record]) -> str:
    return " ".join(sorted(occurrence_written(each.occurrence) for each in records))


def _doer(seen_list: SeenList, member_id: int | None) -> dict[str, str]:
    """Returns the extras that name the member whom a to-do counts for, if there is one."""
    named = _sharing(seen_list, [member_id] if member_id else [])
    return {"done by": named["who"], "me": named["me"]} if named.get("who") else {}


def _sharing(seen_list: SeenList, member_ids: list[int]) -> dict[str, str]:
    """Returns the extras for a shared list's zone and holidays, and for the given members.

    "who" has one member's name per line, and "me" is the exporting user's name in the list.
    """
    extras = {}
    if seen_list.calendar:
        extras["list zone"] = seen_list.calendar.zone
        extras["list holidays"] = seen_list.calendar.holidays or ""
    if member_ids:
        names = {each.id: each.name for each in seen_list.members}
        extras["who"] = "\n".join(names[id] for id in member_ids if id in names)
        extras["me"] = next((each.name for each in seen_list.members if each.me), "")
    return extras
