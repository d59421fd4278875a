"""When a task's occurrences are, and whose, worked out with none of the product's code."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from benchmarks.chaos.timeline import MINUTE

# As the manual has it.
_NAGS = 10


class Person(NamedTuple):
    name: str
    zone: ZoneInfo
    token: str | None
    """None for a member with no login."""


class Home(NamedTuple):
    """A shared list. The first of its people owns it, and the second is away for a day."""

    id: int
    people: list[Person]
    member_ids: dict[str, int]
    away_on: date

    @property
    def accounts(self):
        return [each for each in self.people if each.token]

    def is_away(self, person, day):
        return person == self.people[1] and day == self.away_on

    def told(self, assignee):
        return [assignee] if assignee in self.accounts else self.accounts


class Every(NamedTuple):
    """Every `step` minutes after `start`, by the local clock or by elapsed time."""

    step: int
    elapsed: bool
    zone: ZoneInfo
    start: datetime

    @property
    def schedule(self):
        start = f"starting {self.start:%Y-%m-%dT%H:%M}Z"
        return f"every {self.step} minutes {start}" if self.elapsed else f"*/{self.step} * * * *"

    def until(self, end):
        return _instants(self, end)

    def in_words(self, at):
        """As `$date $time` gives it."""
        return at.astimezone(self.zone).isoformat(" ", "minutes")[:16]


class Chore(NamedTuple):
    """A task that adds to-dos. Their titles name it and their time, so no two are alike."""

    id: int
    name: str
    every: Every
    owner: Person
    home: Home | None = None
    turns: tuple[Person, ...] = ()
    turn_by: str = "each"
    nag_every: int | None = None

    def until(self, end):
        """Each occurrence's instant, title and assignee."""
        place, week = 0, None
        for at in self.every.until(end):
            local = at.astimezone(self.every.zone)
            if self.turn_by == "week":
                this_week = local.isocalendar().week
                place, week = place + (week not in (None, this_week)), this_week
            assignee, its_place = self._first_at_home(place, local.date())
            if assignee and self.turn_by == "each":
                place = its_place + 1
            yield at, f"{self.name} {self.every.in_words(at)}", assignee

    def told(self, assignee):
        return self.home.told(assignee) if self.home else [self.owner]

    def _first_at_home(self, start, day):
        for place in range(start, start + len(self.turns)):
            if not self.home.is_away(person := self.turns[place % len(self.turns)], day):
                return person, place
        return None, start


class Habit(NamedTuple):
    """A task whose to-dos all have one title, so that each lapses when the next is due."""

    id: int
    every: Every
    owner: Person
    points: Decimal = Decimal(0)
    follower: int | None = None
    """The id of a task that adds a to-do for each of these that is done."""


class Flat(NamedTuple):
    """A shared list whose three accounts use what release 0.2.0 lacked."""

    home: Home
    nagged: Person
    listener: Person
    """Their webhook asks for every event."""
    untold: Person
    """They have no channel, so their tasks can be many."""


class Chain(NamedTuple):
    """An automation that fails and is retried, and what comes after it."""

    id: int
    owner: Person
    path: str
    retries: int
    followers: dict[str, int]
    """By the status of the run that sets it off, the id of a task that adds a to-do."""
    next_path: str
    """Called by an automation that follows its successes."""


class Monitor(NamedTuple):
    id: int
    every: Every
    owner: Person
    grace: timedelta
    path: str


def reminder_times(first, nag_every):
    """A reminder, and the nags after it."""
    if nag_every is None:
        return [first]
    return [first + number * nag_every * MINUTE for number in range(_NAGS + 1)]


@cache
def _instants(every, end):
    first = every.start.replace(second=0)
    minutes = ((n, first + n * MINUTE) for n in range(1, (end - first) // MINUTE + 1))
    return [
        at
        for number, at in minutes
        if (number if every.elapsed else at.astimezone(every.zone).minute) % every.step == 0
    ]
