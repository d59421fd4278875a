"""The meaning of a phrase that repeats by minutes or hours."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from recurring.schedule.clock_changes import resolve
from recurring.schedule.english.facts import Facts
from recurring.schedule.english.limits import Amount, as_filters, bounds_from
from recurring.schedule.english.times import Said, merged, time_meant
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.elapsed import Elapsed, with_offset
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule


def window_of(facts: Facts, span: Amount | None) -> Sequence[Said] | None:
    """The stretch of each day in which it repeats. A start and an end with no dates give one."""
    if "window" in facts:
        return list(facts.one("window"))
    start, until = facts.peek("start"), facts.peek("until")
    names_days = span or "weekdays" in facts or "workdays" in facts
    if not until or until.date or (start.date if start else not names_days):
        return None
    facts.one("start"), facts.one("until")
    edges = [*(start.times if start else [Said(0)]), *until.times]
    if len(edges) > 2:
        raise ScheduleError("A start or an end can have one time only.")
    return edges


def times_within(
    facts: Facts, window: Sequence[Said], step: int, span: Amount | None
) -> tuple[time, ...]:
    first, last = (each.hour * 60 + each.minute for each in map(time_meant, _settled(*window)))
    if last == 0:
        last = 24 * 60 - 1
    if last < first:
        some_days = any(name in facts for name in ("weekdays", "workdays", "days", "only"))
        if some_days or span not in (None, (1, "day")):
            raise ScheduleError(
                "Hours that run past midnight can only be every day. Make two tasks."
            )
        last += 24 * 60
    return tuple(sorted(time(*divmod(n % (24 * 60), 60)) for n in range(first, last + 1, step)))


def start_of_range(facts: Facts) -> None:
    """With no interval within it, “6 to 7pm” is when something begins and how long it takes."""
    window = facts.peek("window")
    if window and "times" not in facts and not window[1].bare:
        facts.add("times", [_settled(*facts.one("window"))[0]])


def _settled(first: Said, last: Said) -> tuple[Said, Said]:
    """In a range, one end says which half of the day the other is in: "7-9pm", "9 to 5"."""

    def is_open(said: Said) -> bool:
        return not (said.meridiem or said.padded or said.part) and 1 <= (said.hour or 0) <= 12

    if is_open(first) and last.meridiem:
        in_order = ((first.hour or 0) % 12, first.minute) < ((last.hour or 0) % 12, last.minute)
        other = "am" if last.meridiem == "pm" else "pm"
        return first._replace(meridiem=last.meridiem if in_order else other), last
    if is_open(last):
        morning, afternoon = (last._replace(meridiem=each) for each in ("am", "pm"))
        start = time_meant(first)
        is_afternoon = time_meant(morning) <= start < time_meant(afternoon)
        return first, afternoon if is_afternoon else morning
    return first, last


def elapsed(facts: Facts, here: Here, minutes: int) -> Schedule:
    as_filters(facts)
    edge, midnight = facts.peek("start"), datetime.combine(here.place.day_of(here.origin), time())
    bounds = bounds_from(facts, here)
    start = bounds.start or midnight
    if not (edge and edge.times):
        past, saids = facts.one("past") or [], merged(facts.all("times"))
        if minutes == 60 and len(saids) == 1 and saids[0].bare:
            raise ScheduleError("Write “every hour at :15” or “every hour starting at 3pm”.")
        if len(past) + len(saids) > 1 or any(minute > 59 for minute in past):
            raise ScheduleError(
                "An interval has one starting time, as in “every 6 hours from 9am”."
            )
        if past or saids:
            start = datetime.combine(start, time(0, past[0]) if past else time_meant(saids[0]))
    offset = facts.one("offset")
    exact = edge and edge.date and edge.date(here, midnight.date()).instant
    instant = with_offset(resolve(start, here.place.zone), here.place)
    instant = exact or (start.replace(tzinfo=offset) if offset else instant)
    return Schedule(Elapsed(minutes, instant), replace(bounds, start=None))
