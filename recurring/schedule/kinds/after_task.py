"""The rules that have no dates of their own: after another task, and only when asked.

A "follower" is a task that comes after another, which is its "leader".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, time

from recurring.i18n import durations, pgettext
from recurring.i18n.messages import quoted
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, Occurrence, resolve, wall_of
from recurring.schedule.days import later_by
from recurring.schedule.describing import times
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place

IS_DONE = "is done"
SUCCEEDS = "succeeds"
FAILS = "fails"
MOST_AFTER_RUNS = 100
"""The most to-dos in a day from a task that follows an automation or a monitor."""
UNNAMED = "something else"
"""Stands in a schedule's text for a leader whose title the reader may not see."""


@dataclass(frozen=True)
class Undated(Rule):
    """A rule that names no occurrence. Its task waits to be set off, and never finishes."""

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        return iter(())


@dataclass(frozen=True)
class OnRequest(Undated):
    """Comes only when a person or a program runs it."""

    def phrase(self) -> str:
        return "only when I run it"

    def describe(self, place: Place) -> str:
        return pgettext("schedule", "only when I need it")

    @property
    def whole_day(self) -> bool:
        return True


@dataclass(frozen=True)
class AfterTask(Undated):
    """Comes once for each time that its leader's to-do is done, or its run succeeds or fails."""

    leader: int | str
    """The leader's id or, until that has been looked up, its name as it was typed."""
    outcome: str = IS_DONE
    interval: int = 0
    unit: str = "minute"
    at: time | None = None
    """A time of day. With no interval, it is the next such time."""
    title: str | None = field(default=None, compare=False)
    """The leader's present title, for descriptions. It is not stored."""

    def following(self, ended: Occurrence, place: Place) -> Occurrence:
        """Returns the occurrence that comes of the leader's ending at that time."""
        if self.keeps_instant:
            at = ended.at.astimezone(UTC).replace(second=0, microsecond=0) + self.interval * MINUTE
            return Occurrence(at, wall_of(at, place.zone))
        day = ended.wall.date()
        if self.interval:
            day = later_by(day, self.interval, self.unit, place)
        elif self.at is not None and self.at < ended.wall.time().replace(second=0, microsecond=0):
            day += DAY
        wall = datetime.combine(day, self.at or time())
        return Occurrence(resolve(wall, place.zone), wall)

    @property
    def span(self) -> words.Amount:
        """Returns the interval as a person says it: a number and a unit."""
        if self.interval and self.unit == "minute":
            return words.span_of_minutes(self.interval)
        return self.interval, self.unit

    @property
    def is_at_once(self) -> bool:
        return not self.interval and self.at is None

    def phrase(self) -> str:
        if isinstance(self.leader, int):
            return self.naming(f"task {self.leader}")
        return self.naming(f'"{self.leader}"')

    def describe(self, place: Place) -> str:
        title = self.title or self.leader
        if isinstance(title, str):
            leader = quoted(title)
        else:
            # Translators: This stands for a title that the reader may not see.
            leader = pgettext("schedule", "something else")
        after = _describe_outcome(leader, self.outcome)
        if self.interval:
            # Translators: As in "3 days after “Wash” is done".
            after = pgettext(
                "follower", "{wait} {after}", wait=durations.amount(*self.span), after=after
            )
        if self.at is None:
            return after
        # Translators: As in "after “Wash” is done at 09:00". The time is the follower's.
        return pgettext("follower", "{after} {at}", after=after, at=times.at(self.at).words)

    def naming(self, leader: str) -> str:
        """Returns the rule's canonical text, with these words for its leader."""
        text = f"after {leader} {self.outcome}"
        if self.interval:
            text = f"{words.plural(*self.span)} {text}"
        if self.at is not None:
            text += f" at {words.clock(self.at)}"
        return text

    @property
    def whole_day(self) -> bool:
        return self.at is None and not self.keeps_instant

    @property
    def keeps_instant(self) -> bool:
        if self.is_at_once:
            # What follows a to-do at once is due that day, or it would be overdue as it appears.
            return self.outcome != IS_DONE
        return self.at is None and self.unit == "minute"


def _describe_outcome(leader: str, outcome: str) -> str:
    if outcome == SUCCEEDS:
        return pgettext("follower", "after {leader} succeeds", leader=leader)
    if outcome == FAILS:
        return pgettext("follower", "after {leader} fails", leader=leader)
    return pgettext("follower", "after {leader} is done", leader=leader)
