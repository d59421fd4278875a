"""When a to-do reminds. Pure."""

from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import resolve, wall_of
from recurring.todos.reminding import MOST_NAGS, before, due_at, reminds_at

ESCALATION = "escalation"


class Timing(NamedTuple):
    """The columns of a to-do that decide it."""

    due_date: date | None
    due_time: time | None
    shows_on: date | None
    snoozed_until: datetime | None
    remind_before: str | None
    nag_every: int | None
    escalate_after: int | None


class Moment(NamedTuple):
    at: datetime
    key: str
    """It names a local time, so that travel moves a reminder and does not make a new one."""

    @property
    def is_escalation(self) -> bool:
        return self.key.startswith(ESCALATION)

    @property
    def is_nag(self) -> bool:
        return "+" in self.key


@lru_cache(maxsize=8192)
def moments(timing: Timing, zone: tzinfo, held: datetime | None = None) -> tuple[Moment, ...]:
    """In order. `held` is the local time of the latest occurrence that the to-do holds back."""
    day, hour, shows_on, snoozed_until, remind_before, nag_every, escalate_after = timing
    ahead = reminds_at(hour, remind_before, nag_every)
    found = []
    if day:
        found += _around(due_at(day, hour), ahead, timing, zone)
        found += _nags_after_snooze(due_at(day, hour), timing, zone)
    if held and ahead:
        found += [Moment(at, f"held {key}") for at, key in _around(held, [0], timing, zone)]
    if snoozed_until:
        found = [each for each in found if each.at > snoozed_until]
        found.append(_end_of_snooze(snoozed_until))
    elif shows_on and day and shows_on > day and ahead:
        found += _around(due_at(shows_on, hour), [0], timing._replace(nag_every=None), zone)
    if shows_on:
        hidden_until = resolve(datetime.combine(shows_on, time()), zone)
        found = [each for each in found if each.at >= hidden_until or each.at == snoozed_until]
    if day and escalate_after:
        # A snooze puts it off, and cannot keep the others from ever hearing of it.
        since = day if snoozed_until else max(day, shows_on or day)
        late = resolve(due_at(since, hour), zone) + timedelta(minutes=escalate_after)
        key = f"{ESCALATION} {due_at(day, hour):%Y%m%dT%H%M}"
        found.append(Moment(max(late, snoozed_until or late), key))
    return tuple(sorted(set(found)))


def held_in(key: str) -> datetime | None:
    return datetime.fromisoformat(key[5:18]) if key.startswith("held ") else None


def _around(due: datetime, ahead: list[int], timing: Timing, zone: tzinfo) -> list[Moment]:
    """Returns the reminders before a local time and, unless it is snoozed past that, its nags."""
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
    """Returns the nags that count from `start`. Whole days keep its `local` time."""
    if not nag_every:
        return []
    found = []
    for number in range(1, MOST_NAGS + 1):
        minutes = number * nag_every
        if nag_every % 1440:
            at = start.at + timedelta(minutes=minutes)
        else:
            at = before(local, -minutes, zone)
        found.append(Moment(at, f"{start.key}+{minutes}"))
    return found


def _at_local_time(local: datetime, zone: tzinfo) -> Moment:
    return Moment(resolve(local, zone), f"{local:%Y%m%dT%H%M}")


def _end_of_snooze(until: datetime) -> Moment:
    return Moment(until, f"{until:%Y%m%dT%H%M%S}Z")
