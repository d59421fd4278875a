"""A line of cron in plain words."""

from recurring.schedule import words
from recurring.schedule.kinds.cron_line import ALL_MONTH, LAST, CronLine
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS, listing, ordinal


def describe_line(line: CronLine) -> str:
    return words.on_days_at(_days(line), line.times)


def _days(line: CronLine) -> str:
    any_date, any_weekday = line.month_days >= ALL_MONTH, line.weekdays == ALL_WEEK
    season = words.season(line.months)
    if (any_date or any_weekday) if line.either_day else (any_date and any_weekday):
        return f"every day {season}".strip()
    months = _months(line)
    if any_weekday:
        return f"on {_dates(line)} of {months}"
    numbered = [f"the {ordinal(n)} {WEEKDAYS[day]}" for n, day in sorted(line.nth_weekdays)]
    if not (any_date or line.either_day):
        kinds = [f"a {words.weekday_list(line.weekdays, 'or')}"] if line.weekdays else []
        return f"on {_dates(line)} of {months}, when that is {listing(kinds + numbered, 'or')}"
    monthly = [_dates(line), *numbered] if line.either_day else numbered
    parts = [f"{words.every_weekday(line.weekdays)} {season}".strip()] if line.weekdays else []
    parts += [f"on {listing(monthly)} of {months}"] if monthly else []
    return ", and also ".join(parts)


def _dates(line: CronLine) -> str:
    if line.month_days == frozenset(range(1, 32, 2)) and not line.moving_days:
        return "the odd-numbered days"
    named = words.spans(line.month_days - {LAST}, ordinal)
    named += ["last day"] if LAST in line.month_days else []
    for kind, number in sorted(line.moving_days):
        nearest = "last weekday" if number == LAST else f"weekday nearest the {ordinal(number)}"
        named.append(nearest if kind == "w" else f"{ordinal(-number - 1)} day")
    return f"the {listing(named)}"


def _months(line: CronLine) -> str:
    if len(ALL_YEAR - line.months) <= 3:
        return f"every month {words.season(line.months)}".strip()
    return listing(words.spans(line.months, words.month_name))
