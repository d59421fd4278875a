"""What the rules have in common whose next occurrence depends on when to-dos were done."""

from abc import abstractmethod
from collections.abc import Iterator
from datetime import date, datetime, time

from recurring.schedule.bounds import Bounds, Days
from recurring.schedule.clock_changes import Occurrence, resolve
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place


class AfterCompletion(Rule):
    """A rule that names only its first occurrence in advance. Each later one follows a to-do."""

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        return iter(())

    @abstractmethod
    def first(self, not_before: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        """Returns the first occurrence: at the start or, if that has passed, at once."""

    @abstractmethod
    def following(self, done: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        """Returns the occurrence after one that was done at `done`, or None past the end."""


def on_first_allowed(
    days: Days, earliest: date, at: time | None, place: Place, bounds: Bounds
) -> Occurrence | None:
    """Returns the occurrence on the first of `days`, from `earliest` on, that the bounds allow."""
    for day in bounds.days(days, earliest, place):
        wall = datetime.combine(day, at or time())
        if bounds.covers(wall):
            return Occurrence(resolve(wall, place.zone), wall)
    return None
