"""The rules of planning, changing and ending vacations. They return calendars, and save nothing."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.i18n import _, ngettext
from recurring.invalid import YEARS, Invalid

LONGEST_VACATION = timedelta(days=2 * 366)
PLANNED_LIMIT = 50
# Past vacations are kept for this long, because inactivity, the "why" explanations and the
# welcome-back note depend on them.
_REMEMBERED_FOR = timedelta(days=90)


class Moved(NamedTuple):
    """A vacation's change of dates. The `new` ones are as given, before any joining."""

    old: DaysAway
    new: DaysAway


def clean_days_away(first: date | None, last: date | None, today: date) -> DaysAway:
    """Returns a vacation of these days, or raises Invalid. With no first day it starts today."""
    if last is None:
        raise Invalid("away_until", _("Give the last day too: a vacation ends by itself."))
    first = first or today
    if last < today:
        raise Invalid("away_until", _("The last day cannot be in the past."))
    if last < first:
        raise Invalid("away_until", _("The last day cannot be before the first."))
    days = DaysAway(first, last)
    _require_short_enough(days)
    return days


def _require_short_enough(days: DaysAway) -> None:
    if days.last - days.first > LONGEST_VACATION or days.last.year not in YEARS:
        raise Invalid("away_until", _("A vacation can last two years at most, and end by 2199."))


def with_vacation(calendar: Calendar, new: DaysAway, now: datetime) -> Calendar:
    """Returns the calendar with a new vacation, joined to any whose days it overlaps."""
    new = new.joined_to(calendar.days_away)
    if new in calendar.days_away:
        return calendar
    _require_short_enough(new)
    forgotten = calendar.today(now) - _REMEMBERED_FOR
    others = [
        each for each in calendar.days_away if each.last > forgotten and not each.overlaps(new)
    ]
    calendar = calendar.with_days_away([*others, new])
    if len(calendar.planned(now)) > PLANNED_LIMIT:
        raise Invalid(
            "away_until",
            ngettext(
                "An account can plan {count} vacation at most.",
                "An account can plan {count} vacations at most.",
                PLANNED_LIMIT,
            ),
        )
    return calendar


def without_vacation(calendar: Calendar, first: date) -> Calendar:
    """Returns the calendar without the vacation that begins on `first`, if it has one."""
    return calendar.with_days_away(each for each in calendar.days_away if each.first != first)


def with_present_or_next(
    calendar: Calendar, given: Mapping[str, Any], now: datetime
) -> tuple[Calendar, Moved | None]:
    """Returns the calendar with the `away_from` and `away_until` in `given`, and what that moved.

    Both settings describe the present or next vacation. New days that overlap that vacation
    replace it, other days add a vacation, and no last day ends it.
    """
    today = calendar.today(now)
    first, last = calendar.present_or_next(now)
    described = DaysAway(first, last) if first and last else None
    last = given.get("away_until", last)
    if last is None and not given.get("away_from"):
        if first is None:
            return calendar, None
        return without_vacation(calendar, first), None
    if "away_from" in given:
        first = given["away_from"]
    elif first and last and last < first:
        # The new last day is before the next vacation begins, so it means a vacation starting
        # today.
        first = today
    # A client may send back settings that it fetched during a vacation that has since ended.
    # Those days are in the past, but they are no change and so no error.
    if (first, last) in calendar.days_away:
        return calendar, None
    days = clean_days_away(first, last, today)
    moved = None
    if described and described.overlaps(days):
        moved = Moved(described, days)
        calendar = without_vacation(calendar, described.first)
    return with_vacation(calendar, days, now), moved


def with_change_undone(before: Calendar, after: Calendar, current: Calendar) -> Calendar | None:
    """Undoes the change of vacations from `before` to `after`, applying that to `current`.

    Returns None if a later change affected the same days.
    """
    added = set(after.days_away) - set(before.days_away)
    removed = set(before.days_away) - set(after.days_away)
    staying = set(current.days_away) - added
    if not added <= set(current.days_away):
        return None
    if any(each.overlaps(other) for each in removed for other in staying):
        return None
    return current.with_days_away(staying | removed)
