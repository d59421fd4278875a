"""The rows of a Record that have a to-do."""

from collections.abc import Sequence
from datetime import datetime, time

import sqlalchemy as sa
from sqlalchemy.orm import load_only

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.records.days import Days, TooManyRows
from recurring.records.row import Row
from recurring.records.zones import zone_of
from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.tasks.past_zones import PastCalendar
from recurring.tasks.task import Task
from recurring.todos.todo import DONE_BY, GONE_AT, Todo

_READ = (
    *(Todo.user_id, Todo.state, Todo.flexible, Todo.scheduled_for, Todo.filled_for, Todo.due_time),
    *(Todo.closed_at, Todo.closed_by, Todo.arrived_at, Todo.touched_at, Todo.deleted_at),
    *(Todo.import_key, Todo.presser, Todo.text_for),
)


def refuse_too_many(task: Task, days: Days, most: int) -> None:
    """Raises TooManyRows, without reading them, if the days surely have too many to-dos."""
    walls = (datetime.combine(days.first, time.min), datetime.combine(days.last, time.max))
    theirs = sa.select(Todo.id).where(
        Todo.task_id == task.id,
        Todo.scheduled_for.between(days.start, days.end),
        Todo.filled_for.between(*walls),
    )
    if session.scalar(theirs.offset(most).limit(1)):
        raise TooManyRows(most)


def made_rows(user: User, task: Task, calendars: Sequence[PastCalendar], days: Days) -> list[Row]:
    """Returns a row for each of the task's to-dos in the days, and for some on either side."""
    is_near = Todo.filled_for.between(
        days.start.replace(tzinfo=None), days.end.replace(tzinfo=None)
    )
    # Each of these has an index, without which the task's whole history would be read.
    places = (
        Todo.scheduled_for.between(days.start, days.end),
        Todo.scheduled_for.is_(None) & is_near,
        Todo.is_open() & is_near,
        GONE_AT.between(days.start, days.end) & Todo.flexible,
    )
    its_own = sa.select(Todo.id).where(Todo.task_id == task.id)
    ids = sa.union_all(*(its_own.where(each).correlate(None) for each in places))
    query = sa.select(Todo, DONE_BY, visible_to(Todo, user.id)).options(load_only(*_READ))
    query = query.where(one_of(Todo.id, ids.scalar_subquery()))
    rows = []
    for todo, done_by, is_seen in session.execute(
        query.where(Todo.notice_about.is_(None), Todo.filled_for.is_not(None)).order_by(Todo.id)
    ):
        assert todo.filled_for
        if is_seen:
            rows.append(_row_of(todo, done_by, calendars))
        elif todo.scheduled_for:
            # All that is told of it is what the task's log tells: that it was made.
            is_timed = todo.filled_for.time() != time.min
            rows.append(Row(todo.filled_for, is_timed, "moved", todo.scheduled_for))
    return rows


def _row_of(todo: Todo, done_by: str | None, calendars: Sequence[PastCalendar]) -> Row:
    assert todo.filled_for
    local = todo.filled_for
    # Its due time can be changed, so that alone does not say whether its occurrence had one.
    is_timed = local.time() == todo.due_time or (local.hour, local.minute) > (0, 1)
    if todo.text_for:
        # A follower's to-dos of one day are a second apart, and can run on for many minutes.
        is_timed = todo.due_time is not None
    gone_at = todo.closed_at or todo.deleted_at
    if todo.flexible and gone_at:
        # Any day would do for it, so it stands on the day that it was closed.
        zone = zone_of(calendars, local, todo.scheduled_for)
        local = datetime.combine(gone_at.astimezone(zone).date(), time.min)
        is_timed = False
    state = "deleted" if todo.deleted_at else todo.state
    return Row(local, is_timed, state, todo.scheduled_for, todo, done_by)
