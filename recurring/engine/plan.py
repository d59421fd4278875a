"""What becomes of a due task's occurrences. Pure: the SQL around it decides nothing."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.schedule import JUST, Occurrence, Place, latest, stored

CATCH_UP_LIMIT = 366


class Due(NamedTuple):
    schedule: str
    place: Place
    pending: Occurrence
    owed: bool
    missed: str
    outage_ended: datetime | None = None
    absence_ended: datetime | None = None
    held_back_as: str | None = None
    """Set if only one can be outstanding at a time: the reason to log for the others."""
    outstanding: bool = False


class Stretch(NamedTuple):
    first: datetime
    last: datetime
    reason: str


class Plan(NamedTuple):
    run: list[Occurrence]
    skipped: list[Stretch]
    following: Occurrence | None
    finished: bool
    timed: bool


def plan(due: Due, now: datetime) -> Plan:
    schedule = stored(due.schedule)
    timed = not schedule.rule.whole_day
    if schedule.waits_for_done:
        # Its next occurrence is set when this one is done, so this one must not be dropped.
        return Plan([due.pending], [], None, finished=False, timed=timed)
    second = next(schedule.after(due.pending.at, due.place), None)
    several = second is not None and second.at <= now
    following = next(schedule.after(now, due.place), None) if several else second

    if not due.owed:
        run, skipped = _catch_up(due, due.pending, several, now)
    elif second and several:
        run, skipped = _catch_up(due, second, several, now)
        run.insert(0, due.pending)
    else:
        run, skipped = [due.pending], []

    if due.held_back_as:
        room = 0 if due.outstanding else 1
        run, held = run[:room], run[room:]
        if held:
            skipped.append(Stretch(held[0].at, held[-1].at, due.held_back_as))
    return Plan(run, skipped, following, following is None, timed)


def _catch_up(
    due: Due, first: Occurrence, several: bool, now: datetime
) -> tuple[list[Occurrence], list[Stretch]]:
    """Applies `missed` to the occurrences from `first` until now."""

    def series(after: datetime) -> Iterator[Occurrence]:
        if first.at > after:
            yield first
        if several:
            yield from stored(due.schedule).after(max(after, first.at), due.place)

    # A move east can leave further occurrences behind the one that is owed.
    travel_ended = now if due.owed else None
    ends = {"absence": due.absence_ended, "outage": due.outage_ended, "travel": travel_ended}
    gaps = {why: minute_of(end) for why, end in ends.items() if end and first.at < minute_of(end)}
    since = max(gaps.values()) if gaps and due.missed == "skip" else first.at
    if several:
        run = latest(series, 1 if due.missed == "latest" else CATCH_UP_LIMIT, since - JUST, now)
    else:
        run = [first] if first.at >= since else []
    if run and run[0] == first:
        return run, []
    [last] = latest(series, 1, first.at - JUST, run[0].at - JUST if run else now)
    return run, [Stretch(first.at, last.at, next(iter(gaps), "late"))]
