"""The rules of a to-do's fields: from what a person gives to what is stored."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import User
from recurring.invalid import (
    NOTES_LIMIT,
    TITLE_LIMIT,
    Invalid,
    clean_choice,
    clean_line,
    clean_text,
)
from recurring.schedule import resolve, wall_of
from recurring.todos.checklist import Given, clean_checklist
from recurring.todos.declared import TODO_FIELDS, SharedFields
from recurring.todos.reminding import brought_forward
from recurring.todos.todo import STATES, Todo

Values = dict[str, Any]
_DATES = ("due_date", "due_time", "shows_on")
_DUE_YEARS = range(1900, 3000)


class TodoFields(SharedFields, total=False):
    title: str
    notes: str
    checklist: Sequence[Given | str]
    list_id: int | None
    due: str | None
    shows_on: date | None
    snoozed_until: datetime | None
    assignee_id: int | None
    state: str
    closed_on: date | None
    """An earlier day on which it was really done."""
    closed_at: datetime
    """When another app says that it was. One in the future is not believed."""


def blank_todo(user: User, now: datetime) -> Todo:
    blank = TODO_FIELDS.blanks | {"notes": "", "checklist": "", "notice": False, "edited": False}
    return Todo(user_id=user.id, state="open", created_at=now, **blank)


def clean_todo(
    calendar: Calendar, todo: Todo, given: TodoFields, now: datetime, room: int = 1
) -> Values:
    """The columns that `given` changes, but for its list and its assignee. It writes nothing.

    `room` multiplies the limits on its text.
    """
    values = TODO_FIELDS.cleaned(given)
    # Placeholders can fill a text past its limit, which must not block other changes.
    if "title" in given and given["title"] != todo.title:
        values["title"] = clean_line("title", given["title"], room * TITLE_LIMIT)
    if "notes" in given and given["notes"] != todo.notes:
        values["notes"] = clean_text("notes", given["notes"], room * NOTES_LIMIT)
    if "checklist" in given:
        stored = todo.checklist if todo.id else None
        values["checklist"] = clean_checklist(given["checklist"], stored, room * TITLE_LIMIT)
    values |= _dates(calendar, todo, given, now) | _state(calendar, todo, given, now)
    values |= _snooze(calendar, todo, given, values, now)
    if "due" in given or given.get("shows_on") in (None, todo.shows_on):
        values |= shown_by_its_reminders(calendar, todo, values)
    return {name: value for name, value in values.items() if getattr(todo, name) != value}


def _dates(calendar: Calendar, todo: Todo, given: TodoFields, now: datetime) -> Values:
    values: Values = {}
    if "due" in given:
        values["due_date"], values["due_time"] = clean_due(calendar, given["due"])
    is_moved = values.get("due_date", todo.due_date) != todo.due_date
    # Days early, or a snooze, belong to the old date. Only a snooze past the new one still holds.
    if is_moved and not _is_snoozed_past(todo, values["due_date"], calendar.today(now)):
        values["shows_on"] = None
    if "shows_on" in given and (day := given["shows_on"]) != todo.shows_on:
        if day and day.year not in _DUE_YEARS:
            raise Invalid("shows_on", "The day it shows on must be in the years 1900 to 2999.")
        # A snooze can be shortened, but never brings a to-do forward from its own day.
        soonest = todo.due_date and min(todo.due_date, todo.shows_on or todo.due_date)
        if not (day and soonest and day <= soonest) or is_moved:
            values["shows_on"] = day
        elif todo.shows_on and todo.shows_on > soonest:
            values["shows_on"] = None
    return values


def _snooze(
    calendar: Calendar, todo: Todo, given: TodoFields, values: Values, now: datetime
) -> Values:
    """Until a time. It gives way to a new due date, or to a snooze until a day."""
    until = given.get("snoozed_until", todo.snoozed_until)
    if until == todo.snoozed_until:
        is_moved = any(
            values.get(name, getattr(todo, name)) != getattr(todo, name) for name in _DATES
        )
        return {"snoozed_until": None} if is_moved else {}
    if until is None:
        was_for_it = todo.snoozed_until and todo.shows_on == calendar.today(todo.snoozed_until)
        is_later = was_for_it and _is_snoozed_past(todo, None, calendar.today(now))
        return {"snoozed_until": None} | ({"shows_on": None} if is_later else {})
    if not (until.year < 2200 and until > now):
        raise Invalid("snoozed_until", "A snooze must end in the future, and by 2199.")
    until = until.astimezone(UTC).replace(microsecond=0)
    day, due = calendar.today(until), values.get("due_date", todo.due_date)
    shows_on = values.get("shows_on", todo.shows_on)
    # As for a day, it never brings a to-do forward from its own.
    if day > max(calendar.today(now), min(due, shows_on or due) if due else date.min):
        return {"snoozed_until": until, "shows_on": day}
    is_shortened = shows_on and shows_on > max(day, due or day)
    return {"snoozed_until": until} | ({"shows_on": None} if is_shortened else {})


def shown_by_its_reminders(calendar: Calendar, todo: Todo, values: Values) -> Values:
    """When `values` move its first reminder, it joins Today on that day, unless it is snoozed."""
    names, zone = ("due_date", "due_time", "remind_before"), calendar.place().zone
    old = brought_forward(todo.due_date, todo.due_time, todo.remind_before, zone)
    day, hour, remind_before = (values.get(name, getattr(todo, name)) for name in names)
    new, shows_on = (
        brought_forward(day, hour, remind_before, zone),
        values.get("shows_on", todo.shows_on),
    )
    if shows_on in (None, old):
        return {"shows_on": new} if (old, todo.shows_on) != (new, shows_on) else {}
    is_only_early = day and shows_on <= day and old != new
    return {"shows_on": min(shows_on, new)} if new and is_only_early else {}


def _is_snoozed_past(todo: Todo, due: date | None, today: date) -> bool:
    return bool(todo.shows_on and todo.shows_on > max(today, todo.due_date or today, due or today))


def _state(calendar: Calendar, todo: Todo, given: TodoFields, now: datetime) -> Values:
    state, closed_at = clean_choice("state", given.get("state", todo.state), STATES), todo.closed_at
    if state != todo.state:
        closed_at = None if state == "open" else now
    if state != "open" and (said := given.get("closed_at")) and said.year >= 1970:
        closed_at = min(said.astimezone(UTC), now)
    if day := given.get("closed_on"):
        if state == "open":
            raise Invalid("closed_on", "An open to-do has no day on which it was done.")
        closed_at = _on_day(calendar, day, closed_at or now, now)
    return {"state": state, "closed_at": closed_at, "notice": todo.notice and state == "open"}


def _on_day(calendar: Calendar, day: date, closed_at: datetime, now: datetime) -> datetime:
    zone = calendar.place().zone
    if not date(1970, 1, 1) <= day <= calendar.today(now):
        raise Invalid("closed_on", "The day it was done must be today or earlier, from 1970 on.")
    return min(now, resolve(datetime.combine(day, wall_of(closed_at, zone).time()), zone))


def clean_due(calendar: Calendar, text: str | None) -> tuple[date | None, time | None]:
    if not text:
        return None, None
    with suppress(ValueError):
        due = datetime.fromisoformat(text)
        if due.year not in _DUE_YEARS:
            raise Invalid("due", "The due date must be in the years 1900 to 2999.")
        if due.tzinfo:
            due = calendar.local(due)
        return due.date(), time(due.hour, due.minute) if len(text) > len("2026-03-09") else None
    raise Invalid("due", "The due date must look like 2026-03-09 or 2026-03-09T07:30.")
