"""What the users asked for, and what they were told. A to-do is known by its title."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from benchmarks.chaos.expected import Person


class Timed(NamedTuple):
    """A to-do with a time, which one of the family added."""

    at: datetime
    told: list[Person]
    is_in_time: bool
    """It was acknowledged before the clock had ever reached its time."""


@dataclass
class Ledger:
    # Asked for, whatever came of it.
    deleting: set[str] = field(default_factory=set)
    ticking: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By whom."""

    # Acknowledged. Additions and ticks are by road: "api" or "caldav".
    added: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    ticked: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    ticked_early: set[str] = field(default_factory=set)
    credited: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Who the answers said had closed it."""
    timed: dict[str, Timed] = field(default_factory=dict)
    given: dict[str, Person] = field(default_factory=dict)
    pings: dict[int, list[tuple[str, bool]]] = field(default_factory=lambda: defaultdict(list))
    """Each monitor's, in order: the body, and whether it told of a success."""
