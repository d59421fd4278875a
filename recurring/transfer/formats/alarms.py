"""Reminders as VALARMs, for imports, exports and CalDAV."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any, NamedTuple

import icalendar

from recurring.schedule import wall_of
from recurring.schedule.spans import WITH_NO_TIME
from recurring.todos.reminding import (
    LEAST_NAG,
    LONGEST,
    MOST_BEFORE,
    MOST_NAGS,
    due_at,
    reminds_at,
)
from recurring.transfer.formats.ical_values import When, dates_in, local

# iCalendar counts from a whole day's midnight, and we from its morning.
_MORNING = 60 * WITH_NO_TIME.hour
_DAY = timedelta(days=1)
# Counted from a date, whole days name a day, and so its morning. With this added, they name its
# midnight, since seconds are otherwise ignored.
ON_THE_MINUTE = timedelta(seconds=1)


class Alarms(NamedTuple):
    before: list[int]
    nag_every: int | None
    others: list[icalendar.Component]
    """Those that no reminder of ours can stand for: after it is due, on arrival, or too many."""


@lru_cache(maxsize=1024)
def alarm_lines(is_timed: bool, remind_before: str | None, nag_every: int | None) -> str:
    """VALARMs for the reminders that were chosen. The usual one comes only by a channel."""
    if remind_before is None and not nag_every:
        return ""
    shift, lines = 0 if is_timed else _MORNING, ""
    for minutes in reminds_at(None, remind_before, nag_every):
        lines += _alarm(shift - minutes, is_timed)
    if nag_every:
        again = f"REPEAT:{MOST_NAGS - 1}\r\nDURATION:{_duration(nag_every)}\r\n"
        lines += _alarm(shift + nag_every, is_timed, again)
    return lines


def alarms_in(todo: icalendar.Component, due: When | None, zone: tzinfo) -> Alarms:
    """`due` is local."""
    before, nag_every, others = list[int](), None, list[icalendar.Component]()
    for alarm in (each for each in todo.subcomponents if each.name == "VALARM"):
        minutes, often = _minutes_before(alarm, todo, due, zone), _repeats_every(alarm)
        if minutes is not None and often and not nag_every and minutes in (0, -often):
            nag_every = often
            before += [0] if minutes == 0 and len(before) < MOST_BEFORE else []
        elif (
            minutes is None or not 0 <= minutes <= LONGEST or len({*before, minutes}) > MOST_BEFORE
        ):
            others.append(alarm)
        else:
            before.append(minutes)
    return Alarms(sorted(set(before), reverse=True), nag_every, others)


def counts_from_nothing(alarm: icalendar.Component, todo: icalendar.Component) -> bool:
    """Its trigger is a length of time, and the to-do lacks the date to count that from."""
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
    trigger: Any = alarm.get("TRIGGER")
    when = _value(trigger)
    if due is None or _is_by_place(alarm):
        return None
    if isinstance(when, datetime) and 1970 < when.year < 2299:
        at = wall_of(when if when.tzinfo else when.replace(tzinfo=UTC), zone)
    elif isinstance(when, timedelta) and abs(when) <= timedelta(minutes=2 * LONGEST):
        starts = dates_in(todo, "DTSTART") if _is_from_start(trigger) else []
        at = _counted_from(local(starts[0], zone) if starts else due, when)
    else:
        return None
    own = due if isinstance(due, datetime) else due_at(due, None)
    return (own.replace(second=0) - at.replace(second=0)) // timedelta(minutes=1)


def _repeats_every(alarm: icalendar.Component) -> int | None:
    span = _value(alarm.get("DURATION"))
    minutes = span // timedelta(minutes=1) if isinstance(span, timedelta) else 0
    return (
        minutes if str(alarm.get("REPEAT", 0)) != "0" and LEAST_NAG <= minutes <= LONGEST else None
    )


def _value(of: Any) -> object:
    """The library keeps what it cannot read as text, which has no `dt` to give."""
    return None if isinstance(of, str | list | None) else of.dt


def _counted_from(anchor: When, span: timedelta) -> datetime:
    """Apps write “when due” and “the day before” for a date as they do for a time."""
    if isinstance(anchor, datetime):
        return anchor + span
    return due_at(anchor, time() if span % _DAY else None) + span


def _alarm(minutes_after: int, is_timed: bool, more: str = "") -> str:
    trigger = _duration(minutes_after)
    if not is_timed and not minutes_after % 1440:
        seconds = 60 * minutes_after + ON_THE_MINUTE.seconds
        trigger = f"{'-' if seconds < 0 else ''}PT{abs(seconds)}S"
    return (
        "BEGIN:VALARM\r\nACTION:DISPLAY\r\nDESCRIPTION:Reminder\r\n"
        f"TRIGGER;RELATED=END:{trigger}\r\n{more}END:VALARM\r\n"
    )


def _duration(minutes: int) -> str:
    sign, (days, rest) = "-" if minutes < 0 else "", divmod(abs(minutes), 1440)
    return f"{sign}P{days}D" if days and not rest else f"{sign}PT{abs(minutes)}M"
