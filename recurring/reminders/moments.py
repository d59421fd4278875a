"""When a to-do reminds. Pure."""

from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import resolve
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
    found = _around(due_at(day, hour), ahead, timing, zone) if day else []
    if held and ahead:
        found += [Moment(at, f"held {key}") for at, key in _around(held, [0], timing, zone)]
    if snoozed_until:
        found = [each for each in found if each.at > snoozed_until]
        found.append(Moment(snoozed_until, f"{snoozed_until:%Y%m%dT%H%M%S}Z"))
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
    name, at = f"{due:%Y%m%dT%H%M}", resolve(due, zone)
    found = [Moment(before(due, minutes, zone), f"{name}-{minutes}") for minutes in ahead]
    is_snoozed = (timing.snoozed_until and timing.snoozed_until > at) or (
        timing.shows_on and timing.shows_on > due.date()
    )
    if timing.nag_every and not is_snoozed:
        by_calendar = not timing.nag_every % 1440
        for minutes in (number * timing.nag_every for number in range(1, MOST_NAGS + 1)):
            later = before(due, -minutes, zone) if by_calendar else at + timedelta(minutes=minutes)
            found.append(Moment(later, f"{name}+{minutes}"))
    return found
