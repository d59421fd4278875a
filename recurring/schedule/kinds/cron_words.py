"""A line of cron in plain words."""

from recurring.schedule import words
from recurring.schedule.kinds.cron_line import ALL_MONTH, LAST, CronLine
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS, listing, ordinal


def describe_line(line: CronLine) -> str:
    return words.on_days_at(_days(line), line.times)


def _days(line: CronLine) -> str:
    """Returns the words for the line's days and months."""
    any_date = line.month_days >= ALL_MONTH
    any_weekday = line.weekdays == ALL_WEEK
    season = words.season(line.months)
    if (any_date and any_weekday) or (line.either_day and (any_date or any_weekday)):
        return f"every day {season}".strip()
    months = _months(line)
    if any_weekday:
        return f"on {_dates(line)} of {months}"

    numbered = [f"the {ordinal(n)} {WEEKDAYS[day]}" for n, day in sorted(line.nth_weekdays)]
    if not any_date and not line.either_day:
        # Both day fields must match.
        kinds = numbered
        if line.weekdays:
            kinds = [f"a {words.weekday_list(line.weekdays, 'or')}", *numbered]
        return f"on {_dates(line)} of {months}, when that is {listing(kinds, 'or')}"

    parts = []
    if line.weekdays:
        parts.append(f"{words.every_weekday(line.weekdays)} {season}".strip())
    monthly = numbered
    if line.either_day:
        monthly = [_dates(line), *numbered]
    if monthly:
        parts.append(f"on {listing(monthly)} of {months}")
    return ", and also ".join(parts)


def _dates(line: CronLine) -> str:
    """Returns the words for the line's days of the month, as in "the 1st, 15th and last day"."""
    if line.month_days == frozenset(range(1, 32, 2)) and not line.moving_days:
        return "the odd-numbered days"
    named = words.spans(line.month_days - {LAST}, ordinal)
    if LAST in line.month_days:
        named.append("last day")
    for kind, number in sorted(line.moving_days):
        if kind == "l":
            named.append(f"{ordinal(-number - 1)} day")
        elif number == LAST:
            named.append("last weekday")
        else:
            named.append(f"weekday nearest the {ordinal(number)}")
    return f"the {listing(named)}"


def _months(line: CronLine) -> str:
    if len(ALL_YEAR - line.months) <= 3:
        return f"every month {words.season(line.months)}".strip()
    return listing(words.spans(line.months, words.month_name))
