"""A schedule, and the occurrences that it names."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import islice, takewhile

from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import Occurrence, later_than, resolve
from recurring.schedule.days import EARLIEST
from recurring.schedule.kinds.after_done import AfterDone
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.once import Once
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place, zone_named

JUST = timedelta(microseconds=1)
_BEGINNING = datetime.combine(EARLIEST, time(), UTC) - timedelta(days=30)


@dataclass(frozen=True)
class Schedule:
    rule: Rule
    bounds: Bounds = Bounds()  # noqa: RUF009
    zone: str | None = None
    """A zone that the text names, as in "at 9am UTC". It overrides the place's."""

    @cached_property
    def text(self) -> str:
        """The canonical text, which reads back as this schedule at any time and place."""
        return self.rule.text(self.bounds) + (f" in {self.zone} time" if self.zone else "")

    @property
    def cron(self) -> list[str]:
        return self.rule.cron(self.bounds)

    @property
    def is_once(self) -> bool:
        return isinstance(self.rule, Once)

    @property
    def waits_for_done(self) -> bool:
        return isinstance(self.rule, AfterDone)

    @property
    def moves_for_holidays(self) -> bool:
        """A holiday moves an occurrence, where in other schedules it would remove one."""
        rule = self.rule
        return isinstance(rule, Calendar) and (
            rule.shift != 0 or (rule.offset or (0, ""))[1] == "workday" or rule.names_workdays
        )

    @property
    def is_beyond_icalendar(self) -> bool:
        """It has something that no RRULE can say."""
        rule, bounds = self.rule, self.bounds
        if isinstance(rule, Calendar) and (
            rule.offset or any(d.kind == "feast" for d in rule.month_days)
        ):
            return True
        moves = isinstance(rule, Cron) and any(line.moving_days for line in rule.lines)
        return moves or bool(bounds.except_spans or bounds.except_slots)

    @cached_property
    def rhythm(self) -> "Schedule":
        """This schedule with its phase, but without its end, its season and its exceptions."""
        bounds = Bounds(
            start=self.bounds.start,
            counted_from=self.bounds.counted_from,
            weekdays=self.bounds.weekdays,
            only_workdays=self.bounds.only_workdays,
        )
        return Schedule(self.rule.in_every_month(), bounds, self.zone)

    def where(self, place: Place) -> Place:
        return place._replace(zone=zone_named(self.zone)) if self.zone else place

    def summary(self, place: Place) -> str:
        parts = [self.rule.describe(self.where(place)), *self.bounds.phrases(words.long_date)]
        return words.sentence_case(", ".join(parts)) + (f" ({self.zone} time)" if self.zone else "")

    def after(self, moment: datetime, place: Place) -> Iterator[Occurrence]:
        place = self.where(place)
        found = later_than(moment, self.rule.occurrences(moment, place, self.bounds))
        if not self.bounds.count:
            return found
        last = _last_counted(self, place)
        return takewhile(lambda each: each.at <= last.at, found) if last else iter(())

    def all(self, place: Place) -> Iterator[Occurrence]:
        return self.after(_BEGINNING, place)

    def upcoming(self, now: datetime, place: Place, today_too: bool = True) -> Iterator[Occurrence]:
        """What a task saved at `now` would do."""
        if isinstance(self.rule, AfterDone):
            return filter(None, [self.rule.first(now, self.where(place), self.bounds)])
        return self.after(self.still_to_come(now, place, today_too), place)

    def still_to_come(self, now: datetime, place: Place, today_too: bool) -> datetime:
        """Occurrences later than this are not past. A whole day is not past until it is over."""
        place = self.where(place)
        if today_too and self.rule.whole_day:
            return start_of(place.day_of(now), place) - JUST
        return now

    def after_done(self, done: datetime, place: Place) -> Occurrence | None:
        assert isinstance(self.rule, AfterDone)
        return self.rule.following(done, self.where(place), self.bounds)


def start_of(day: date, place: Place) -> datetime:
    return resolve(datetime.combine(day, time()), place.zone)


@lru_cache(maxsize=16384)
def _last_counted(schedule: Schedule, place: Place) -> Occurrence | None:
    series = later_than(_BEGINNING, schedule.rule.occurrences(_BEGINNING, place, schedule.bounds))
    return next(iter(deque(islice(series, schedule.bounds.count), maxlen=1)), None)
