"""A schedule's season, exceptions, start and end, in its description."""

from collections.abc import Iterator
from datetime import date, datetime, time

from recurring.i18n import pgettext, reader, reading_as
from recurring.i18n.dates import day_of_year, long_date
from recurring.schedule.bounds import END_OF_DAY, Bounds
from recurring.schedule.describing import month_days, names, times, units
from recurring.schedule.describing.lists import all_of
from recurring.schedule.left_out import Slot, Span
from recurring.schedule.words import ALL_WEEK, ALL_YEAR


def limits(bounds: Bounds) -> list[str]:
    """Returns a phrase for each limit."""
    return [*_season(bounds), *_exceptions(bounds), *_extent(bounds)]


def _season(bounds: Bounds) -> Iterator[str]:
    if bounds.weekdays != ALL_WEEK:
        # Translators: {weekdays} has its own word for "on".
        yield pgettext(
            "schedule", "only on {weekdays}", weekdays=names.on_weekdays(bounds.weekdays)
        )
    if bounds.only_workdays:
        yield pgettext("schedule", "only on workdays")
    if bounds.weeks:
        # Translators: {weeks} has its own word for "in".
        yield pgettext("schedule", "only in {weeks}", weeks=names.in_weeks(bounds.weeks))
    if bounds.months != ALL_YEAR:
        # Translators: {months} has its own word for "in".
        only = pgettext("schedule", "only in {months}", months=names.in_months(bounds.months))
        yield names.except_in_months(bounds.months) or only


def _exceptions(bounds: Bounds) -> Iterator[str]:
    if bounds.except_holidays:
        # Translators: These are public holidays.
        yield pgettext("schedule", "except on holidays")
    if bounds.except_weeks:
        # Translators: {weeks} has its own word for "in".
        yield pgettext("schedule", "except in {weeks}", weeks=names.in_weeks(bounds.except_weeks))
    monthly = {day for day in bounds.except_days if not day.month}
    if monthly:
        # Translators: {days} has its own word for "on".
        yield pgettext(
            "schedule", "except on {days} of the month", days=month_days.on_days(monthly)
        )
    yearly = bounds.except_days - monthly
    if yearly:
        yield _except_on(month_days.on_days(yearly))
    if bounds.except_dates:
        yield _except_on(all_of(map(month_days.on_date, sorted(bounds.except_dates))))
    yield from map(_except_span, sorted(bounds.except_spans))
    yield from sorted(map(_except_slot, bounds.except_slots))


def _except_on(days: str) -> str:
    # Translators: {days} has its own word for "on".
    return pgettext("schedule", "except on {days}", days=days)


def _except_span(span: Span) -> str:
    def name(day: date) -> str:
        return day_of_year(day.month, day.day) if span.yearly else long_date(day)

    return pgettext(
        "schedule", "except from {first} to {last}", first=name(span.first), last=name(span.last)
    )


def _except_slot(slot: Slot) -> str:
    if isinstance(slot.on, date):
        day = month_days.on_date(slot.on)
    elif isinstance(slot.on, int):
        day = names.on_weekdays([slot.on])
    else:
        day = month_days.on_day_of_year(*slot.on)
    return _except_on(times.at(slot.at).after(day))


def _extent(bounds: Bounds) -> Iterator[str]:
    if bounds.counted_from:
        yield pgettext("schedule", "counting from {date}", date=long_date(bounds.counted_from))
    if bounds.start:
        yield pgettext("schedule", "starting {date}", date=_moment(bounds.start, implied=time()))
    if bounds.until:
        yield pgettext("schedule", "until {date}", date=_moment(bounds.until, implied=END_OF_DAY))
    if bounds.count:
        yield units.for_times(bounds.count)


def _moment(wall: datetime, implied: time) -> str:
    day = long_date(wall.date())
    if wall.time() == implied:
        return day
    person = reader()
    if wall.time() == time():
        # Typed back in, "until 4 March at 12 AM" would mean the end of that day.
        person = person._replace(clock=24)
    with reading_as(person):
        return times.at(wall.time()).after(day)
