"""A weekday that is counted from another day, as in "the Thursday after the second Tuesday"."""

from recurring.i18n import N_, _
from recurring.schedule.days import COMMON_YEAR, month_length
from recurring.schedule.english.grammar.facts import Fact
from recurring.schedule.english.grammar.offsets import Beside
from recurring.schedule.errors import ScheduleError
from recurring.schedule.month_day import MonthDay
from recurring.schedule.words import WEEKDAYS

_SUNDAY = 6
_CANNOT = N_(
    "That day cannot be counted from the other. "
    "Write it like “2 days after the second tuesday of every month”."
)


def settle_weekday_beside(said: list[Fact]) -> list[Fact]:
    """Returns the facts, with such a weekday as an offset, or as the dates that it can have."""
    found = dict(said)
    beside: Beside | None = found.get("beside")
    if beside is None:
        return said
    others = [(name, value) for name, value in said if name != "beside"]
    days = found["days"]
    weekdays = {_weekday_of(day) for day in days}
    if len(weekdays) > 1:
        raise ScheduleError(_(_CANNOT))
    [weekday] = weekdays
    if weekday is None:
        others.remove(("days", days))
        dates = [each for day in days for each in _week_beside(day, beside)]
        return [*others, ("days", dates), ("only", frozenset([beside.weekday]))]
    distance = (beside.weekday - weekday) * beside.side % 7
    if distance == 0 and beside.is_inclusive:
        return others
    return [*others, ("moved", (beside.side * (distance or 7), "day"))]


def _weekday_of(day: MonthDay) -> int | None:
    """Returns the day of the week that a named day always is, or None."""
    if day.kind == "feast":
        return (_SUNDAY + day.nth) % 7
    if day.kind in WEEKDAYS:
        return WEEKDAYS.index(day.kind)
    return None


def _week_beside(day: MonthDay, beside: Beside) -> list[MonthDay]:
    """Returns the seven dates on one side of a date. They must all be in its month."""
    nearest = 0 if beside.is_inclusive else 1
    numbers = [day.nth + beside.side * distance for distance in range(nearest, nearest + 7)]
    length = month_length(COMMON_YEAR, day.month or 2)
    if day.kind != "day" or min(numbers) < 1 or max(numbers) > length:
        raise ScheduleError(_(_CANNOT))
    return [MonthDay(number, month=day.month) for number in numbers]
