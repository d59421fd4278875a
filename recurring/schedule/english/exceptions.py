"""Builds the exceptions that are ranges of days (`Span`) or have a time of day (`Slot`)."""

from collections.abc import Iterator
from datetime import date, timedelta

from recurring.i18n import _
from recurring.schedule.english.grammar.facts import Fact, Facts
from recurring.schedule.english.grammar.finding import Date
from recurring.schedule.english.grammar.times import times_meant
from recurring.schedule.errors import ScheduleError
from recurring.schedule.left_out import DayOfYear, Slot, Span
from recurring.schedule.month_day import MonthDay
from recurring.schedule.phase import Here

_OVER_A_YEAR = timedelta(days=366)
_LONGEST = timedelta(days=3660)


def slots_from(facts: Facts, here: Here, origin: date) -> frozenset[Slot]:
    """Takes the exceptions that have a time, and returns a slot for each day and time."""
    slots = set()
    for excepted, saids in facts.all("except_times"):
        for day in _days_of(excepted, here, origin):
            for at in times_meant(saids):
                slots.add(Slot(at, day))
    return frozenset(slots)


def _days_of(excepted: list[Fact], here: Here, origin: date) -> Iterator[date | int | DayOfYear]:
    """Yields the days of one exception, in the forms that a slot takes."""
    for name, value in excepted:
        if name == "except_dates":
            yield value(here, origin).day
        elif name == "except_weekdays":
            yield from value
        elif name == "except_days" and all(map(_is_yearly_date, value)):
            for day in value:
                yield day.month, day.checked().nth
        elif name != "loose_exception":
            raise ScheduleError(
                _(
                    "To skip a time, give its date or its day of the week, as in "
                    "“except on friday at 4pm”."
                )
            )


def _is_yearly_date(day: MonthDay) -> bool:
    return day.month != 0 and day.kind == "day" and day.nth > 0


def spans_from(facts: Facts, here: Here, origin: date) -> frozenset[Span]:
    """Takes the exceptions that are ranges of days, and returns them."""
    return frozenset(_span(start, end, here, origin) for start, end in facts.all("except_spans"))


def _span(start: Date, end: Date, here: Here, origin: date) -> Span:
    """Returns a range of days, which comes every year if neither end has a year."""
    first = start(here, origin).day
    if _has_no_year(start, here, origin):
        if _has_no_year(end, here, origin):
            return Span.of_every_year(first, end(here, first).end)
        # The range starts within the year before its end, even if that start has passed.
        year_before_end = end(here, origin).end - _OVER_A_YEAR + timedelta(days=2)
        first = start(here, year_before_end).day
    last = end(here, first).end
    if not first <= last <= first + _LONGEST:
        raise ScheduleError(
            _("The days to skip must end after they start, and can cover ten years at most.")
        )
    return Span(first, last)


def _has_no_year(dated: Date, here: Here, origin: date) -> bool:
    """Returns whether the date was written without a year.

    Tests this by evaluating it again four years later: such a date moves to another year.
    """
    now = dated(here, origin).day
    later = dated(here, origin + 4 * _OVER_A_YEAR).day
    return now != later and now.month == later.month and now.day == later.day
