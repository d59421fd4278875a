"""Saying when a member is here: their pattern, and their days away from the list."""

from datetime import date, datetime
from typing import NamedTuple, TypedDict, Unpack

from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import owner_of
from recurring.accounts.patterns import clean_pattern
from recurring.accounts.user import Household, User
from recurring.accounts.vacations import clean_days_away
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.todos.lists import TodoList
from recurring.verbs.calendars import copy_member_vacations
from recurring.verbs.lists.profiles import lock_member


class PresenceFields(TypedDict, total=False):
    here: str | None
    away_from: date | None
    away_until: date | None
    work_goes_on: bool


class Days(NamedTuple):
    """A member's columns that say when they are here."""

    here: str | None
    away_from: date | None
    away_until: date | None
    work_goes_on: bool


def draft(member: Member, todo_list: TodoList, now: datetime, given: PresenceFields) -> Days:
    """Returns the member's days with `given` applied, or raises Invalid. It saves nothing."""
    calendar = owner_of(todo_list).calendar
    here = clean_pattern(given.get("here", member.here), member.here, calendar.place(), now)
    first, last = _days_away(member, given, calendar.today(now))
    return Days(here, first, last, given.get("work_goes_on", member.work_goes_on))


def _days_away(
    member: Member, given: PresenceFields, today: date
) -> tuple[date | None, date | None]:
    saved = (member.away_from, member.away_until)
    if "away_from" not in given and "away_until" not in given:
        return saved
    first = given.get("away_from", member.away_from)
    last = given.get("away_until", member.away_until)
    # A client may send back days that have passed since it fetched them.
    if (first, last) == saved:
        return saved
    if last is None and not given.get("away_from"):
        return None, None
    is_over = member.away_until is not None and member.away_until < today
    if "away_from" not in given and (is_over or (first and last and last < first)):
        first = today
    return clean_days_away(first, last, today)


def change(
    user: User, todo_list: TodoList, member_id: int, now: datetime, **given: Unpack[PresenceFields]
) -> Member:
    member = lock_member(user, todo_list, member_id, now)
    days = draft(member, todo_list, now, given)
    if days == (member.here, member.away_from, member.away_until, member.work_goes_on):
        return member
    household = owner_of(todo_list)
    if not isinstance(household, Household):
        raise Invalid("here", _("Only you are in this list. To be away, plan a vacation."))
    if days.here != member.here:
        # A sitter who is given days of their own no longer follows a vacation.
        member.sits_for_id = None
    member.here, member.away_from, member.away_until, member.work_goes_on = days
    copy_member_vacations(household, now)
    return member


def keep_going(user: User, todo_list: TodoList, now: datetime) -> None:
    """Says that work goes on in a list during the user's own vacations."""
    own = next((each for each in members_of(todo_list.id) if each.user_id == user.id), None)
    if own is None:
        raise Missing
    change(user, todo_list, own.id, now, work_goes_on=True)
