"""The counts of days and weeks that only a schedule has. `i18n/durations.py` has the rest."""

from recurring.i18n import deferred, pgettext
from recurring.i18n.durations import amount, counted
from recurring.schedule.words import Amount

_BETWEEN = {
    "day": deferred.ngettext("every {least} to {count} day", "every {least} to {count} days"),
    "week": deferred.ngettext("every {least} to {count} week", "every {least} to {count} weeks"),
    "month": deferred.ngettext("every {least} to {count} month", "every {least} to {count} months"),
    "year": deferred.ngettext("every {least} to {count} year", "every {least} to {count} years"),
    "workday": deferred.ngettext(
        "every {least} to {count} workday", "every {least} to {count} workdays"
    ),
    "weekday": deferred.ngettext(
        "every {least} to {count} weekday", "every {least} to {count} weekdays"
    ),
}
_BETWEEN_UNITS = {
    # Translators: As in "every 10 days to 2 weeks".
    "day": deferred.ngettext("every {count} day to {most}", "every {count} days to {most}"),
    "week": deferred.ngettext("every {count} week to {most}", "every {count} weeks to {most}"),
    "month": deferred.ngettext("every {count} month to {most}", "every {count} months to {most}"),
    "year": deferred.ngettext("every {count} year to {most}", "every {count} years to {most}"),
    "workday": deferred.ngettext(
        "every {count} workday to {most}", "every {count} workdays to {most}"
    ),
    "weekday": deferred.ngettext(
        "every {count} weekday to {most}", "every {count} weekdays to {most}"
    ),
}
_DUE_WITHIN = {
    "day": deferred.ngettext("due within {count} day", "due within {count} days"),
    "workday": deferred.ngettext("due within {count} workday", "due within {count} workdays"),
}
_TIMES = {
    "week": deferred.ngettext("{count} time a week", "{count} times a week"),
    "month": deferred.ngettext("{count} time a month", "{count} times a month"),
}


def every_between(least: Amount, most: Amount) -> str:
    """Returns "every 3 to 5 days" or "every 10 days to 2 weeks"."""
    if least[1] == most[1]:
        return counted(_BETWEEN[most[1]], most[0], least=least[0])
    return counted(_BETWEEN_UNITS[least[1]], least[0], most=amount(*most))


def due_within(count: int, unit: str) -> str:
    return counted(_DUE_WITHIN[unit], count)


def times_in_each(count: int, unit: str) -> str:
    """Returns "twice a week" or "5 times a month"."""
    if count != 2:
        return counted(_TIMES[unit], count)
    if unit == "week":
        return pgettext("schedule", "twice a week")
    return pgettext("schedule", "twice a month")


def for_times(count: int) -> str:
    # Translators: The schedule ends after this many.
    return counted(deferred.ngettext("for {count} time", "for {count} times"), count)
