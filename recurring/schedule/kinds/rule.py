"""What every kind of rule can do."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta

from recurring.schedule.bounds import Bounds, Days
from recurring.schedule.clock_changes import Occurrence, earliest_wall
from recurring.schedule.place import Place
from recurring.schedule.shifts import shifted

MIDNIGHT = (time(),)
INTERVAL_LIMIT = 999
# No run of holidays and weekends moves a day further than this.
LONGEST_SHIFT = timedelta(days=21)


class Rule(ABC):
    """The part of a schedule that says how it repeats. Its limits are in `Bounds`."""

    @abstractmethod
    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        """Yields the occurrences in order, including every one that is later than `moment`.

        It may begin with a few earlier ones, and it ignores `bounds.count`. `Schedule.after`
        filters for both.
        """

    @abstractmethod
    def describe(self, place: Place) -> str:
        """Returns the rule in words for a person to read."""

    @abstractmethod
    def phrase(self) -> str:
        """Returns the rule's part of the canonical text."""

    def text(self, bounds: Bounds) -> str:
        """Returns the canonical text of the rule with its bounds."""
        return " ".join([self.phrase(), *bounds.phrases()])

    def cron(self, bounds: Bounds) -> list[str]:
        """Returns the cron lines that say the whole schedule, or none if cron cannot."""
        return []

    def unbroken(self) -> "Rule":
        """Returns the rule without the breaks that are built into it, such as a season."""
        return self

    @property
    def whole_day(self) -> bool:
        """Returns whether its occurrences are dates, with no time of day."""
        return False

    @property
    def repeats_by_days(self) -> bool:
        """Returns whether it repeats by minutes, hours, days or days of the week."""
        return False

    @property
    def is_flexible(self) -> bool:
        """Returns whether its to-dos can be done on any of several days, and are never overdue."""
        return False

    @property
    def has_window(self) -> bool:
        """Returns whether it is a flexible chore's, whose count starts again when it is done."""
        return False

    @property
    def ping_interval(self) -> timedelta | None:
        """Returns how long a monitor may go without a ping, if it counts from the last."""
        return None

    @property
    def keeps_instant(self) -> bool:
        """Returns whether its occurrences are instants, which no change of zone moves."""
        return False

    @property
    def follows_real_clock(self) -> bool:
        """Returns whether clock changes repeat and skip its times, as in cron with a `*`."""
        return False


def walls(
    days: Days,
    times: Sequence[time],
    moment: datetime,
    place: Place,
    bounds: Bounds,
    shift: int = 0,
) -> Iterator[datetime]:
    """Yields each of `times` on each of `days` that the bounds allow, from about `moment` on.

    A `shift` moves a day for holidays or the weekend.
    """
    earliest = earliest_wall(moment, place.zone)
    first_day = earliest.date()
    since = first_day
    if shift > 0:
        # A day that is already past may be shifted to one that is still to come.
        since -= LONGEST_SHIFT
    for named in bounds.days(days, since, place):
        day = shifted(named, shift, place)
        if day < first_day:
            continue
        passed = 0
        if day == first_day:
            passed = bisect_left(times, earliest.time())
        for each in times[passed:]:
            if bounds.covers(datetime.combine(named, each)):
                yield datetime.combine(day, each)
