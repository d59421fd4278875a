"""What every kind of rule can do."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta

from recurring.schedule.bounds import Bounds, Days
from recurring.schedule.clock_changes import Occurrence, earliest_wall
from recurring.schedule.days import nearest_workday
from recurring.schedule.place import Place

MIDNIGHT = (time(),)
INTERVAL_LIMIT = 999
# No run of holidays and weekends moves a day further than this.
LONGEST_SHIFT = timedelta(days=21)


class Rule(ABC):
    @abstractmethod
    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        """In order, starting no later than the first after `moment`. The count is not applied."""

    @abstractmethod
    def describe(self, place: Place) -> str: ...

    @abstractmethod
    def phrase(self) -> str:
        """The rule's part of the canonical text."""

    def text(self, bounds: Bounds) -> str:
        return " ".join([self.phrase(), *bounds.phrases(date.isoformat)])

    def cron(self, bounds: Bounds) -> list[str]:
        """The lines that say the whole schedule, if cron can."""
        return []

    def in_every_month(self) -> "Rule":
        """Returns the rule without the season that it names itself, if its kind can name one."""
        return self

    @property
    def whole_day(self) -> bool:
        return False

    @property
    def keeps_instant(self) -> bool:
        """It counts elapsed time, which no change of zone moves."""
        return False

    @property
    def follows_real_clock(self) -> bool:
        """It comes whenever the clock shows its minutes, as cron with a * does."""
        return False


def walls(
    days: Days,
    times: Sequence[time],
    moment: datetime,
    place: Place,
    bounds: Bounds,
    shift: int = 0,
) -> Iterator[datetime]:
    """Each of `times` on each of `days`, from about `moment`. `shift` moves days to workdays."""
    earliest = earliest_wall(moment, place.zone)
    since = earliest.date() - LONGEST_SHIFT if shift > 0 else earliest.date()
    for named in bounds.days(days, since, place):
        day = nearest_workday(named, shift, place)
        if day >= earliest.date():
            passed = bisect_left(times, earliest.time()) if day == earliest.date() else 0
            for each in times[passed:]:
                if bounds.covers(datetime.combine(named, each)):
                    yield datetime.combine(day, each)
