"""Days of a month or a year in a description. Each is worded to follow an English "on"."""

from collections.abc import Collection
from datetime import date

from recurring.i18n import deferred, pgettext, reader, reading_as
from recurring.i18n.dates import day_of_year, long_date, month_name, weekday_name
from recurring.i18n.durations import every
from recurring.i18n.ordinals import day_number, ordinal
from recurring.schedule.describing.lists import all_of, name_runs
from recurring.schedule.describing.names import every_on, of_month_list
from recurring.schedule.month_day import MOVING, MonthDay, by_months, dates_and_others, is_one_date
from recurring.schedule.words import WEEKDAYS, runs

_SPELT_OUT = {
    # Translators: These come before a day, in a list that follows "the {days}": "ersten",
    # "le premier", "el primer".
    1: deferred.pgettext("which day", "1st"),
    2: deferred.pgettext("which day", "2nd"),
    3: deferred.pgettext("which day", "3rd"),
    4: deferred.pgettext("which day", "4th"),
    5: deferred.pgettext("which day", "5th"),
    -1: deferred.pgettext("which day", "last"),
    -2: deferred.pgettext("which day", "2nd to last"),
    -3: deferred.pgettext("which day", "3rd to last"),
    -4: deferred.pgettext("which day", "4th to last"),
    -5: deferred.pgettext("which day", "5th to last"),
}
_KINDS = {
    "day": deferred.pgettext("kind of day", "day"),
    "workday": deferred.pgettext("kind of day", "workday"),
    "weekday": deferred.pgettext("kind of day", "weekday"),
}
# The keys are those of `feasts.MOVABLE`.
_FEASTS = {
    # Translators: These include any word for "on": "am Karfreitag", "à Pâques".
    -47: deferred.pgettext("on a feast", "Shrove Tuesday"),
    -46: deferred.pgettext("on a feast", "Ash Wednesday"),
    -21: deferred.pgettext("on a feast", "Mothering Sunday"),
    -7: deferred.pgettext("on a feast", "Palm Sunday"),
    -2: deferred.pgettext("on a feast", "Good Friday"),
    0: deferred.pgettext("on a feast", "Easter"),
    1: deferred.pgettext("on a feast", "Easter Monday"),
    39: deferred.pgettext("on a feast", "Ascension Day"),
    49: deferred.pgettext("on a feast", "Pentecost"),
}


def every_on_days(count: int, unit: str, days: Collection[MonthDay]) -> str:
    """Returns "every month on the 1st" or "every 2 years on 25 December"."""
    named = on_days(days)
    if (count, unit) != (1, "month"):
        return every_on(every(count, unit), named)
    if all(day.kind == "day" for day in days):
        # Translators: As in "am 1. und 15. jedes Monats". {days} has its own word for "on".
        return pgettext("dates", "every month on {days}", days=named)
    # Translators: As in "am letzten Freitag im Monat". {days} has its own word for "on".
    return pgettext("counted days", "every month on {days}", days=named)


def on_days(days: Collection[MonthDay]) -> str:
    """Returns "the 1st and 15th", "the last Friday of May" or "Easter and 25 December"."""
    names = [pgettext(*_FEASTS[day.nth]) for day in sorted(days) if day.month == MOVING]
    person = reader()
    for months, same_days in by_months(day for day in days if day.month != MOVING):
        if is_one_date(months, same_days):
            with reading_as(person):
                names.append(on_day_of_year(min(months), min(same_days).nth))
        elif months:
            names.append(_in_some_months(same_days, months))
            # In "the 1st Monday of May and June 1", June would be read as a second month.
            person = person._replace(is_month_first=False)
        else:
            names.append(_group(same_days))
    return all_of(names)


def on_date(day: date) -> str:
    return _on(long_date(day))


def on_day_of_year(month: int, day: int) -> str:
    return _on(day_of_year(month, day))


def _on(written: str) -> str:
    # Translators: Add the word for "on" here: "am {date}", "le {date}".
    return pgettext("on a date", "{date}", date=written)


def days_of(days: str, months: str) -> str:
    # Translators: As in "the last Friday of May". {months} has its own word for "of".
    return pgettext("schedule", "{days} of {months}", days=days, months=months)


def dates_of(named: str, month: int) -> str:
    # Translators: As in "the 24th and 25th of December". {month} is the plain name.
    return pgettext("schedule", "{dates} of {month}", dates=named, month=month_name(month))


def the(days: str) -> str:
    """Returns a list of `dates` and `counted` days, with the word that they share."""
    # Translators: "On the" before a list of days, unless each of those has its own: "am {days}".
    return pgettext("on days", "the {days}", days=days)


def dates(values: Collection[int], is_before_others: bool = False) -> list[str]:
    """Returns "1st" or "10th to 14th" for each of some dates of the month."""

    def name(number: int) -> str:
        # Translators: One date in a list that follows "the {days}": "le {date}".
        return pgettext("date of the month", "{date}", date=day_number(number))

    def name_run(first: int, last: int) -> str:
        # Translators: Each day of these, and not one stretch of days: "les {first} à {last}".
        return pgettext(
            "dates of the month",
            "{first} to {last}",
            first=day_number(first),
            last=day_number(last),
        )

    named = name_runs(values, name, name_run)
    if named and is_before_others:
        # Without the word "day", "the 1st and last Friday" would be read as two Fridays.
        named[-1] = _with_word_day(*runs(values)[-1])
    return named


def counted(number: int, kind: str) -> str:
    """Returns "3rd workday" or "last Friday"."""
    name = pgettext(*_KINDS[kind]) if kind in _KINDS else weekday_name(WEEKDAYS.index(kind))
    # Translators: One day in a list that follows "the {days}".
    return pgettext("counted day", "{nth} {day}", nth=nth(number), day=name)


def nth(number: int) -> str:
    """Returns an ordinal for a day, which some languages spell out if it is small."""
    if number in _SPELT_OUT:
        return pgettext(*_SPELT_OUT[number])
    # Translators: Add any article that "1st" has in this context: "le {nth}".
    return pgettext("which day", "{nth}", nth=ordinal(number))


def _in_some_months(days: frozenset[MonthDay], months: frozenset[int]) -> str:
    if len(months) == 1 and not dates_and_others(days)[1]:
        return dates_of(_group(days), min(months))
    return days_of(_group(days), of_month_list(months))


def _group(days: frozenset[MonthDay]) -> str:
    plain, others = dates_and_others(days)
    named = dates(plain, is_before_others=bool(others))
    for day in others:
        if day.or_last:
            # Translators: One day in a list that follows "the {days}". A short month uses its last.
            name = pgettext("schedule", "{date} or the last day", date=day_number(day.nth))
        else:
            name = counted(day.nth, day.kind)
        named.append(name)
    return the(all_of(named))


def _with_word_day(first: int, last: int) -> str:
    if first == last:
        return counted(first, "day")
    # Translators: As in "the 1st to 5th day and last Friday".
    return pgettext("schedule", "{first} to {last} day", first=ordinal(first), last=ordinal(last))
