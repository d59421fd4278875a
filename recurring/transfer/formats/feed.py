"""The calendar feed. Each occurrence is its own event, so no calendar has a rule to misread."""

import heapq
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice, takewhile

import icalendar

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import Expected, Forecast, todo_forecasts
from recurring.schedule import resolve
from recurring.tasks.occurrence_todo import Text
from recurring.todos.todo import Todo
from recurring.transfer.formats.ical_out import add_text, new_calendar, uid

AHEAD = timedelta(days=366)
OF_EACH_TASK = 400
EVENT_LIMIT = 3000
_LENGTH = timedelta(minutes=15)
_NOTES_SHOWN = 1000


def write_feed(user: User, now: datetime) -> bytes:
    calendar = new_calendar()
    add_text(calendar, x_wr_calname="Recurring", x_published_ttl="PT1H")
    dated = visible(Todo, user).where(Todo.is_open(), Todo.due_date.is_not(None))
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
    soonest = heapq.merge(*(_coming(each, now) for each in todo_forecasts(user, now)))
    for _, task_id, each, forecast in islice(soonest, EVENT_LIMIT):
        title, notes = (forecast.fill(text, each) for text in Text.of(forecast.task)[:2])
        start = each.at if each.timed else each.seen.date()
        calendar.add_component(
            _event(uid(user, task_id, each.at.timestamp()), title, notes, start, now)
        )
    return bytes(calendar.to_ical())


def _coming(
    forecast: Forecast, now: datetime
) -> Iterator[tuple[datetime, int, Expected, Forecast]]:
    for each in islice(takewhile(lambda each: each.at <= now + AHEAD, forecast), OF_EACH_TASK):
        yield each.at, forecast.task.id, each, forecast


def _start_of(user: User, todo: Todo) -> date | datetime:
    assert todo.due_date
    if todo.due_time is None:
        return todo.due_date
    wall = datetime.combine(todo.due_date, todo.due_time)
    unmoved = todo.scheduled_for if wall == todo.filled_for else None
    return unmoved or resolve(wall, user.calendar.place().zone)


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
