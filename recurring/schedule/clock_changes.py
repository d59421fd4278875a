"""Converts between local times and instants, including across daylight saving changes."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)


class Occurrence(NamedTuple):
    at: datetime
    """The instant, in UTC."""
    wall: datetime
    """The local time that the schedule names, even if the clocks skip it."""


def wall_of(moment: datetime, zone: tzinfo) -> datetime:
    """Returns the local time that the zone's clocks show at an instant."""
    return moment.astimezone(zone).replace(tzinfo=None, fold=0)


def instants_of(wall: datetime, zone: tzinfo) -> tuple[datetime, ...]:
    """Returns the instants at which the zone's clocks show `wall`.

    Usually there is one. There are two when the clocks go back over it, and none if they skip it.
    """
    first = wall.replace(tzinfo=zone).astimezone(UTC)
    second = wall.replace(tzinfo=zone, fold=1).astimezone(UTC)
    if first == second:
        return (first,)
    if first < second:
        return (first, second)
    # For a skipped time, Python gives the two readings in reverse order (PEP 495).
    return ()


@lru_cache(maxsize=16384)
def resolve(wall: datetime, zone: tzinfo) -> datetime:
    """Returns the instant for a local time.

    A time that the clocks repeat resolves to its first instant. A time that they skip resolves to
    the end of the gap.
    """
    instants = instants_of(wall, zone)
    if instants:
        return instants[0]
    # The gap's end is found by bisection. Some zones have skipped a whole day.
    before_gap = wall.replace(tzinfo=zone, fold=1).astimezone(UTC)
    minutes = range(2 * 24 * 60)
    gap_end = bisect_left(minutes, wall, key=lambda n: wall_of(before_gap + n * MINUTE, zone))
    return before_gap + gap_end * MINUTE


@lru_cache(maxsize=4096)
def earliest_wall(moment: datetime, zone: tzinfo) -> datetime:
    """Returns a lower bound on the local times that the clocks show after `moment`.

    This is the local time at `moment`, unless the clocks go back within a day.
    """
    return min(wall_of(moment, zone), wall_of(moment + DAY, zone) - DAY)


def fixed_times(walls: Iterable[datetime], zone: tzinfo) -> Iterator[Occurrence]:
    """Yields one occurrence for each local time, whatever the clocks do."""
    return (Occurrence(resolve(wall, zone), wall) for wall in walls)


def real_clock_times(walls: Iterable[datetime], zone: tzinfo) -> Iterator[Occurrence]:
    """Yields an occurrence each time that the clocks show one of `walls`, in order of instant.

    A repeated hour therefore comes twice, and a skipped one not at all.
    """
    # The second passes of a repeated hour wait here until its first passes are over.
    second_passes: deque[Occurrence] = deque()
    for wall in walls:
        instants = instants_of(wall, zone)
        if not instants:
            continue
        while second_passes and second_passes[0].at < instants[0]:
            yield second_passes.popleft()
        yield Occurrence(instants[0], wall)
        if len(instants) == 2:
            second_passes.append(Occurrence(instants[1], wall))
    yield from second_passes


def later_than(moment: datetime, occurrences: Iterable[Occurrence]) -> Iterator[Occurrence]:
    """Yields the occurrences after `moment`, dropping any that is not later than the one before.

    Two local times in the same daylight saving gap resolve to one instant, and so become one
    occurrence.
    """
    for occurrence in occurrences:
        if occurrence.at > moment:
            moment = occurrence.at
            yield occurrence
