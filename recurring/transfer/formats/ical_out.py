"""Writing tasks and to-dos as iCalendar VTODOs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

import icalendar

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import Forecast
from recurring.schedule import ScheduleError, stored
from recurring.tasks.description import describe
from recurring.tasks.task import Task
from recurring.todos.lists import lists_of
from recurring.todos.todo import Todo
from recurring.transfer.formats.as_rrule import as_rrule
from recurring.transfer.items import fingerprint

OUR_SCHEDULE, OUR_ZONE, OUR_PAUSE = "X-RECURRING-SCHEDULE", "X-RECURRING-ZONE", "X-RECURRING-PAUSED"
_STATUS = {"open": "NEEDS-ACTION", "done": "COMPLETED"}


def new_calendar() -> icalendar.Calendar:
    return icalendar.Calendar(prodid="-//Recurring//EN", version="2.0")


def uid(user: User, *identity: object) -> str:
    return f"{fingerprint(user.id, user.created_at.timestamp(), *identity)}@recurring"


def add_text(component: icalendar.Component, **texts: str) -> None:
    for name, text in texts.items():
        if text:
            # iCalendar has no way to write control characters.
            plain = re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", " ", text)
            component.add(name.replace("_", "-"), icalendar.vText(plain))


def write_ical(user: User, now: datetime) -> Iterator[str]:
    lists, calendar = {each.id: each.name for each in lists_of(user)}, new_calendar()
    for task in session.scalars(
        visible(Task, user).where(Task.automation.is_(False)).order_by(Task.id)
    ):
        calendar.add_component(_series(user, task, lists.get(task.list_id or 0, ""), now))
    calendar.add_missing_timezones(first_date=user.calendar.today(now).replace(month=1, day=1))
    yield calendar.to_ical().decode().removesuffix("END:VCALENDAR\r\n")
    todos = visible(Todo, user).order_by(Todo.id).execution_options(yield_per=1000)
    for todo in session.scalars(todos):
        yield _single(user, todo, lists.get(todo.list_id or 0, ""), now).to_ical().decode()
    yield "END:VCALENDAR\r\n"


def _common(
    user: User, thing: Task | Todo, list_name: str, now: datetime, more: str = ""
) -> icalendar.Todo:
    made = icalendar.Todo(uid=uid(user, thing.__tablename__, thing.id))
    made.add("dtstamp", now)
    made.add("created", thing.created_at)
    notes = "\n\n".join(filter(None, (thing.notes, thing.checklist, more)))
    add_text(made, summary=thing.title, description=notes, x_recurring_list=list_name)
    return made


def _series(user: User, task: Task, list_name: str, now: datetime) -> icalendar.Todo:
    """One that no RRULE can say has its next date, and its schedule in words."""
    start: date | None = None
    rule = None
    with suppress(ScheduleError):
        schedule, place = stored(task.schedule), user.calendar.place(task.zone)
        for expected in Forecast.if_kept_up(task, now).first(1):
            first = expected.occurrence
            pinned = task.zone or schedule.zone
            timed = first.wall.replace(tzinfo=schedule.where(place).zone if pinned else None)
            start = first.wall.date() if schedule.rule.whole_day else timed
            rule = as_rrule(schedule, first, place)
    made = _common(user, task, list_name, now, "" if rule else f"Repeats: {describe(task)}")
    add_text(made, x_recurring_schedule=task.schedule, x_recurring_zone=task.zone or "")
    add_text(made, x_recurring_paused="TRUE" if task.state == "paused" else "")
    if start:
        made.add("dtstart", start)
        made.add("due", start)
    if rule:
        made.add("rrule", icalendar.vRecur.from_ical(rule))
    return made


def _single(user: User, todo: Todo, list_name: str, now: datetime) -> icalendar.Todo:
    made = _common(user, todo, list_name, now)
    made.add("status", _STATUS.get(todo.state, "CANCELLED"))
    if todo.due_date:
        timed = todo.due_time is not None and datetime.combine(todo.due_date, todo.due_time)
        made.add("due", timed or todo.due_date)
    if todo.state == "done":
        made.add("completed", todo.closed_at)
    if todo.flagged:
        made.add("priority", 1)
    return made
