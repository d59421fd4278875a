"""What the users asked for, and what they were told. A to-do is known by its title."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from benchmarks.chaos.expected import Habit, Person


class Timed(NamedTuple):
    """A to-do with a time, which one of the family added."""

    at: datetime
    told: list[Person]
    is_in_time: bool
    """It was acknowledged before the clock had ever reached its time."""


class Nagging(NamedTuple):
    """A to-do with a time, which was then snoozed or ticked."""

    due: datetime
    nag_every: int | None
    changed_by: datetime
    """The furthest that the clock had come when that was acknowledged."""
    snoozed_until: datetime | None


class QueuedTick(NamedTuple):
    """What a device did with no signal, and sent later."""

    habit: Habit | None
    about: datetime | str
    """The habit's occurrence, or else the title of a line that the device had added."""
    done_by: Person
    acted_at: datetime | None
    """None if the clock went back meanwhile, so that the site need not believe it."""
    had_lapsed: bool = False
    """The next occurrence was due before the tick was sent."""
    is_undone: bool = False


@dataclass
class Ledger:
    # Asked for, whatever came of it.
    deleting: set[str] = field(default_factory=set)
    ticking: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By whom."""
    picked: set[tuple[int, datetime]] = field(default_factory=set)
    """The occurrences of habits that a device has chosen to tick."""
    queued_keys: list[str] = field(default_factory=list)
    """Of each copy of each queued action."""

    # Acknowledged. Additions and ticks are by road: "api", "caldav" or "queue".
    added: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    ticked: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    ticked_early: set[str] = field(default_factory=set)
    credited: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Who the answers said had closed it."""
    timed: dict[str, Timed] = field(default_factory=dict)
    given: dict[str, Person] = field(default_factory=dict)
    pings: dict[int, list[tuple[str, bool]]] = field(default_factory=lambda: defaultdict(list))
    """Each monitor's, in order: the body, and whether it told of a success."""
    nagging: dict[str, Nagging] = field(default_factory=dict)
    kept: set[int] = field(default_factory=set)
    """The ids of habits' to-dos that were snoozed before they could lapse."""
    queued_ticks: list[QueuedTick] = field(default_factory=list)
    queued_refusals: list[str] = field(default_factory=list)
    payouts: list[tuple[Person, Decimal]] = field(default_factory=list)
    balances: dict[str, float] = field(default_factory=dict)
    """What the API said at the end, by the name of each member of the flat."""
