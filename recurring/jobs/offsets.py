"""Finds out whether a monitor's pings keep coming a fixed time away from its occurrences. Pure.

A "guess" says at what instant the job really runs for each occurrence. It is tried against the
pings, so one zone can explain both sides of a clock change, where no single offset would.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise, product
from typing import NamedTuple

from recurring.occurrences.grace import EARLIEST_PING
from recurring.schedule import Occurrence, resolve, zone_named
from recurring.schedule.clock_changes import DAY, MINUTE

STEP = 30 * MINUTE
# A ping comes when its job ends. Any more than this would blur one step into the next.
_LONGEST_JOB = 11 * MINUTE
# One much-used zone for each offset from UTC. Of two that fit, the earlier is offered.
_USUAL_ZONES = """
    Europe/Berlin Europe/London Europe/Helsinki America/New_York America/Chicago
    America/Los_Angeles America/Denver Asia/Kolkata Asia/Shanghai Asia/Tokyo Australia/Sydney
    America/Sao_Paulo Europe/Istanbul Asia/Dubai Asia/Karachi Asia/Dhaka Asia/Bangkok
    Australia/Brisbane Pacific/Auckland America/Halifax America/Anchorage Pacific/Honolulu
    Asia/Tehran Asia/Kabul Asia/Yangon Australia/Adelaide Australia/Darwin America/St_Johns
""".split()

Guess = Callable[[Occurrence], datetime]


class Offset(NamedTuple):
    minutes: int
    """How long after its occurrence the latest ping came. Negative if it came before."""
    zone: str | None
    """A time zone in which the schedule would expect the pings as they come, if one is known."""


class Evidence(NamedTuple):
    """A monitor's recent past. A ping's time is that of its `/start`, if it had one."""

    occurrences: Sequence[Occurrence]
    """The latest few, in order, up to a day ahead."""
    silent: Collection[Occurrence]
    counted: Sequence[datetime]
    """The pings that counted for an occurrence."""
    strays: Sequence[datetime]
    """The pings that counted for none, and were not on time for any."""
    now: datetime


def is_on_time(ping: datetime, at: datetime) -> bool:
    return -EARLIEST_PING <= ping - at < _LONGEST_JOB


def is_on_time_for_any(ping: datetime, in_order: Sequence[datetime]) -> bool:
    index = bisect_left(in_order, ping)
    return any(is_on_time(ping, at) for at in in_order[max(index - 1, 0) : index + 1])


def offset_in(evidence: Evidence, owners_zone: str) -> Offset | None:
    """Returns how far off the pings are, if two silent occurrences in a row show that.

    Several offsets can fit a job that runs daily or more often: an hour late is also 23 hours
    early. So none is given while a likelier one only waits for its next ping.
    """
    for zone, guess in _guesses(evidence, owners_zone):
        if minutes := _minutes_off(evidence, guess):
            return Offset(minutes, zone or _usual_zone_for(minutes, evidence))
        if _awaits_a_ping(evidence, guess):
            return None
    return None


def _usual_zone_for(minutes: int, evidence: Evidence) -> str | None:
    """Returns the first of the usual zones that would put the pings this far off, if any does."""
    for zone in _USUAL_ZONES:
        if _minutes_off(evidence, _in_zone(zone)) == minutes:
            return zone
    return None


def _guesses(evidence: Evidence, owners_zone: str) -> Iterator[tuple[str | None, Guess]]:
    """Yields the guesses that are worth trying, likeliest first, each with its zone if it has one.

    A server is most often in UTC or in its owner's zone. After those comes the smallest offset.
    """
    shifts = _shifts(evidence)
    if not shifts:
        return
    for zone in ("UTC", owners_zone):
        yield zone, _in_zone(zone)
    for shift in shifts:
        yield None, _moved_by(shift)
    # A clock change can put a zone's two pings at different offsets.
    for zone in _USUAL_ZONES:
        yield zone, _in_zone(zone)


def _in_zone(name: str) -> Guess:
    zone = zone_named(name)
    return lambda each: resolve(each.wall, zone)


def _moved_by(shift: timedelta) -> Guess:
    return lambda each: each.at + shift


def _shifts(evidence: Evidence) -> list[timedelta]:
    """Returns the whole and half hours between the latest strays and occurrences, least first."""
    found = set()
    # One of the two may have been sent by hand.
    for ping, each in product(sorted(evidence.strays)[-2:], evidence.occurrences):
        shift = round((ping - each.at) / STEP) * STEP
        if abs(shift) < DAY and is_on_time(ping, each.at + shift):
            found.add(shift)
    return sorted(found, key=lambda shift: (abs(shift), -shift))


def _minutes_off(evidence: Evidence, guess: Guess) -> int:
    """Returns the offset of the latest ping if the pings bear the guess out, and otherwise 0."""
    streak = list(_answered_lately(evidence, guess))
    in_a_row = (pair for pair in pairwise(streak) if all(each in evidence.silent for each in pair))
    pair = next(in_a_row, None)
    if pair is None:
        return 0

    guessed = sorted(map(guess, streak))

    def is_explained(ping: datetime) -> bool:
        return is_on_time_for_any(ping, guessed)

    # A job that missed two hours, and then went on as usual, has no strays.
    if sum(map(is_explained, evidence.strays)) < 2:
        return 0
    # Nor is the guess right if the job has since run when the schedule says, and it says not.
    since = min(pair[1].at, guess(pair[1]))
    if not all(is_explained(ping) for ping in evidence.counted if ping >= since):
        return 0
    return (guess(streak[0]) - streak[0].at) // MINUTE


def _awaits_a_ping(evidence: Evidence, guess: Guess) -> bool:
    """Says whether the guess fits so far, and expects a silent occurrence's ping to come yet."""
    streak = list(_answered_lately(evidence, guess))
    if not streak or streak[0] not in evidence.silent:
        return False
    guessed = sorted(map(guess, streak))
    explained = sum(is_on_time_for_any(ping, guessed) for ping in evidence.strays)
    return explained > 1 and any(each.at > streak[0].at for each in evidence.silent)


def _answered_lately(evidence: Evidence, guess: Guess) -> Iterator[Occurrence]:
    """Yields occurrences, latest first, for as long as each had a ping when the guess says."""
    pings = sorted([*evidence.strays, *evidence.counted])
    has_begun = False
    for each in reversed(evidence.occurrences):
        at = guess(each)
        first = bisect_left(pings, at - EARLIEST_PING)
        if first < len(pings) and is_on_time(pings[first], at):
            has_begun = True
            yield each
        elif has_begun or at + _LONGEST_JOB <= evidence.now:
            return
