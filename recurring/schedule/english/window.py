"""Builds the rule of a flexible chore."""

from datetime import time

from recurring.i18n import N_, _
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.grammar.roughly import ABOUT
from recurring.schedule.english.limits import checked_amount
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.window import Window
from recurring.schedule.phase import Here
from recurring.schedule.words import Amount

# Near enough to tell which of two amounts is the longer.
_DAYS_IN = {"day": 1, "workday": 1.4, "weekday": 1.4, "week": 7, "month": 30.4, "year": 365}
_IN_DAYS = N_(
    "A rough interval needs days or longer, as in “every 2 to 3 days”. "
    "For hours, write it like “4 hours after done”."
)


def window_rule(facts: Facts, here: Here, latest: Amount | None, at: time | None) -> Window:
    """Takes the facts of a flexible chore. `latest` is its interval, if that is in days or more."""
    earliest = facts.one("flexible")
    if latest is None:
        raise ScheduleError(_(_IN_DAYS))
    if "days" in facts:
        raise ScheduleError(
            _(
                "A rough interval counts from when it was last done, so leave out the day of the "
                "month."
            )
        )
    # It counts from completion whether the phrase says so or not.
    facts.all("done")
    last_done = None
    find = facts.one("last_done")
    if find:
        last_done = find(here, here.place.day_of(here.origin)).day
    if earliest == ABOUT:
        return Window(latest, None, at, last_done)
    if _in_days(checked_amount(earliest)) >= _in_days(latest):
        raise ScheduleError(_("Put the shorter time first, as in “every 5 to 7 days”."))
    return Window(latest, earliest, at, last_done)


def _in_days(amount: Amount) -> float:
    count, unit = amount
    if unit == "minute":
        raise ScheduleError(_(_IN_DAYS))
    return count * _DAYS_IN[unit]
