"""Converting between reminders and VALARMs, for imports, exports and CalDAV.

A reminder is a number of minutes before a to-do is due. A "nag" is a reminder that repeats at an
interval once the to-do is due. A `Ring` is a VALARM with its timing worked out.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any, NamedTuple

import icalendar

from recurring.schedule import resolve, wall_of
from recurring.schedule.quick_add.spans import WITH_NO_TIME
from recurring.todos.reminding import (
    LEAST_NAG,
    LONGEST,
    MOST_BEFORE,
    MOST_NAGS,
    before,
    due_at,
    reminds_at,
)
from recurring.transfer.formats.ical.lines import time_line
from recurring.transfer.formats.ical.values import When, dates_in, local

# For an all-day to-do, iCalendar offsets count from midnight, but our reminders count from 09:00.
_MORNING = 60 * WITH_NO_TIME.hour
_DAY = timedelta(days=1)
_MINUTE = timedelta(minutes=1)
_AT = "TRIGGER;VALUE=DATE-TIME"
# On an all-day to-do, an offset of whole days is read as that day's morning (see `_counted_from`).
# Adding this second makes the offset mean midnight. Seconds are otherwise ignored.
ON_THE_MINUTE = timedelta(seconds=1)


class Alarms(NamedTuple):
    """What a to-do's VALARMs mean: the minutes before it is due, and how often it nags."""

    before: list[int]
    nag_every: int | None
    others: list[icalendar.Component]
    """Alarms that we cannot represent, such as those after the due time, by place or too many."""


class Ring(NamedTuple):
    """When a VALARM goes off."""

    alarm: icalendar.Component
    minutes: int | None
    """Minutes before the to-do is due, or None if that cannot be determined."""
    every: int | None
    repeats: str


@lru_cache(maxsize=1024)
def alarm_lines(is_timed: bool, remind_before: str | None, nag_every: int | None) -> str:
    """Returns VALARMs, relative to the due date, for the reminders that the user chose.

    The default reminder gets no VALARM: it is only sent through the account's channels.
    """
    if remind_before is None and not nag_every:
        return ""
    shift = 0 if is_timed else _MORNING
    lines = ""
    for minutes in reminds_at(None, remind_before, nag_every):
        lines += _alarm(_relative_trigger(shift - minutes, is_timed))
    if nag_every:
        lines += _alarm(_relative_trigger(shift + nag_every, is_timed), nag_every)
    return lines


@lru_cache(maxsize=1024)
def instant_lines(day: date, zone: tzinfo, remind_before: str | None, nag_every: int | None) -> str:
    """Returns VALARMs with absolute times for an all-day to-do.

    Apps disagree about which hour of the day a relative trigger counts from.
    """
    due = due_at(day, None)
    lines = ""
    for minutes in reminds_at(None, remind_before, nag_every):
        lines += _alarm(time_line(_AT, before(due, minutes, zone)))
    if nag_every:
        first = resolve(due, zone) + timedelta(minutes=nag_every)
        lines += _alarm(time_line(_AT, first), nag_every)
    return lines


def alarms_in(todo: icalendar.Component, due: When | None, zone: tzinfo) -> Alarms:
    """Returns what a VTODO's alarms mean. `due` is a date, or a local time in `zone`."""
    return meaning_of(rings_in(todo, due, zone))


def rings_in(todo: icalendar.Component, due: When | None, zone: tzinfo) -> list[Ring]:
    """Returns when each of a VTODO's alarms goes off."""
    return [
        Ring(
            each,
            _minutes_before(each, todo, due, zone),
            _repeats_every(each),
            str(each.get("REPEAT", 0)),
        )
        for each in todo.subcomponents
        if each.name == "VALARM"
    ]


def meaning_of(rings: Iterable[Ring]) -> Alarms:
    """Converts rings to reminders and a nag interval, and collects the alarms that do not fit."""
    chosen: set[int] = set()
    nag_every = None
    others: list[icalendar.Component] = []
    for alarm, minutes, every, _ in rings:
        # A nag is an alarm that repeats from when the to-do is due, or from one interval later.
        if every and not nag_every and minutes in (0, -every):
            nag_every = every
            if minutes == 0 and len(chosen) < MOST_BEFORE:
                chosen.add(0)
        elif minutes is None or not 0 <= minutes <= LONGEST:
            others.append(alarm)
        elif minutes in chosen or len(chosen) < MOST_BEFORE:
            chosen.add(minutes)
        else:
            others.append(alarm)
    return Alarms(sorted(chosen, reverse=True), nag_every, others)


def without_defaults(rings: Sequence[Ring]) -> list[Ring]:
    """Removes the default alarms that Tasks.org adds to a to-do that has none.

    The defaults ring at the due time, daily for the next seven days, and at the start time if there
    is one. They are removed only if both an on-time alarm and the daily one are present.
    """
    on_time = [each for each in rings if _trigger_of(each) == timedelta() and not each.every]
    overdue = [
        each for each in rings if (_trigger_of(each), each.every, each.repeats) == (_DAY, 1440, "6")
    ]
    if not (on_time and overdue):
        return list(rings)
    defaults = {id(each) for each in on_time + overdue}
    return [each for each in rings if id(each) not in defaults]


def trigger_in(ring: Ring) -> tuple[object, bool]:
    """Returns a ring's instant or offset, and whether that is an offset from the to-do's start."""
    when = _trigger_of(ring)
    return when, isinstance(when, timedelta) and _is_from_start(ring.alarm["TRIGGER"])


def _trigger_of(ring: Ring) -> object:
    return _value(ring.alarm.get("TRIGGER"))


def counts_from_nothing(alarm: icalendar.Component, todo: icalendar.Component) -> bool:
    """Returns whether the alarm is relative to a date that the to-do does not have."""
    trigger: Any = alarm.get("TRIGGER")
    if not isinstance(_value(trigger), timedelta) or _is_by_place(alarm) or "DUE" in todo:
        return False
    return not ("DTSTART" in todo and (_is_from_start(trigger) or "DURATION" in todo))


def _is_by_place(alarm: icalendar.Component) -> bool:
    return "X-APPLE-PROXIMITY" in alarm or "PROXIMITY" in alarm


def _is_from_start(trigger: Any) -> bool:
    return str(trigger.params.get("RELATED", "START")).upper() == "START"


def _minutes_before(
    alarm: icalendar.Component, todo: icalendar.Component, due: When | None, zone: tzinfo
) -> int | None:
    """Returns the minutes from the alarm to the due time, or None if they cannot be determined."""
    trigger: Any = alarm.get("TRIGGER")
    when = _value(trigger)
    if due is None or _is_by_place(alarm):
        return None
    due_wall = due.replace(second=0) if isinstance(due, datetime) else due_at(due, None)
    if isinstance(when, datetime) and 1970 < when.year < 2299:
        instant = when.replace(second=0, tzinfo=when.tzinfo or UTC)
        return _minutes_until(due_wall, instant, zone)
    if not isinstance(when, timedelta) or abs(when) > timedelta(minutes=2 * LONGEST):
        return None
    anchor = due
    if _is_from_start(trigger) and (starts := dates_in(todo, "DTSTART")):
        anchor = local(starts[0], zone)
    rings_at = _counted_from(anchor, when)
    return (due_wall - rings_at.replace(second=0)) // _MINUTE


def _minutes_until(due: datetime, instant: datetime, zone: tzinfo) -> int:
    """Returns the minutes from `instant` to the local time `due`.

    This is the inverse of `reminding.before`: whole days are calendar days, even across a clock
    change, and the remainder is elapsed time.
    """
    days = max((due - wall_of(instant, zone)).days, 0)
    rest = resolve(due - timedelta(days), zone) - instant
    return days * 1440 + rest // _MINUTE


def _repeats_every(alarm: icalendar.Component) -> int | None:
    """Returns the minutes between the alarm's repeats, if a nag could have that interval."""
    span = _value(alarm.get("DURATION"))
    if not isinstance(span, timedelta) or str(alarm.get("REPEAT", 0)) == "0":
        return None
    minutes = span // _MINUTE
    if LEAST_NAG <= minutes <= LONGEST:
        return minutes
    return None


def _value(line: Any) -> object:
    """Returns a property's time or duration, or None if it is missing, repeated or unreadable."""
    # icalendar leaves an unparsable value as a string, which has no `dt`.
    if isinstance(line, str | list | None):
        return None
    return line.dt


def _counted_from(anchor: When, span: timedelta) -> datetime:
    """Returns the local time that is `span` after a date or a time."""
    if isinstance(anchor, datetime):
        return anchor + span
    if span % _DAY:
        return datetime.combine(anchor, time()) + span
    # Apps write “when due” and “the day before” as whole days, which mean that day's morning.
    return due_at(anchor, None) + span


def _alarm(trigger: str, nag_every: int | None = None) -> str:
    again = ""
    if nag_every:
        again = f"REPEAT:{MOST_NAGS - 1}\r\nDURATION:{_duration(nag_every)}\r\n"
    lines = f"ACTION:DISPLAY\r\nDESCRIPTION:Reminder\r\n{trigger}{again}"
    return f"BEGIN:VALARM\r\n{lines}END:VALARM\r\n"


def _relative_trigger(minutes_after: int, is_timed: bool) -> str:
    """Returns the TRIGGER line of an alarm that counts from the due date."""
    if is_timed or minutes_after % 1440:
        return f"TRIGGER;RELATED=END:{_duration(minutes_after)}\r\n"
    seconds = 60 * minutes_after + ON_THE_MINUTE.seconds
    sign = "-" if seconds < 0 else ""
    return f"TRIGGER;RELATED=END:{sign}PT{abs(seconds)}S\r\n"


def _duration(minutes: int) -> str:
    sign = "-" if minutes < 0 else ""
    days, rest = divmod(abs(minutes), 1440)
    if days and not rest:
        return f"{sign}P{days}D"
    return f"{sign}PT{abs(minutes)}M"
