"""Days of the week, months and numbered weeks, as a description names several of them."""

from collections.abc import Callable, Collection

from recurring.i18n import deferred, ngettext, pgettext
from recurring.i18n.dates import month_name, weekday_name
from recurring.i18n.durations import every
from recurring.schedule.describing.lists import Join, all_of, any_of, name_runs, numbers
from recurring.schedule.weeks import EVEN_WEEKS, ODD_WEEKS
from recurring.schedule.words import ALL_WEEK, MONDAY_TO_FRIDAY, few_left_out, has_run

_EVERY_WEEKDAY = (
    # Translators: These follow "every", in a list: "tous les lundis et jeudis".
    deferred.pgettext("every weekday", "Monday"),
    deferred.pgettext("every weekday", "Tuesday"),
    deferred.pgettext("every weekday", "Wednesday"),
    deferred.pgettext("every weekday", "Thursday"),
    deferred.pgettext("every weekday", "Friday"),
    deferred.pgettext("every weekday", "Saturday"),
    deferred.pgettext("every weekday", "Sunday"),
)
_ON_WEEKDAY = (
    # Translators: These mean "on Mondays", and include any word for "on": "montags", "le lundi".
    deferred.pgettext("on a weekday", "Monday"),
    deferred.pgettext("on a weekday", "Tuesday"),
    deferred.pgettext("on a weekday", "Wednesday"),
    deferred.pgettext("on a weekday", "Thursday"),
    deferred.pgettext("on a weekday", "Friday"),
    deferred.pgettext("on a weekday", "Saturday"),
    deferred.pgettext("on a weekday", "Sunday"),
)
_OF_MONTH = (
    # Translators: These are the forms for "of April" and "from April": "de mai", "de abril".
    deferred.pgettext("of a month", "January"),
    deferred.pgettext("of a month", "February"),
    deferred.pgettext("of a month", "March"),
    deferred.pgettext("of a month", "April"),
    deferred.pgettext("of a month", "May"),
    deferred.pgettext("of a month", "June"),
    deferred.pgettext("of a month", "July"),
    deferred.pgettext("of a month", "August"),
    deferred.pgettext("of a month", "September"),
    deferred.pgettext("of a month", "October"),
    deferred.pgettext("of a month", "November"),
    deferred.pgettext("of a month", "December"),
)


def every_weekday(weekdays: Collection[int]) -> str:
    """Returns "every day", "every weekday", or the days by name."""
    days = frozenset(weekdays)
    if days == ALL_WEEK:
        return every(1, "day")
    if days == MONDAY_TO_FRIDAY:
        return every(1, "weekday")
    if has_run(days):
        # Translators: As in "every Monday to Thursday". {weekdays} has its own word for "on".
        return pgettext("run of weekdays", "every {weekdays}", weekdays=on_weekdays(days))
    names = all_of(pgettext(*_EVERY_WEEKDAY[day]) for day in sorted(days))
    return pgettext("schedule", "every {weekdays}", weekdays=names)


def on_weekdays(weekdays: Collection[int], join: Join = all_of) -> str:
    """Returns "Monday to Thursday and Saturday", to follow an English "on"."""
    return join(name_runs(weekdays, lambda day: pgettext(*_ON_WEEKDAY[day]), _weekday_run))


def a_weekday(weekdays: Collection[int]) -> str:
    """Returns "a Monday or Friday"."""
    # Translators: A condition on a day. {weekdays} has its own word for "on".
    return pgettext("schedule", "a {weekdays}", weekdays=on_weekdays(weekdays, any_of))


def every_on_weekdays(weeks: int, weekdays: Collection[int]) -> str:
    """Returns "every 2 weeks on Monday"."""
    return every_on(every(weeks, "week"), on_weekdays(weekdays))


def every_on(often: str, days: str) -> str:
    # Translators: As in "every 2 weeks on Monday". {days} has its own word for "on".
    return pgettext("schedule", "{every} on {days}", every=often, days=days)


def _weekday_run(first: int, last: int) -> str:
    # Translators: As in "von Montag bis Donnerstag" or "du lundi au jeudi".
    return pgettext(
        "weekdays", "{first} to {last}", first=weekday_name(first), last=weekday_name(last)
    )


def in_months(months: Collection[int]) -> str:
    """Returns "January and May to August", to follow an English "in"."""
    return _months(months, in_month_list)


def in_month_list(months: Collection[int], join: Join = all_of) -> str:
    """Returns every one of the months by name, to follow an English "in"."""
    # Translators: Add the word for "in" here: "im {months}", "en {months}".
    return pgettext("in months", "{months}", months=join(map(month_name, sorted(months))))


def of_months(months: Collection[int]) -> str:
    """Returns "January and May to August", to follow an English "of"."""
    return _months(months, of_month_list)


def of_month_list(months: Collection[int]) -> str:
    """Returns every one of the months by name, to follow an English "of"."""
    # Translators: The months are in their "of a month" forms. Add any word that those lack.
    return pgettext("of months", "{months}", months=all_of(map(_of_month, sorted(months))))


def _months(months: Collection[int], name_list: Callable[[Collection[int]], str]) -> str:
    if not has_run(months):
        return name_list(months)
    # A run begins with another preposition, so each month beside it needs its own.
    return all_of(name_runs(months, lambda month: name_list([month]), _month_run))


def _month_run(first: int, last: int) -> str:
    # Translators: "From May to August". {first} is in its "of a month" form.
    return pgettext("months", "{first} to {last}", first=_of_month(first), last=month_name(last))


def _of_month(month: int) -> str:
    return pgettext(*_OF_MONTH[month - 1])


def except_in_months(months: Collection[int]) -> str:
    """Returns "except in July" for all the other months, or nothing if too many are left out."""
    left_out = few_left_out(months)
    if not left_out:
        return ""
    # Translators: {months} has its own word for "in".
    return pgettext("schedule", "except in {months}", months=in_month_list(left_out))


def in_weeks(weeks: frozenset[int]) -> str:
    """Returns "even weeks" or "weeks 2 and 12", to follow an English "in"."""
    if weeks == EVEN_WEEKS:
        # Translators: This and the next two include any word for "in".
        return pgettext("in weeks", "even weeks")
    if weeks == ODD_WEEKS:
        return pgettext("in weeks", "odd weeks")
    return ngettext("week {numbers}", "weeks {numbers}", len(weeks), numbers=numbers(weeks))
