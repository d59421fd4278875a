"""The meaning of a phrase that repeats."""

from dataclasses import replace
from datetime import date, datetime, time

from recurring.schedule.days import later_by
from recurring.schedule.english.basics import union
from recurring.schedule.english.bound_clauses import Edge
from recurring.schedule.english.by_calendar import by_calendar
from recurring.schedule.english.by_clock import elapsed, start_of_range, times_within, window_of
from recurring.schedule.english.dates import Dated
from recurring.schedule.english.facts import Facts
from recurring.schedule.english.limits import Amount, as_filters, bounds_from, checked_amount
from recurring.schedule.english.times import merged, times_meant
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.elapsed import with_offset
from recurring.schedule.month_day import same_day_as
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule


def repeating(facts: Facts, here: Here) -> Schedule:
    amounts = [checked_amount(each) for each in facts.all("interval")]
    minutes = Facts(("interval", each[0]) for each in amounts if each[1] == "minute").one(
        "interval"
    )
    span = Facts(("interval", each) for each in amounts if each[1] != "minute").one("interval")
    if not minutes:
        start_of_range(facts)
    if span and "last_done" in facts and not any(each in facts for each in ("days", "weekdays")):
        _start_after(facts, span, here)
    if facts.all("done"):
        return _after_done(facts, here, span, minutes)
    if not minutes:
        return by_calendar(facts, here, span, _times_of_day(facts))
    if window := window_of(facts, span):
        return by_calendar(facts, here, span, times_within(facts, window, minutes, span))
    if span not in (None, (1, "day")):
        raise ScheduleError("Say which hours of those days, as in “every 2 hours from 9am to 5pm”.")
    return elapsed(facts, here, minutes)


def _start_after(facts: Facts, span: Amount, here: Here) -> None:
    last, waits = facts.one("last_done"), "done" in facts

    def first(here: Here, since: date) -> Dated:
        day = later_by(last(here, since).day, *span, here.place)
        if day < since and not waits:
            raise ScheduleError(
                "That is overdue already. Write it like “6 months after done, last done 10 jan”, "
                "which adds it at once."
            )
        return Dated(day)

    facts.add("start", Edge(first, []))
    day = last(here, here.place.day_of(here.origin)).day
    if span[1] == "month" and day.day > 28 and not waits:
        # Or it would keep to the day that a short month gave it.
        facts.add("days", [same_day_as(day, yearly=False)])


def _times_of_day(facts: Facts) -> tuple[time, ...]:
    """In "every day starting tomorrow at 9", the start's time is every day's."""
    lists = facts.all("times")
    for name in ("start", "until"):
        has_clock = any(said.hour is not None for saids in lists for said in saids)
        edge = facts.peek(name)
        if edge and edge.times and not has_clock and (edge.date or name == "start"):
            lists.append(facts.one(name).times)
            if edge.date:
                facts.add(name, edge._replace(times=[]))
    if not lists and (until := facts.peek("until")) and until.times:
        raise ScheduleError("A schedule of whole days ends on a date, as in “until march 7”.")
    return times_meant(merged(lists))


def _after_done(facts: Facts, here: Here, span: Amount | None, minutes: int | None) -> Schedule:
    if "days" in facts or (span and minutes):
        raise ScheduleError("After completion takes one interval, as in “3 days after done”.")
    if not (span or minutes):
        if not any(name in facts for name in ("weekdays", "workdays", "times")):
            raise ScheduleError("Say how long after, as in “3 days after done”.")
        span = (1, "workday") if facts.all("workdays") else (1, "day")
    on = union(facts.all("weekdays")) if span and span[1] == "week" else frozenset()
    as_filters(facts)
    times = () if minutes else _times_of_day(facts)
    if len(times) > 1:
        raise ScheduleError("After completion takes one time of day, as in “every! 3 days at 9am”.")
    bounds = bounds_from(facts, here)
    now = with_offset(here.origin, here.place).replace(tzinfo=None)
    start = bounds.start or (now if minutes else datetime.combine(now, time()))
    rule = AfterDone(*(span or (minutes or 0, "minute")), times[0] if times else None, on)
    return Schedule(rule, replace(bounds, start=start))
