"""A schedule, and the occurrences that it names."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import islice, takewhile

from recurring.i18n import _
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import MINUTE, Occurrence, later_than, resolve
from recurring.schedule.days import EARLIEST, later_by
from recurring.schedule.describing import units
from recurring.schedule.describing.limits import limits
from recurring.schedule.kinds.after_completion import AfterCompletion
from recurring.schedule.kinds.after_task import AfterTask, Undated
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.kinds.once import Once
from recurring.schedule.kinds.quota import Quota
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place, zone_named

# The smallest step of time. "Later than `moment - JUST`" includes `moment` itself.
JUST = timedelta(microseconds=1)
_BEGINNING = datetime.combine(EARLIEST, time(), UTC) - timedelta(days=30)


@dataclass(frozen=True)
class Schedule:
    """A rule with its limits."""

    rule: Rule
    bounds: Bounds = Bounds()  # noqa: RUF009
    zone: str | None = None
    """A zone that the text names, as in "at 9am UTC". It overrides the place's."""
    range: words.Amount | None = None
    """For a range of days, how many days or workdays after its first day the last one is.

    A task keeps this as its `due_within`, and stores the schedule without it.
    """

    @cached_property
    def text(self) -> str:
        """Returns the canonical text, which reads back as this schedule at any time and place."""
        text = self.rule.text(self.bounds)
        if self.range:
            text += f" due within {self.due_within}"
        if self.zone:
            text += f" in {self.zone} time"
        return text

    @property
    def due_within(self) -> str | None:
        """Returns the length of its range of days, as a task stores it, or None if it has none."""
        return words.plural(*self.range) if self.range else None

    @property
    def cron(self) -> list[str]:
        return self.rule.cron(self.bounds)

    @property
    def is_once(self) -> bool:
        return isinstance(self.rule, Once)

    @cached_property
    def waits_for_done(self) -> bool:
        return isinstance(self.rule, AfterCompletion)

    @cached_property
    def is_flexible(self) -> bool:
        return self.rule.is_flexible

    @property
    def is_undated(self) -> bool:
        """Returns whether it has no dates of its own: it follows a task, or is run on request."""
        return isinstance(self.rule, Undated)

    @property
    def counts_from_ping(self) -> bool:
        return self.rule.ping_interval is not None

    def in_step_with(self, first: datetime) -> "Schedule":
        """Returns a schedule that names the occurrences from `first`, which is one of them, on.

        That is this one, unless it counts from the last ping. It then has one for each interval
        that passes with no ping.
        """
        interval = self.rule.ping_interval
        if interval is None:
            return self
        return Schedule(Elapsed(interval // MINUTE, first))

    @property
    def leader_id(self) -> int | None:
        """Returns the id of the task that it follows, once that has been looked up."""
        if isinstance(self.rule, AfterTask) and isinstance(self.rule.leader, int):
            return self.rule.leader
        return None

    @property
    def is_quota(self) -> bool:
        """Returns whether it counts visits by period, as "3 times a week" does."""
        return isinstance(self.rule, Quota)

    @property
    def moves_for_holidays(self) -> bool:
        """Returns whether a holiday moves an occurrence, rather than removing or ignoring it."""
        rule = self.rule
        if not isinstance(rule, CalendarRule):
            return False
        if rule.shift or rule.names_workdays:
            return True
        return rule.offset is not None and rule.offset[1] == "workday"

    @property
    def is_beyond_icalendar(self) -> bool:
        """Returns whether the schedule has something that no RRULE can say."""
        if self.bounds.except_spans or self.bounds.except_slots:
            return True
        rule = self.rule
        if isinstance(rule, CalendarRule):
            return rule.offset is not None or any(day.kind == "feast" for day in rule.month_days)
        if isinstance(rule, Cron):
            return any(line.moving_days for line in rule.lines)
        return False

    @cached_property
    def rhythm(self) -> "Schedule":
        """Returns the schedule with its phase, but with no end, season or exceptions."""
        bounds = Bounds(
            start=self.bounds.start,
            counted_from=self.bounds.counted_from,
            weekdays=self.bounds.weekdays,
            only_workdays=self.bounds.only_workdays,
            weeks=self.bounds.weeks,
        )
        return Schedule(self.rule.unbroken(), bounds, self.zone)

    def where(self, place: Place) -> Place:
        """Returns `place`, in the schedule's own zone if its text names one."""
        if self.zone:
            return place._replace(zone=zone_named(self.zone))
        return place

    def summary(self, place: Place) -> str:
        """Returns the schedule in words for a person to read."""
        return words.sentence_case(self.mid_sentence(place))

    def mid_sentence(self, place: Place) -> str:
        """Returns the summary with a first capital only if its first word always has one."""
        parts = [self.rule.describe(self.where(place)), *limits(self.bounds)]
        if self.range:
            parts.append(units.due_within(*self.range))
        summary = ", ".join(parts)
        if self.zone:
            return in_zone(summary, self.zone)
        return summary

    def after(self, moment: datetime, place: Place) -> Iterator[Occurrence]:
        """Yields the occurrences that are later than `moment`, in order."""
        place = self.where(place)
        found = later_than(moment, self.rule.occurrences(moment, place, self.bounds))
        if not self.bounds.count:
            return found
        last = _last_counted(self, place)
        if last is None:
            return iter(())
        return takewhile(lambda each: each.at <= last.at, found)

    def all(self, place: Place) -> Iterator[Occurrence]:
        """Yields every occurrence, from the very first."""
        return self.after(_BEGINNING, place)

    def upcoming(self, now: datetime, place: Place, today_too: bool = True) -> Iterator[Occurrence]:
        """Yields the occurrences that a task saved at `now` would have."""
        if isinstance(self.rule, AfterCompletion):
            first = self.rule.first(now, self.where(place), self.bounds)
            if first is None:
                return iter(())
            return iter([first])
        return self.after(self.still_to_come(now, place, today_too), place)

    def still_to_come(self, now: datetime, place: Place, today_too: bool) -> datetime:
        """Returns the instant after which occurrences are not yet past.

        With `today_too`, a whole-day occurrence is not past until its day is over, nor a range
        of days until its last is.
        """
        place = self.where(place)
        if today_too and self.range:
            count, unit = self.range
            began = later_by(place.day_of(now), -count, unit, place)
            return start_of(began, place) - JUST
        if today_too and self.rule.whole_day:
            return start_of(place.day_of(now), place) - JUST
        return now

    def after_done(self, done: datetime, place: Place) -> Occurrence | None:
        """Returns the next occurrence of an after-done schedule, whose last was done at `done`."""
        assert isinstance(self.rule, AfterCompletion)
        return self.rule.following(done, self.where(place), self.bounds)


def in_zone(summary: str, zone: str) -> str:
    """Returns a schedule's summary with the zone that its times are in."""
    # Translators: {zone} is a name such as Europe/Berlin or UTC.
    return _("{schedule} ({zone} time)", schedule=summary, zone=zone)


def start_of(day: date, place: Place) -> datetime:
    """Returns the instant at which a local day begins."""
    return resolve(datetime.combine(day, time()), place.zone)


@lru_cache(maxsize=16384)
def _last_counted(schedule: Schedule, place: Place) -> Occurrence | None:
    """Returns the last occurrence that the schedule's count allows, or None if it has none."""
    series = later_than(_BEGINNING, schedule.rule.occurrences(_BEGINNING, place, schedule.bounds))
    counted = list(islice(series, schedule.bounds.count))
    return counted[-1] if counted else None
