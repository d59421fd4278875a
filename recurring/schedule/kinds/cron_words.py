"""A line of cron in plain words."""

from recurring.i18n import pgettext
from recurring.i18n.ordinals import day_number
from recurring.schedule.describing import month_days, names, times
from recurring.schedule.describing.lists import all_of, any_of
from recurring.schedule.describing.month_days import counted, the
from recurring.schedule.kinds.cron_line import ALL_MONTH, LAST, CronLine
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS

_ODD_DAYS = frozenset(range(1, 32, 2))


def describe_line(line: CronLine) -> str:
    when = times.shortest(line.times)
    any_date = line.month_days >= ALL_MONTH
    any_weekday = line.weekdays == ALL_WEEK
    if (any_date and any_weekday) or (line.either_day and (any_date or any_weekday)):
        if when.implies_daily and line.months == ALL_YEAR:
            return when.words
        return when.after(_in_season(names.every_weekday(ALL_WEEK), line))
    if any_weekday:
        return when.after(_of_months(_dates(line), line))

    numbered = [the(counted(nth, WEEKDAYS[day])) for nth, day in sorted(line.nth_weekdays)]
    if not any_date and not line.either_day:
        return when.after(_matching_both_fields(line, numbered), is_clause=True)

    monthly = numbered
    if line.either_day:
        monthly = [_dates(line), *numbered]
    if not line.weekdays:
        return when.after(_of_months(all_of(monthly), line))
    weekly = _in_season(names.every_weekday(line.weekdays), line)
    if not monthly:
        return when.after(weekly)
    both = pgettext(
        "schedule",
        "{weekly}, and also {monthly}",
        weekly=weekly,
        monthly=_of_months(all_of(monthly), line),
    )
    return when.after(both, is_clause=True)


def _matching_both_fields(line: CronLine, numbered: list[str]) -> str:
    kinds = numbered
    if line.weekdays:
        kinds = [names.a_weekday(line.weekdays), *numbered]
    # Translators: As in "on the 13th of every month, when that is a Friday". {days} has its own
    # word for "on", so "but only {days}" suits it.
    return pgettext(
        "schedule",
        "{dates}, when that is {days}",
        dates=_of_months(_dates(line), line),
        days=any_of(kinds),
    )


def _dates(line: CronLine) -> str:
    """Returns the words for the line's days of the month, as in "the 1st, 15th and last day"."""
    if line.month_days == _ODD_DAYS and not line.moving_days:
        # Translators: This includes any word for "on".
        return pgettext("on days", "the odd-numbered days")
    named = month_days.dates(line.month_days - {LAST})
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
    return the(all_of(named))


def _of_months(days: str, line: CronLine) -> str:
    """Returns some days of the month, with the line's months."""
    if line.months == ALL_YEAR or names.except_in_months(line.months):
        # Translators: {days} has its own word for "on".
        return _in_season(pgettext("schedule", "on {days} of every month", days=days), line)
    only_dates = not (line.nth_weekdays or line.moving_days or LAST in line.month_days)
    if len(line.months) == 1 and only_dates and line.month_days != _ODD_DAYS:
        named = month_days.dates_of(days, min(line.months))
    else:
        named = month_days.days_of(days, names.of_months(line.months))
    # Translators: {days} has its own word for "on".
    return pgettext("schedule", "on {days}", days=named)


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
