"""Reminders as VALARMs, for imports, exports and CalDAV."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any, NamedTuple

import icalendar

from recurring.schedule import wall_of
from recurring.todos.reminding import (
    LEAST_NAG,
    LONGEST,
    MOST_BEFORE,
    MOST_NAGS,
    WITH_NO_TIME,
    due_at,
    reminds_at,
)
from recurring.transfer.formats.ical_values import When, dates_in, local

# iCalendar counts from a whole day's midnight, and we from its morning.
_MORNING = 60 * WITH_NO_TIME.hour


class Alarms(NamedTuple):
    before: list[int]
    nag_every: int | None
    others: list[icalendar.Component]
    """Those that no reminder of ours can stand for: after it is due, on arrival, or too many."""


@lru_cache(maxsize=1024)
def alarm_lines(is_timed: bool, remind_before: str | None, nag_every: int | None) -> str:
    """Only what was chosen: the usual reminder is a channel's to give."""
    if remind_before is None and not nag_every:
        return ""
    shift, lines = 0 if is_timed else _MORNING, ""
    for minutes in reminds_at(None, remind_before, nag_every):
        lines += _alarm(shift - minutes)
    if nag_every:
        again = f"REPEAT:{MOST_NAGS - 1}\r\nDURATION:{_duration(nag_every)}\r\n"
        lines += _alarm(shift + nag_every, again)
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


def _minutes_before(
    alarm: icalendar.Component, todo: icalendar.Component, due: When | None, zone: tzinfo
) -> int | None:
    trigger: Any = alarm.get("TRIGGER")
    when = _value(trigger)
    if due is None or "X-APPLE-PROXIMITY" in alarm or "PROXIMITY" in alarm:
        return None
    if isinstance(when, datetime) and 1970 < when.year < 2299:
        at = wall_of(when if when.tzinfo else when.replace(tzinfo=UTC), zone)
    elif isinstance(when, timedelta) and abs(when) <= timedelta(minutes=2 * LONGEST):
        is_from_start = str(trigger.params.get("RELATED", "START")).upper() == "START"
        starts = [local(each, zone) for each in dates_in(todo, "DTSTART")] if is_from_start else []
        at = _midnight_or_time(starts[0] if starts else due) + when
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


def _midnight_or_time(when: date) -> datetime:
    return when if isinstance(when, datetime) else datetime.combine(when, time())


def _alarm(minutes_after: int, more: str = "") -> str:
    return (
        "BEGIN:VALARM\r\nACTION:DISPLAY\r\nDESCRIPTION:Reminder\r\n"
        f"TRIGGER;RELATED=END:{_duration(minutes_after)}\r\n{more}END:VALARM\r\n"
    )


def _duration(minutes: int) -> str:
    sign, (days, rest) = "-" if minutes < 0 else "", divmod(abs(minutes), 1440)
    return f"{sign}P{days}D" if days and not rest else f"{sign}PT{abs(minutes)}M"
