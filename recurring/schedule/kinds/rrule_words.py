"""An RRULE in plain words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from recurring.i18n import durations, pgettext
from recurring.i18n.dates import weekday_name
from recurring.schedule.describing import names, times
from recurring.schedule.describing.lists import all_of, any_of
from recurring.schedule.describing.month_days import counted, nth, the
from recurring.schedule.words import WEEKDAYS

if TYPE_CHECKING:
    from recurring.schedule.kinds.rrule import Rrule


def describe(rule: "Rrule", unit: str) -> str:
    text = durations.every(rule.interval, unit)
    if unit == "week" and rule.week_start:
        first = weekday_name(rule.week_start)
        # Translators: This is the day with which the weeks begin.
        text = pgettext("rrule", "{every} (from {weekday})", every=text, weekday=first)
    conditions = list(_conditions(rule))
    if conditions:
        text = _on_days_that_are(text, conditions, rule.positions)
    if rule.times:
        return times.shortest(rule.times).after(text, is_clause=True)
    return text


def _on_days_that_are(every: str, conditions: list[str], positions: tuple[int, ...]) -> str:
    all_true, *others = conditions
    for other in others:
        # Translators: Both conditions hold for the same day.
        all_true = pgettext("rrule", "{first} and {second}", first=all_true, second=other)
    if not positions:
        # Translators: Each of the {conditions} has its own word for "on" or "in".
        return pgettext(
            "rrule", "{every}, on each day that is {conditions}", every=every, conditions=all_true
        )
    # Translators: Each of the {conditions} has its own word for "on" or "in".
    return pgettext(
        "rrule",
        "{every}, on the {nth} day that is {conditions}",
        every=every,
        nth=all_of(map(nth, positions)),
        conditions=all_true,
    )


def _conditions(rule: "Rrule") -> Iterator[str]:
    """Yields a phrase for each thing that a day must be, as in "a Monday or a Friday"."""
    if rule.weekdays:
        is_in_month = rule.freq == "MONTHLY" or bool(rule.months)
        yield any_of(_weekday(number, day, is_in_month) for number, day in rule.weekdays)
    if rule.month_days:
        yield _of_period(_nth_days(rule.month_days), is_in_month=True)
    if rule.year_days:
        yield _of_period(_nth_days(rule.year_days), is_in_month=False)
    if rule.week_numbers:
        yield any_of(map(_week, rule.week_numbers))
    if rule.months:
        # Translators: {months} has its own word for "in".
        yield pgettext("rrule", "in {months}", months=names.in_month_list(rule.months, any_of))


def _weekday(number: int, day: int, is_in_month: bool) -> str:
    if not number:
        return names.a_weekday([day])
    return _of_period(the(counted(number, WEEKDAYS[day])), is_in_month)


def _nth_days(numbers: tuple[int, ...]) -> str:
    # Translators: As in "the 1st or last day". This includes any word for "on".
    return pgettext("rrule", "the {nth} day", nth=any_of(map(nth, numbers)))


def _of_period(days: str, is_in_month: bool) -> str:
    if is_in_month:
        return pgettext("rrule", "{days} of the month", days=days)
    return pgettext("rrule", "{days} of the year", days=days)


def _week(number: int) -> str:
    if number > 0:
        return pgettext("rrule", "in week {number}", number=number)
    if number == -1:
        return pgettext("rrule", "in the last week of the year")
    return pgettext("rrule", "in week {number} from the end of the year", number=-number)
