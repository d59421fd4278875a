"""The rule of a monitor that counts from its last ping."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from recurring.i18n import durations, pgettext
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import MINUTE, Occurrence
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place

MINUTES_IN = {"week": 7 * 24 * 60, "day": 24 * 60, "hour": 60, "minute": 1}


@dataclass(frozen=True)
class SincePing(Rule):
    """Expects a ping within so many minutes of real time.

    It names no occurrence by itself. `Schedule.in_step_with` gives those of one silence.
    """

    minutes: int

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        return iter(())

    @property
    def span(self) -> words.Amount:
        """Returns the interval as a person says it: a number and a unit."""
        unit = next(unit for unit, size in MINUTES_IN.items() if self.minutes % size == 0)
        return self.minutes // MINUTES_IN[unit], unit

    def phrase(self) -> str:
        return f"at least {words.every(*self.span)}"

    def describe(self, place: Place) -> str:
        often = durations.every(*self.span)
        return pgettext("schedule", "at least {every}, counted from the last ping", every=often)

    @property
    def ping_interval(self) -> timedelta:
        return self.minutes * MINUTE

    @property
    def keeps_instant(self) -> bool:
        return True
