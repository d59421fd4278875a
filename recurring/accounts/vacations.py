"""The rules of a vacation's first and last day."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.invalid import YEARS, Invalid

LONGEST_VACATION = timedelta(days=2 * 366)


def with_vacation(calendar: Calendar, given: Mapping[str, Any], now: datetime) -> Calendar:
    """With no first day it starts today. With no last day there is none."""
    today, saved = calendar.today(now), (calendar.away_from, calendar.away_until)
    if all(
        given.get(name, old) == old
        for name, old in zip(("away_from", "away_until"), saved, strict=True)
    ):
        return calendar
    last = given.get("away_until", calendar.away_until)
    # The saved first day is kept only if that vacation is not over.
    goes_on = last and calendar.away_until and calendar.away_until >= today
    first = given.get("away_from", calendar.away_from if goes_on else None)
    if first and not last:
        raise Invalid("away_until", "Give the last day too: a vacation ends by itself.")
    if last:
        first = first or today
        if last < today:
            raise Invalid("away_until", "The last day cannot be in the past.")
        if last < first:
            raise Invalid("away_until", "The last day cannot be before the first.")
        if last - first > LONGEST_VACATION or last.year not in YEARS:
            raise Invalid("away_until", "A vacation can last two years at most, and end by 2199.")
    return calendar._replace(away_from=first, away_until=last)
