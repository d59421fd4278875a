"""Builds the schedule for a phrase such as "3 times a week", which leaves the days open."""

from dataclasses import replace
from datetime import datetime, time

from recurring.i18n import _, ngettext
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.limits import as_filters, bounds_from
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.quota import MOST_TIMES, Quota
from recurring.schedule.phase import Here
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import MONDAY_TO_FRIDAY, WEEKEND, Amount


def is_quota(facts: Facts, span: Amount | None) -> bool:
    """Says whether the phrase asks for several times a week or a month, and names no days."""
    times = facts.peek("per") or 0
    if times < 2 or span not in ((1, "week"), (1, "month")):
        return False
    if any(name in facts for name in ("days", "times", "window", "done")):
        return False
    # "3 times a week on weekdays" leaves a choice of days, but "5 times" names them all.
    weekdays = facts.peek("weekdays")
    if "workdays" in facts:
        weekdays = MONDAY_TO_FRIDAY
    if weekdays is None:
        return True
    if weekdays not in (MONDAY_TO_FRIDAY, WEEKEND):
        return False
    return span == (1, "month") or times < len(weekdays)


def quota(facts: Facts, here: Here, unit: str) -> Schedule:
    """Returns the schedule of a phrase for which `is_quota` holds."""
    times = facts.one("per")
    if "count" in facts:
        raise ScheduleError(_("End it on a date, as in “3 times a week until march 7”."))
    as_filters(facts)
    bounds = bounds_from(facts, here)
    most = len(bounds.weekdays) if unit == "week" else MOST_TIMES[unit]
    if times > most:
        raise ScheduleError(_too_many(most, unit))
    start = bounds.start or datetime.combine(here.place.day_of(here.origin), time())
    if start.time() != time() or bounds.except_slots:
        raise ScheduleError(_("That counts whole days, so leave out the time of day."))
    return Schedule(Quota(times, unit), replace(bounds, start=start))


def _too_many(most: int, unit: str) -> str:
    if unit == "week":
        return ngettext(
            "Each day counts only once, so the most is {count} time a week.",
            "Each day counts only once, so the most is {count} times a week.",
            most,
        )
    return ngettext(
        "Each day counts only once, so the most is {count} time a month.",
        "Each day counts only once, so the most is {count} times a month.",
        most,
    )


def carrying_on(new: Schedule, old: Schedule, place: Place, now: datetime) -> Schedule:
    """Returns a quota that replaces another with the other's start, unless it has its own.

    A new count then applies to the whole of the present period, which is not a first one.
    """
    today = datetime.combine(new.where(place).day_of(now), time())
    if new.bounds.start != today or (old.bounds.start or today) >= today:
        return new
    return replace(new, bounds=replace(new.bounds, start=old.bounds.start))
