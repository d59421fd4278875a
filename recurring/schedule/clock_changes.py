"""From local times to instants, across the days on which clocks change."""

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
    return moment.astimezone(zone).replace(tzinfo=None, fold=0)


def instants_of(wall: datetime, zone: tzinfo) -> tuple[datetime, ...]:
    """When the clock shows `wall`: never in a gap, twice when it goes back, otherwise once."""
    first = wall.replace(tzinfo=zone).astimezone(UTC)
    second = wall.replace(tzinfo=zone, fold=1).astimezone(UTC)
    if first == second:
        return (first,)
    return (first, second) if first < second else ()


@lru_cache(maxsize=16384)
def resolve(wall: datetime, zone: tzinfo) -> datetime:
    """When a fixed time happens: on its first pass, or at the first minute after its gap."""
    if instants := instants_of(wall, zone):
        return instants[0]
    before = wall.replace(tzinfo=zone, fold=1).astimezone(UTC)
    minutes = range(2 * 24 * 60)
    gap_end = bisect_left(minutes, wall, key=lambda n: wall_of(before + n * MINUTE, zone))
    return before + gap_end * MINUTE


@lru_cache(maxsize=4096)
def earliest_wall(moment: datetime, zone: tzinfo) -> datetime:
    """No local time before this one happens after `moment`, though the clocks may soon go back."""
    return min(wall_of(moment, zone), wall_of(moment + DAY, zone) - DAY)


def fixed_times(walls: Iterable[datetime], zone: tzinfo) -> Iterator[Occurrence]:
    return (Occurrence(resolve(wall, zone), wall) for wall in walls)


def real_clock_times(walls: Iterable[datetime], zone: tzinfo) -> Iterator[Occurrence]:
    """Both passes of a repeated hour, in order, and nothing for a gap."""
    second_pass: deque[Occurrence] = deque()
    for wall in walls:
        if instants := instants_of(wall, zone):
            while second_pass and second_pass[0].at < instants[0]:
                yield second_pass.popleft()
            yield Occurrence(instants[0], wall)
            second_pass.extend(Occurrence(at, wall) for at in instants[1:])
    yield from second_pass


def later_than(moment: datetime, occurrences: Iterable[Occurrence]) -> Iterator[Occurrence]:
    """Strictly increasing, so that two times in one gap are one occurrence."""
    for occurrence in occurrences:
        if occurrence.at > moment:
            moment = occurrence.at
            yield occurrence
