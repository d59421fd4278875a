"""The calendar feed. Each occurrence is its own event, so no calendar has a rule to misread."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

import icalendar

from recurring.accounts.ownership import owned
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import coming, todo_tasks
from recurring.schedule import ScheduleError, resolve, stored, wall_of
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.transfer.formats.ical_out import add_text, new_calendar, uid

AHEAD = timedelta(days=366)
OF_EACH_TASK = 400
EVENT_LIMIT = 3000
_LENGTH = timedelta(minutes=15)
_NOTES_SHOWN = 1000


class _Coming(NamedTuple):
    at: datetime
    task_id: int
    whole_day: date | None


def write_feed(user: User, now: datetime) -> bytes:
    calendar = new_calendar()
    add_text(calendar, x_wr_calname="Recurring", x_published_ttl="PT1H")
    dated = owned(Todo, user).where(Todo.is_open(), Todo.due_date.is_not(None))
    for todo in session.scalars(dated.order_by(Todo.due_date.desc()).limit(EVENT_LIMIT)):
        # It keeps the UID that it had as an occurrence, so that calendars do not show it twice.
        same = (
            (todo.task_id, todo.scheduled_for.timestamp())
            if todo.task_id and todo.scheduled_for
            else (todo.id,)
        )
        calendar.add_component(
            _event(uid(user, *same), todo.title, todo.notes, _start_of(user, todo), now)
        )
    tasks = {task.id: task for task in todo_tasks(user)}
    soonest = heapq.merge(*(_coming(user, task, now) for task in tasks.values()))
    for at, task_id, whole_day in islice(soonest, EVENT_LIMIT):
        task, wall = tasks[task_id], wall_of(at, user.place().zone)
        title, notes = (fill(text, wall, user.date_format) for text in (task.title, task.notes))
        calendar.add_component(
            _event(uid(user, task_id, at.timestamp()), title, notes, whole_day or at, now)
        )
    return bytes(calendar.to_ical())


def _coming(user: User, task: Task, now: datetime) -> Iterator[_Coming]:
    with suppress(ScheduleError):
        whole_day = stored(task.schedule).rule.whole_day
        soon = takewhile(lambda each: each.at <= now + AHEAD, coming(user, task)(now))
        for each in islice(soon, OF_EACH_TASK):
            yield _Coming(each.at, task.id, each.wall.date() if whole_day else None)


def _start_of(user: User, todo: Todo) -> date | datetime:
    assert todo.due_date
    if todo.due_time is None:
        return todo.due_date
    wall = datetime.combine(todo.due_date, todo.due_time)
    unmoved = todo.scheduled_for if wall == todo.filled_for else None
    return unmoved or resolve(wall, user.place().zone)


def _event(
    id: str, title: str, notes: str, start: date | datetime, now: datetime
) -> icalendar.Event:
    # Transparent, so that a to-do does not mark its owner as busy.
    event = icalendar.Event(uid=id, transp="TRANSPARENT")
    event.add("dtstamp", now)
    event.add("dtstart", start)
    event.add("dtend", start + (_LENGTH if isinstance(start, datetime) else timedelta(days=1)))
    add_text(event, summary=title, description=notes[:_NOTES_SHOWN])
    return event
