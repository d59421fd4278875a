"""Making a list and changing its settings."""

from datetime import datetime
from typing import TypedDict, Unpack

from recurring.accounts.ownership import lock, owner_of
from recurring.accounts.user import Household, User
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.changes import recording
from recurring.invalid import Invalid, clean_choice
from recurring.storage.db import session
from recurring.todos.lists import COLOURS, TodoList, clean_list_name
from recurring.verbs.acting import begin
from recurring.verbs.calendars import set_calendar


class ListPlace(TypedDict, total=False):
    zone: str | None
    holidays: str | None


def add(user: User, name: str, now: datetime) -> TodoList:
    begin(user, now)
    session.add(made := TodoList(user_id=user.id, name=clean_list_name(user, name)))
    session.flush()
    return made


def rename(user: User, todo_list: TodoList, name: str, now: datetime) -> None:
    begin(user, now)
    lock(user, todo_list)
    todo_list.name = clean_list_name(user, name, renaming=todo_list)


def recolour(user: User, todo_list: TodoList, colour: str, now: datetime) -> None:
    begin(user, now)
    lock(user, todo_list)
    todo_list.colour = clean_choice("colour", colour, COLOURS)


def set_place(user: User, todo_list: TodoList, now: datetime, **given: Unpack[ListPlace]) -> None:
    """The zone and the holidays of a shared list."""
    begin(user, now)
    lock(user, todo_list)
    household = owner_of(todo_list)
    if not isinstance(household, Household):
        if named := [name for name, value in given.items() if value is not None]:
            raise Invalid(
                named[0], "Until it is shared, a list follows your own zone and holidays."
            )
        return
    was = household.calendar
    zone, holidays = given.get("zone", was.zone), given.get("holidays", was.holidays)
    calendar = was._replace(zone=clean_zone(zone or ""), holidays=clean_holidays(holidays))
    with recording.suspended():
        set_calendar(household, calendar, now)
    pairs = {name: [getattr(was, name), getattr(calendar, name)] for name in given}
    recording.note(todo_list, todo_list.name, {k: v for k, v in pairs.items() if v[0] != v[1]})
