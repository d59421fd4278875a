"""Computes a to-do's reminder times ("moments"), without using the database or the clock.

Besides ordinary reminders at or before the due time, there are:

- nags, which repeat every `nag_every` minutes while the to-do stays open;
- the escalation, which tells a shared list's other members that the to-do is late;
- reminders for a held occurrence, which is one that the task did not create because this to-do was
  still open (`if_open="wait"`). The open to-do reminds at that time instead.

Each moment has a key. For a to-do due at 07:30, "20260309T0730-15" is the reminder 15 minutes
before, and "20260309T0730+30" is the nag 30 minutes after.
"""

from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import resolve, wall_of
from recurring.todos.reminding import MOST_NAGS, before, due_at, reminds_at

ESCALATION = "escalation"
_HELD = "held "
_MINUTES_A_DAY = 1440


class Timing(NamedTuple):
    """The columns of a to-do that decide when it reminds."""

    due_date: date | None
    due_time: time | None
    shows_on: date | None
    snoozed_until: datetime | None
    remind_before: str | None
    nag_every: int | None
    escalate_after: int | None
    flexible: bool = False


class Moment(NamedTuple):
    at: datetime
    key: str
    """Names the reminder by local time, so a zone change moves it instead of duplicating it."""

    @property
    def is_escalation(self) -> bool:
        return self.key.startswith(ESCALATION)

    @property
    def is_nag(self) -> bool:
        return "+" in self.key


@lru_cache(maxsize=8192)
def moments(timing: Timing, zone: tzinfo, held: datetime | None = None) -> tuple[Moment, ...]:
    """Returns all of a to-do's reminder moments, in order.

    `held` is the local time of the latest occurrence that was held back because this to-do is open.
    """
    # A time of day is no request for a reminder, if any day will do.
    hour = None if timing.flexible else timing.due_time
    ahead = reminds_at(hour, timing.remind_before, timing.nag_every)
    found = []
    if timing.due_date:
        due = due_at(timing.due_date, timing.due_time)
        found += _around(due, ahead, timing, zone)
        found += _nags_after_snooze(due, timing, zone)
    if held and ahead:
        found += [Moment(at, _HELD + key) for at, key in _around(held, [0], timing, zone)]
    found = _with_snooze(found, ahead, timing, zone)
    found += _escalation(timing, zone)
    return tuple(sorted(set(found)))


def held_in(key: str) -> datetime | None:
    """Returns the held occurrence's local time from a "held ..." key, or None for any other key."""
    if not key.startswith(_HELD):
        return None
    local_time = key.removeprefix(_HELD)[: len("20260309T0730")]
    return datetime.fromisoformat(local_time)


def _with_snooze(
    found: list[Moment], ahead: list[int], timing: Timing, zone: tzinfo
) -> list[Moment]:
    """Removes the moments that fall within a snooze, and adds a reminder for the snooze's end."""
    until = timing.snoozed_until
    shows_on = timing.shows_on
    if until:
        found = [each for each in found if each.at > until]
        found.append(_end_of_snooze(until))
    elif ahead and shows_on and timing.due_date and shows_on > timing.due_date:
        comes_back = due_at(shows_on, timing.due_time)
        found = found + _around(comes_back, [0], timing._replace(nag_every=None), zone)
    if shows_on is None:
        return found
    hidden_until = resolve(datetime.combine(shows_on, time()), zone)
    return [each for each in found if each.at >= hidden_until or each.at == until]


def _escalation(timing: Timing, zone: tzinfo) -> list[Moment]:
    """Returns a list with the escalation's moment, or [] if the to-do does not escalate."""
    day = timing.due_date
    if not (day and timing.escalate_after):
        return []
    key = f"{ESCALATION} {due_at(day, timing.due_time):%Y%m%dT%H%M}"
    # A snooze delays the escalation but never cancels it, so the other members are still told.
    if timing.shows_on and not timing.snoozed_until:
        day = max(day, timing.shows_on)
    at = resolve(due_at(day, timing.due_time), zone) + timedelta(minutes=timing.escalate_after)
    if timing.snoozed_until:
        at = max(at, timing.snoozed_until)
    return [Moment(at, key)]


def _around(due: datetime, ahead: list[int], timing: Timing, zone: tzinfo) -> list[Moment]:
    """Returns a reminder for each of the `ahead` minutes before `due`, plus the nags after it.

    The nags are left out if the to-do is snoozed past `due`.
    """
    start = _at_local_time(due, zone)
    found = [Moment(before(due, minutes, zone), f"{start.key}-{minutes}") for minutes in ahead]
    if _snooze_past(due, timing, zone):
        return found
    return found + _nags(start, due, timing.nag_every, zone)


def _nags_after_snooze(due: datetime, timing: Timing, zone: tzinfo) -> list[Moment]:
    """Returns the nags that count from the end of a snooze, in place of those from `due`."""
    end = _snooze_past(due, timing, zone)
    if end is None:
        return []
    return _nags(end, wall_of(end.at, zone), timing.nag_every, zone)


def _snooze_past(due: datetime, timing: Timing, zone: tzinfo) -> Moment | None:
    """Returns the end of the to-do's snooze, if that is after the local time `due`."""
    if timing.snoozed_until and timing.snoozed_until > resolve(due, zone):
        return _end_of_snooze(timing.snoozed_until)
    if timing.shows_on and timing.shows_on > due.date():
        return _at_local_time(due_at(timing.shows_on, timing.due_time), zone)
    return None


def _nags(start: Moment, local: datetime, nag_every: int | None, zone: tzinfo) -> list[Moment]:
    """Returns the nags after `start`. Whole-day intervals keep the wall-clock time of `local`."""
    if not nag_every:
        return []
    found = []
    for number in range(1, MOST_NAGS + 1):
        minutes = number * nag_every
        if nag_every % _MINUTES_A_DAY:
            at = start.at + timedelta(minutes=minutes)
        else:
            at = before(local, -minutes, zone)
        found.append(Moment(at, f"{start.key}+{minutes}"))
    return found


def _at_local_time(local: datetime, zone: tzinfo) -> Moment:
    return Moment(resolve(local, zone), f"{local:%Y%m%dT%H%M}")


def _end_of_snooze(until: datetime) -> Moment:
    return Moment(until, f"{until:%Y%m%dT%H%M%S}Z")
