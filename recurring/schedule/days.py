"""Counting in days, months and workdays."""

from calendar import monthrange
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import groupby, islice

from dateutil.relativedelta import relativedelta

from recurring.schedule.clock_changes import DAY
from recurring.schedule.place import Place

EARLIEST = date(1900, 1, 1)
# Every search stops here, so that a rule that never matches is refused quickly.
HORIZON = date(2299, 12, 31)
# These stand in for any year with a 29 February, and any year without one.
LEAP_YEAR = 2000
COMMON_YEAR = 2001


def each_day(start: date, step: int = 1) -> Iterator[date]:
    """Yields every `step`th day from `start` up to the horizon."""
    return map(date.fromordinal, range(start.toordinal(), HORIZON.toordinal() + 1, step))


def without_repeats(days: Iterable[date]) -> Iterator[date]:
    """Yields each of the days once. They must be in order."""
    return (day for day, _ in groupby(days))


def month_length(year: int, month: int) -> int:
    return monthrange(year, month)[1]


def month_end(day: date) -> date:
    return day.replace(day=month_length(day.year, day.month))


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def place_for(unit: str, place: Place) -> Place:
    """Returns the place whose workdays are the days that `unit` counts.

    Weekdays are counted as the workdays of a place that has no holidays.
    """
    if unit == "weekday":
        return place._replace(holidays=None)
    return place


def later_by(day: date, count: int, unit: str, place: Place) -> date:
    """Returns the day `count` units after `day`, or before it if `count` is negative."""
    if unit in ("workday", "weekday"):
        return _later_by_workdays(day, count, place_for(unit, place))
    if unit == "year":
        return day + relativedelta(years=count)
    if unit == "month":
        return day + relativedelta(months=count)
    if unit == "week":
        return day + timedelta(weeks=count)
    return day + timedelta(days=count)


def _later_by_workdays(day: date, count: int, place: Place) -> date:
    if count < 0:
        days = map(date.fromordinal, range(day.toordinal() - 1, 0, -1))
        return next(islice(filter(place.is_workday, days), -count - 1, None))
    workdays = filter(place.is_workday, each_day(day + DAY))
    return next(islice(workdays, count - 1, None), HORIZON + DAY)


def nearest_workday(day: date, direction: int, place: Place) -> date:
    """Returns the first workday from `day`, going forward (1) or back (-1). With 0 it stays."""
    while direction and not place.is_workday(day):
        day += direction * DAY
    return day


def workdays_between(start: date, end: date, place: Place) -> int:
    """Returns the number of workdays from `start` up to, but not including, `end`."""
    count = 0
    # It counts a year at a time, because a country's weekend can change from one to the next.
    for year in range(start.year, end.year + 1):
        first = max(start, date(year, 1, 1))
        stop = min(end, date(year + 1, 1, 1))
        weekend = place.weekend(year)
        whole_weeks, extra_days = divmod((stop - first).days, 7)
        count += (7 - len(weekend)) * whole_weeks
        count += sum((first.weekday() + n) % 7 not in weekend for n in range(extra_days))
        for holiday in place.days_off(year).holidays:
            if first <= holiday < stop and holiday.weekday() not in weekend:
                count -= 1
    return count
