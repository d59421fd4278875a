"""The meaning of a phrase's ranges of exceptions, and of exceptions that have a time."""

from collections.abc import Iterator
from datetime import date, timedelta

from recurring.schedule.english.dates import Date
from recurring.schedule.english.facts import Fact, Facts
from recurring.schedule.english.times import times_meant
from recurring.schedule.errors import ScheduleError
from recurring.schedule.left_out import DayOfYear, Slot, Span
from recurring.schedule.phase import Here

_OVER_A_YEAR = timedelta(days=366)
_LONGEST = timedelta(days=3660)


def settle_times(said: list[Fact], is_timed: bool = False) -> list[Fact]:
    """A time after an exception is that exception's, if the rule has its own times already.

    In “every day except Sunday at 9am” it has none, and 9am is the rule's.
    """
    settled: list[Fact] = []
    opened = None
    for name, value in said:
        if name == "times" and is_timed and opened is not None:
            settled[opened:] = [("except_times", (settled[opened:], value))]
            opened = None
        elif name == "except":
            opened = len(settled)
        else:
            settled.append((name, value))
            opened = opened if "except" in name else None
            is_timed |= name == "window" or (name == "interval" and value[1] == "minute")
            is_timed |= name == "times" and any(each.hour is not None for each in value)
    return settled


def slots_from(facts: Facts, here: Here, origin: date) -> frozenset[Slot]:
    return frozenset(
        Slot(at, day)
        for excepted, saids in facts.all("except_times")
        for day in _days_of(excepted, here, origin)
        for at in times_meant(saids)
    )


def _days_of(excepted: list[Fact], here: Here, origin: date) -> Iterator[date | int | DayOfYear]:
    for name, value in excepted:
        if name == "except_dates":
            yield value(here, origin).day
        elif name == "except_weekdays":
            yield from value
        elif name == "except_days" and all(
            d.month and d.kind == "day" and d.nth > 0 for d in value
        ):
            yield from ((day.month, day.checked().nth) for day in value)
        elif name != "loose_exception":
            raise ScheduleError(
                "An exception with a time needs a date or a day of the week, as in "
                "“except on friday at 4pm”."
            )


def spans_from(facts: Facts, here: Here, origin: date) -> frozenset[Span]:
    return frozenset(_span(start, end, here, origin) for start, end in facts.all("except_spans"))


def _span(start: Date, end: Date, here: Here, origin: date) -> Span:
    def has_no_year(dated: Date) -> bool:
        one, other = (dated(here, origin + n * 4 * _OVER_A_YEAR).day for n in (0, 1))
        return one != other and (one.month, one.day) == (other.month, other.day)

    def last_from(since: date) -> date:
        return (found := end(here, since)).last_day or found.day

    first = start(here, origin).day
    if has_no_year(start) and has_no_year(end):
        return Span.of_every_year(first, last_from(first))
    if has_no_year(start):
        first = start(here, last_from(origin) - _OVER_A_YEAR + timedelta(2)).day
    last = last_from(first)
    if not first <= last <= first + _LONGEST:
        raise ScheduleError("A range of exceptions must run forward, for ten years at most.")
    return Span(first, last)
