"""Builds the schedule for a phrase that repeats by minutes or hours."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from recurring.i18n import _
from recurring.schedule.clock_changes import resolve
from recurring.schedule.english.grammar.facts import Facts
from recurring.schedule.english.grammar.times import Said, merged, time_meant
from recurring.schedule.english.limits import as_filters, bounds_from
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.elapsed import Elapsed, with_offset
from recurring.schedule.phase import Here
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import Amount

_MINUTES_IN_A_DAY = 24 * 60
_LIMITS_ON_DAYS = ("weekdays", "workdays", "days", "only", "cycle", "weeks")


def window_of(facts: Facts, span: Amount | None) -> Sequence[Said] | None:
    """Takes the phrase's daily window, such as "from 9am to 5pm", and returns its two ends.

    A start and an end with times but no dates also count as a window. Returns None if there is
    none.
    """
    if "window" in facts:
        return list(facts.one("window"))
    start = facts.peek("start")
    until = facts.peek("until")
    if not until or until.date:
        return None
    if start and start.date:
        return None
    # An end time with no start is a window from midnight, but only if the phrase mentions days.
    names_days = span or "weekdays" in facts or "workdays" in facts
    if not start and not names_days:
        return None
    facts.one("start")
    facts.one("until")
    start_times = start.times if start else [Said(hour=0)]
    edges = [*start_times, *until.times]
    if len(edges) > 2:
        raise ScheduleError(_("A start or an end can have one time only."))
    return edges


def times_within(
    facts: Facts, window: Sequence[Said], step: int, span: Amount | None
) -> tuple[time, ...]:
    """Returns the times of day that come every `step` minutes within the window."""
    opens, closes = _with_am_and_pm(*window)
    first = _minute_of_day(opens)
    last = _minute_of_day(closes)
    if last == 0:
        # A window that closes at midnight runs to the end of its day.
        last = _MINUTES_IN_A_DAY - 1
    if last < first:
        some_days = any(name in facts for name in _LIMITS_ON_DAYS)
        if some_days or span not in (None, (1, "day")):
            raise ScheduleError(
                _(
                    "Hours that run past midnight work only if it repeats every day. "
                    "Make one schedule for before midnight and one for after."
                )
            )
        last += _MINUTES_IN_A_DAY
    minutes = sorted(minute % _MINUTES_IN_A_DAY for minute in range(first, last + 1, step))
    return tuple(time(minute // 60, minute % 60) for minute in minutes)


def _minute_of_day(said: Said) -> int:
    meant = time_meant(said)
    return meant.hour * 60 + meant.minute


def start_of_range(facts: Facts) -> None:
    """Replaces a window with its start time, for a phrase with no interval in minutes or hours.

    In such a phrase, "6 to 7pm" gives a start time and a duration.
    """
    window = facts.peek("window")
    if window and "times" not in facts and not window[1].bare:
        opens, _closes = _with_am_and_pm(*facts.one("window"))
        facts.add("times", [opens])


def _with_am_and_pm(first: Said, last: Said) -> tuple[Said, Said]:
    """Returns a range's ends, using one to settle am or pm for the other: "7-9pm", "9 to 5"."""
    if _could_be_either_half(first) and last.meridiem:
        if _on_clock_face(first) < _on_clock_face(last):
            return first._replace(meridiem=last.meridiem), last
        other_half = "am" if last.meridiem == "pm" else "pm"
        return first._replace(meridiem=other_half), last
    if _could_be_either_half(last):
        # The range ends at whichever reading comes first after its start.
        start = time_meant(first)
        morning = last._replace(meridiem="am")
        afternoon = last._replace(meridiem="pm")
        if time_meant(morning) <= start < time_meant(afternoon):
            return first, afternoon
        return first, morning
    return first, last


def _could_be_either_half(said: Said) -> bool:
    if said.meridiem or said.padded or said.part or said.hour is None:
        return False
    return 1 <= said.hour <= 12


def _on_clock_face(said: Said) -> tuple[int, int]:
    return (said.hour or 0) % 12, said.minute


def elapsed(facts: Facts, here: Here, minutes: int) -> Schedule:
    """Returns the schedule that comes every so many minutes of real time, day and night."""
    as_filters(facts)
    edge = facts.peek("start")
    today = here.place.day_of(here.origin)
    bounds = bounds_from(facts, here)
    start = bounds.start or datetime.combine(today, time())
    if not (edge and edge.times):
        starting_time = _starting_time(facts, minutes)
        if starting_time is not None:
            start = datetime.combine(start, starting_time)

    offset = facts.one("offset")
    if offset:
        instant = start.replace(tzinfo=offset)
    else:
        instant = with_offset(resolve(start, here.place.zone), here.place)
    # "Starting in 2 hours" is already an instant. Use that, since its local time may be ambiguous.
    if edge and edge.date:
        instant = edge.date(here, today).instant or instant
    return Schedule(Elapsed(minutes, instant), replace(bounds, start=None))


def _starting_time(facts: Facts, minutes: int) -> time | None:
    """Takes an "at :15" or an "at 9am", and returns it as the time that an interval starts at."""
    minutes_past = facts.one("past") or []
    saids = merged(facts.all("times"))
    if minutes == 60 and len(saids) == 1 and saids[0].bare:
        raise ScheduleError(
            _(
                "That number could be minutes or an hour. "
                "Write it like “every hour at :15” or “every hour starting at 3pm”."
            )
        )
    if len(minutes_past) + len(saids) > 1 or any(minute > 59 for minute in minutes_past):
        raise ScheduleError(_("Give one time to start from, as in “every 6 hours from 9am”."))
    if minutes_past:
        return time(0, minutes_past[0])
    if saids:
        return time_meant(saids[0])
    return None
