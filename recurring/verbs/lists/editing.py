"""Making a list and changing its settings."""

from datetime import datetime
from typing import TypedDict, Unpack

from recurring.accounts.calendar import WEEK_STARTS
from recurring.accounts.ownership import lock, owner_of
from recurring.accounts.user import Household, User
from recurring.accounts.users import clean_clock, clean_holidays, clean_zone
from recurring.changes import recording
from recurring.i18n import LANGUAGES, _
from recurring.invalid import Invalid, clean_choice
from recurring.storage.db import session
from recurring.todos.lists import COLOURS, TodoList, clean_list_name
from recurring.todos.points.units import clean_points_name
from recurring.verbs.acting import begin
from recurring.verbs.calendars import set_calendar


class ListPlace(TypedDict, total=False):
    zone: str | None
    holidays: str | None
    week_starts: str | None
    clock: int | str | None
    language: str | None


def add(user: User, name: str, now: datetime) -> TodoList:
    begin(user, now)
    todo_list = TodoList(user_id=user.id, name=clean_list_name(user, name))
    session.add(todo_list)
    session.flush()
    return todo_list


def rename(user: User, todo_list: TodoList, name: str, now: datetime) -> None:
    begin(user, now)
    lock(user, todo_list)
    todo_list.name = clean_list_name(user, name, renaming=todo_list)


def recolour(user: User, todo_list: TodoList, colour: str, now: datetime) -> None:
    begin(user, now)
    lock(user, todo_list)
    todo_list.colour = clean_choice("colour", colour, COLOURS)


def name_points(user: User, todo_list: TodoList, name: str | None, now: datetime) -> None:
    """Sets what the list's points are called. Their numbers stay as they are."""
    begin(user, now)
    lock(user, todo_list)
    todo_list.points_name = clean_points_name(name)


def set_place(user: User, todo_list: TodoList, now: datetime, **given: Unpack[ListPlace]) -> None:
    """Sets a shared list's zone, holidays, first day of the week, clock and language."""
    begin(user, now)
    lock(user, todo_list)
    household = owner_of(todo_list)
    if not isinstance(household, Household):
        for name, value in given.items():
            if value is not None:
                raise Invalid(
                    name, _("Until it is shared, a list follows your own zone and holidays.")
                )
        return
    old_calendar = household.calendar
    zone = clean_zone(given.get("zone", old_calendar.zone) or "")
    holidays = clean_holidays(given.get("holidays", old_calendar.holidays))
    week_starts = given.get("week_starts", old_calendar.week_starts) or ""
    clean_choice("week_starts", week_starts, WEEK_STARTS)
    clock = clean_clock(given.get("clock", old_calendar.clock))
    language = given.get("language", old_calendar.language) or ""
    clean_choice("language", language, LANGUAGES)
    calendar = old_calendar._replace(zone=zone, holidays=holidays, week_starts=week_starts)
    # Record a single edit of the list, for its activity page, rather than an edit for each task
    # that is rescheduled.
    with recording.suspended():
        set_calendar(household, calendar, now)
        household.clock = clock
        household.language = language
    changed = {}
    for name in given:
        old = getattr(old_calendar, name)
        new = getattr(household, name)
        if old != new:
            changed[name] = [old, new]
    recording.note(todo_list, todo_list.name, changed)
