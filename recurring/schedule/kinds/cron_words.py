"""A line of cron in plain words."""

from collections.abc import Sequence

from recurring.i18n import durations, pgettext
from recurring.i18n.ordinals import day_number
from recurring.schedule.describing import month_days, names, times
from recurring.schedule.describing.lists import all_of, any_of
from recurring.schedule.describing.month_days import counted, the
from recurring.schedule.kinds.cron_line import ALL_MONTH, LAST, CronLine
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS, few_left_out

_ODD_DAYS = frozenset(range(1, 32, 2))


def describe_line(line: CronLine) -> str:
    when = times.shortest(line.times)
    any_date = line.month_days >= ALL_MONTH
    any_weekday = line.weekdays == ALL_WEEK
    if (any_date and any_weekday) or (line.either_day and (any_date or any_weekday)):
        if when.implies_daily and line.months == ALL_YEAR:
            return when.words
        return when.after(_in_season(names.every_weekday(ALL_WEEK), line))
    numbered = [counted(nth, WEEKDAYS[day]) for nth, day in sorted(line.nth_weekdays)]
    if any_weekday:
        return when.after(_by_itself(_dates(line), line))
    if not any_date and not line.either_day:
        return when.after(_matching_both_fields(line, numbered), is_clause=True)

    monthly = ""
    if line.either_day:
        monthly = _dates(line, numbered)
    elif numbered:
        monthly = all_of(map(the, numbered))
    if not line.weekdays:
        return when.after(_by_itself(monthly, line))
    weekly = _in_season(names.every_weekday(line.weekdays), line)
    if not monthly:
        return when.after(weekly)
    both = pgettext(
        "schedule", "{weekly}, and also {monthly}", weekly=weekly, monthly=_of_months(monthly, line)
    )
    return when.after(both, is_clause=True)


def _by_itself(days: str, line: CronLine) -> str:
    """Returns the words for days of the month that are all the days that the line has."""
    if _is_most_of_year(line):
        return _of_months(days, line)
    # Alone, "on the 29th of February" would be one day.
    return names.every_on(durations.every(1, "year"), _of_named_months(days, line))


def _matching_both_fields(line: CronLine, numbered: list[str]) -> str:
    kinds = list(map(the, numbered))
    if line.weekdays:
        kinds = [names.a_weekday(line.weekdays), *kinds]
    # Translators: As in "on the 13th of every month, when that is a Friday". {days} has its own
    # word for "on", so "but only {days}" suits it.
    return pgettext(
        "schedule",
        "{dates}, when that is {days}",
        dates=_of_months(_dates(line), line),
        days=any_of(kinds),
    )


def _dates(line: CronLine, numbered: Sequence[str] = ()) -> str:
    """Returns the words for the line's days of the month, as in "the 1st, 15th and last day"."""
    if line.month_days == _ODD_DAYS and not line.moving_days:
        # Translators: This includes any word for "on".
        return all_of([pgettext("on days", "the odd-numbered days"), *map(the, numbered)])
    has_other_kinds = bool(numbered or line.moving_days) and LAST not in line.month_days
    named = month_days.dates(line.month_days - {LAST}, is_before_others=has_other_kinds)
    if LAST in line.month_days:
        named.append(counted(-1, "day"))
    for kind, number in sorted(line.moving_days):
        if kind == "l":
            named.append(counted(-number - 1, "day"))
        elif number == LAST:
            named.append(counted(-1, "weekday"))
        else:
            # Translators: One day in a list that follows "the {days}".
            nearest = pgettext("schedule", "weekday nearest the {date}", date=day_number(number))
            named.append(nearest)
    return the(all_of([*named, *numbered]))


def _of_months(days: str, line: CronLine) -> str:
    """Returns some days of the month, with the line's months."""
    if _is_most_of_year(line):
        # Translators: {days} has its own word for "on".
        return _in_season(pgettext("schedule", "on {days} of every month", days=days), line)
    # Translators: {days} has its own word for "on".
    return pgettext("schedule", "on {days}", days=_of_named_months(days, line))


def _is_most_of_year(line: CronLine) -> bool:
    return line.months == ALL_YEAR or bool(few_left_out(line.months))


def _of_named_months(days: str, line: CronLine) -> str:
    only_dates = not (line.nth_weekdays or line.moving_days or LAST in line.month_days)
    if len(line.months) == 1 and only_dates and line.month_days != _ODD_DAYS:
        return month_days.dates_of(days, min(line.months))
    return month_days.days_of(days, names.of_months(line.months))


def _in_season(days: str, line: CronLine) -> str:
    if line.months == ALL_YEAR:
        return days
    exception = names.except_in_months(line.months)
    if exception:
        return f"{days} {exception}"
    # Translators: {months} has its own word for "in".
    return pgettext(
        "schedule", "{days} in {months}", days=days, months=names.in_months(line.months)
    )
