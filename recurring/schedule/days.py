"""Counting in days, months and workdays."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice

from dateutil.relativedelta import relativedelta

from recurring.schedule.clock_changes import DAY
from recurring.schedule.place import Place

EARLIEST = date(1900, 1, 1)
# Every search stops here, so that a rule that never matches is refused quickly.
HORIZON = date(2299, 12, 31)


def each_day(start: date, step: int = 1) -> Iterator[date]:
    return map(date.fromordinal, range(start.toordinal(), HORIZON.toordinal() + 1, step))


def month_length(year: int, month: int) -> int:
    return monthrange(year, month)[1]


def month_end(day: date) -> date:
    return day.replace(day=month_length(day.year, day.month))


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def place_for(unit: str, place: Place) -> Place:
    """Weekdays are counted as workdays are, in a place that has no holidays."""
    return place._replace(holidays=None) if unit == "weekday" else place


def later_by(day: date, count: int, unit: str, place: Place) -> date:
    """A negative `count` goes back."""
    if unit in ("workday", "weekday") and count < 0:
        earlier = map(date.fromordinal, range(day.toordinal() - 1, 0, -1))
        return next(islice(filter(place_for(unit, place).is_workday, earlier), -count - 1, None))
    if unit in ("workday", "weekday"):
        workdays = filter(place_for(unit, place).is_workday, each_day(day + DAY))
        return next(islice(workdays, count - 1, None), HORIZON + DAY)
    if unit in ("month", "year"):
        return day + relativedelta(months=count * (12 if unit == "year" else 1))
    return day + timedelta(days=count * (7 if unit == "week" else 1))


def nearest_workday(day: date, direction: int, place: Place) -> date:
    while direction and not place.is_workday(day):
        day += direction * DAY
    return day


def workdays_between(start: date, end: date, place: Place) -> int:
    """From `start` up to but not including `end`, without visiting each."""
    count = 0
    for year in range(start.year, end.year + 1):
        first, stop = max(start, date(year, 1, 1)), min(end, date(year + 1, 1, 1))
        weekend, (weeks, rest) = place.weekend(year), divmod((stop - first).days, 7)
        count += (7 - len(weekend)) * weeks
        count += sum((first.weekday() + n) % 7 not in weekend for n in range(rest))
        holidays = place.days_off(year).holidays
        count -= sum(first <= day < stop and day.weekday() not in weekend for day in holidays)
    return count
