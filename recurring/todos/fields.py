"""Validates input for a to-do's fields and converts it to column values.

A to-do's "own day" is the day it appears on Today if not snoozed: its due date, or an earlier
`shows_on`.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import User
from recurring.i18n import _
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
from recurring.todos.todo import STATES, Todo, due_text

Values = dict[str, Any]
_DATES = ("due_date", "due_time", "shows_on")
_DUE_YEARS = range(1900, 3000)
# An action that arrives within this time is not said to be late.
AT_ONCE = timedelta(minutes=1)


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
    done_by_id: int | None
    """The member who did it. Given with the tick, it replaces the default unless it is None."""
    closed_on: date | None
    """An earlier day on which it was really done."""
    closed_at: datetime
    """When another app says that the to-do was closed. A future time is clamped to now."""
    acted_at: datetime
    """When the person made this change, if it arrives late. `verbs/late.py` sets it."""


def blank_todo(user: User, now: datetime) -> Todo:
    blank = TODO_FIELDS.blanks | {"notes": "", "checklist": "", "notice": False, "edited": False}
    return Todo(user_id=user.id, state="open", created_at=now, **blank)


def clean_todo(
    calendar: Calendar, todo: Todo, given: TodoFields, now: datetime, room: int = 1
) -> Values:
    """Returns the columns that `given` changes, except the list and assignee. Writes nothing.

    `room` multiplies the length limits of the title, notes and checklist items.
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
    values |= _clean_dates(calendar, todo, given, now)
    values |= _clean_state(calendar, todo, given, now)
    values |= _clean_snooze_time(calendar, todo, given, values, now)
    if "due" in given or given.get("shows_on") in (None, todo.shows_on):
        values |= shown_by_its_reminders(calendar, todo, values)
    return {name: value for name, value in values.items() if getattr(todo, name) != value}


def _clean_dates(calendar: Calendar, todo: Todo, given: TodoFields, now: datetime) -> Values:
    """Returns the new due date and time, and the day on which the to-do shows."""
    values: Values = {}
    if "due" in given:
        values["due_date"], values["due_time"] = clean_due(calendar, given["due"])
    is_moved = values.get("due_date", todo.due_date) != todo.due_date
    # An early `shows_on` or a snooze was relative to the old due date, so clear it. Keep only a
    # snooze that ends after the new due date.
    if is_moved and not _is_snoozed_past(todo, values["due_date"], calendar.today(now)):
        values["shows_on"] = None

    day = given.get("shows_on", todo.shows_on)
    if day == todo.shows_on:
        return values
    if day and day.year not in _DUE_YEARS:
        raise Invalid(
            "shows_on", _("It can be snoozed only until a day in the years 1900 to 2999.")
        )
    if todo.flexible and (day or "due" not in given):
        # With no `shows_on` it would be hidden until its last day, as if it had been moved there.
        opens_on = _opens_on(todo)
        return values | {"shows_on": max(day or opens_on, opens_on)}
    # A snooze can be shortened, but never brings a to-do forward from its own day.
    own_day = _own_day(todo.due_date, todo.shows_on)
    if is_moved or not day or not own_day or day > own_day:
        values["shows_on"] = day
    elif todo.shows_on and todo.shows_on > own_day:
        values["shows_on"] = None
    return values


def _opens_on(todo: Todo) -> date:
    """Returns the first day on which a flexible to-do can show."""
    first = (todo.filled_for or todo.created_at).date()
    return min(first, todo.due_date or first)


def _own_day(due: date | None, shows_on: date | None) -> date | None:
    """Returns the day on which a to-do shows unless it is snoozed, or None if it has no date."""
    if due and shows_on:
        return min(due, shows_on)
    return due


def _clean_snooze_time(
    calendar: Calendar, todo: Todo, given: TodoFields, values: Values, now: datetime
) -> Values:
    """Returns the changes for a snooze until a time. `values` are the changes so far."""
    until = given.get("snoozed_until", todo.snoozed_until)
    if until == todo.snoozed_until:
        # A new due date or time, or a new `shows_on`, cancels a snooze until a time.
        if any(name in values and values[name] != getattr(todo, name) for name in _DATES):
            return {"snoozed_until": None}
        return {}

    today = calendar.today(now)
    if until is None:
        # The snooze is being cancelled. If it had also moved `shows_on` to a later day, clear that.
        set_the_day = todo.snoozed_until and todo.shows_on == calendar.today(todo.snoozed_until)
        if set_the_day and _is_snoozed_past(todo, None, today):
            return {"snoozed_until": None, "shows_on": None}
        return {"snoozed_until": None}

    if until.year >= 2200 or until <= now:
        raise Invalid("snoozed_until", _("A snooze must end in the future, and by 2199."))
    until = until.astimezone(UTC).replace(microsecond=0)
    day = calendar.today(until)
    due = values.get("due_date", todo.due_date)
    shows_on = values.get("shows_on", todo.shows_on)
    # Like a snooze until a day, this never brings a to-do forward from its own day.
    if day > max(today, _own_day(due, shows_on) or today):
        return {"snoozed_until": until, "shows_on": day}
    is_shortened = shows_on and shows_on > max(day, due or day)
    if is_shortened:
        return {"snoozed_until": until, "shows_on": None}
    return {"snoozed_until": until}


def shown_by_its_reminders(calendar: Calendar, todo: Todo, values: Values) -> Values:
    """Returns the change to `shows_on`, if `values` move the day of the to-do's first reminder.

    A to-do joins Today on that day, unless it is snoozed.
    """
    zone = calendar.place().zone
    due_date = values.get("due_date", todo.due_date)
    due_time = values.get("due_time", todo.due_time)
    remind_before = values.get("remind_before", todo.remind_before)
    shows_on = values.get("shows_on", todo.shows_on)
    old_day = brought_forward(todo.due_date, todo.due_time, todo.remind_before, zone)
    new_day = brought_forward(due_date, due_time, remind_before, zone)

    if shows_on in (None, old_day):
        # `shows_on` is unset or was set by the reminders, so it follows the reminders.
        if new_day == old_day and shows_on == todo.shows_on:
            return {}
        if todo.flexible and shows_on:
            return {"shows_on": min(_opens_on(todo), new_day or date.max)}
        return {"shows_on": new_day}
    is_only_early = due_date and shows_on <= due_date
    if is_only_early and new_day and new_day != old_day:
        return {"shows_on": min(shows_on, new_day)}
    return {}


def _is_snoozed_past(todo: Todo, due: date | None, today: date) -> bool:
    """Says whether the to-do is hidden until after today, its own due date and `due`."""
    if not todo.shows_on:
        return False
    return todo.shows_on > max(today, todo.due_date or today, due or today)


def late_arrival(acted_at: datetime, now: datetime) -> datetime | None:
    """Returns now if an action has reached the server well after it was made, and else None."""
    return now if now - acted_at > AT_ONCE else None


def _clean_state(calendar: Calendar, todo: Todo, given: TodoFields, now: datetime) -> Values:
    """Returns the to-do's state, when it was closed, and whether it is still an open notice."""
    state = clean_choice("state", given.get("state", todo.state), STATES)
    closed_at = todo.closed_at
    arrived_at = todo.arrived_at
    if state != todo.state:
        closed_at = None if state == "open" else given.get("acted_at", now)
        arrived_at = closed_at and (late_arrival(closed_at, now) or closed_at)
    reported_at = given.get("closed_at")
    if state != "open" and reported_at and reported_at.year >= 1970:
        reported_at = min(reported_at.astimezone(UTC), now)
        if reported_at != closed_at and arrived_at in (None, closed_at):
            # An app or a file may give an earlier day with a time that means nothing.
            is_todays = calendar.today(reported_at) == calendar.today(now)
            arrived_at = reported_at if is_todays else None
        closed_at = reported_at
    day = given.get("closed_on")
    if day:
        if state == "open":
            raise Invalid(
                "closed_on", _("This to-do is not done yet, so it has no day on which it was done.")
            )
        if not closed_at or day != calendar.today(closed_at):
            closed_at = _on_day(calendar, day, closed_at or now, now)
            arrived_at = None
    return {
        "state": state,
        "closed_at": closed_at,
        "arrived_at": arrived_at,
        "notice": todo.notice and state == "open",
    }


def _on_day(calendar: Calendar, day: date, closed_at: datetime, now: datetime) -> datetime:
    """Returns the same local time as `closed_at` on another day, but never later than now."""
    zone = calendar.place().zone
    if not date(1970, 1, 1) <= day <= calendar.today(now):
        raise Invalid("closed_on", _("The day it was done must be today or earlier, from 1970 on."))
    wall = datetime.combine(day, wall_of(closed_at, zone).time())
    return min(now, resolve(wall, zone))


def moved_to(todo: Todo, day: date, hour: time | None = None) -> TodoFields:
    """Returns the fields that move a to-do to a day, at `hour` or its own time, unsnoozed."""
    due = due_text(day, todo.due_time if hour is None else hour)
    return {"due": due, "shows_on": None, "snoozed_until": None}


def clean_due(calendar: Calendar, text: str | None) -> tuple[date | None, time | None]:
    """Returns the local date and, if the text has one, the time of an ISO 8601 due date."""
    if not text:
        return None, None
    with suppress(ValueError):
        due = datetime.fromisoformat(text)
        if due.year not in _DUE_YEARS:
            raise Invalid("due", _("The due date must be in the years 1900 to 2999."))
        if due.tzinfo:
            due = calendar.local(due)
        if len(text) <= len("2026-03-09"):
            return due.date(), None
        return due.date(), time(due.hour, due.minute)
    raise Invalid("due", _("The due date must look like 2026-03-09 or 2026-03-09T07:30."))
