"""What limits a repeating rule: its start, end, count, season and exceptions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial

from recurring.schedule import words
from recurring.schedule.days import HORIZON
from recurring.schedule.left_out import Slot, Span
from recurring.schedule.month_day import MonthDay, days_in_month, name_days
from recurring.schedule.place import Place
from recurring.schedule.weeks import in_weeks, name_weeks, week_number
from recurring.schedule.words import ALL_WEEK, ALL_YEAR

END_OF_DAY = time(23, 59)
COUNT_LIMIT = 1000
# After this many excluded days in a row, a rule is assumed to have no days left.
_MOST_MISSES = 500

Days = Callable[[date], Iterator[date]]
"""A function that yields a rule's days in order, from the given date on."""


@dataclass(frozen=True)
class Bounds:
    """The limits on a rule.

    They apply to the day that the rule names, after any offset and before any shift to a workday.
    """

    start: datetime | None = None
    until: datetime | None = None
    count: int | None = None
    months: frozenset[int] = ALL_YEAR
    weekdays: frozenset[int] = ALL_WEEK
    except_holidays: bool = False
    except_days: frozenset[MonthDay] = frozenset()
    except_dates: frozenset[date] = frozenset()
    except_spans: frozenset[Span] = frozenset()
    except_slots: frozenset[Slot] = frozenset()
    only_workdays: bool = False
    counted_from: date | None = None
    """The day that a cycle counts from, or an interval with an offset, before that offset."""
    weeks: frozenset[int] | None = None
    """The ISO numbers of the weeks to which the rule is limited, if it is."""
    except_weeks: frozenset[int] = frozenset()

    @property
    def last_day(self) -> date:
        return self.until.date() if self.until else HORIZON

    def allows(self, day: date, place: Place) -> bool:
        """Returns whether the day is in season, and is not left out by any exception."""
        if day.month not in self.months or day.weekday() not in self.weekdays:
            return False
        if day in self.except_dates:
            return False
        if self.weeks and week_number(day) not in self.weeks:
            return False
        if self.except_weeks and week_number(day) in self.except_weeks:
            return False
        if self.except_spans and any(span.has(day) for span in self.except_spans):
            return False
        if self.only_workdays and not place.is_workday(day):
            return False
        if self.except_holidays and place.is_holiday(day):
            return False
        if self.except_days:
            return day not in days_in_month(self.except_days, day.year, day.month, place)
        return True

    def covers(self, wall: datetime) -> bool:
        """Returns whether a local time is between the start and the end, and is not excepted."""
        if self.except_slots and any(slot.has(wall) for slot in self.except_slots):
            return False
        if self.start and wall < self.start:
            return False
        return self.until is None or wall <= self.until

    def days(self, candidates: Days, since: date, place: Place) -> Iterator[date]:
        """Yields the candidates from `since` on that are allowed, up to the end."""
        if self.start:
            since = max(since, self.start.date())
        if self.weeks:
            candidates = partial(in_weeks, self.weeks, candidates)
        last = self.last_day
        misses = 0
        for day in candidates(since):
            if day > last or misses > _MOST_MISSES:
                return
            if self.allows(day, place):
                misses = 0
                yield day
            # Days in a non-yearly excepted span are not misses, because the span will end.
            elif not any(span.has(day) for span in self.except_spans if not span.yearly):
                misses += 1

    def phrases(self) -> list[str]:
        """Returns the canonical text's phrase for each limit, in order."""
        return [
            *self._season_phrases(),
            *self._exception_phrases(),
            *self._extent_phrases(),
        ]

    def _season_phrases(self) -> Iterator[str]:
        if self.weekdays != ALL_WEEK:
            yield f"only on {words.weekday_list(self.weekdays)}"
        if self.only_workdays:
            yield "only on workdays"
        if self.weeks:
            yield f"only in {name_weeks(self.weeks)}"
        if self.months != ALL_YEAR:
            yield words.season(self.months)

    def _exception_phrases(self) -> Iterator[str]:
        if self.except_holidays:
            yield "except on holidays"
        if self.except_weeks:
            yield f"except in {name_weeks(self.except_weeks)}"
        monthly = {day for day in self.except_days if not day.month}
        if monthly:
            yield f"except on {name_days(monthly)} of the month"
        yearly = self.except_days - monthly
        if yearly:
            yield f"except on {name_days(yearly)}"
        if self.except_dates:
            dates = map(date.isoformat, sorted(self.except_dates))
            yield f"except on {words.listing(dates)}"
        for span in sorted(self.except_spans):
            yield span.phrase()
        yield from sorted(slot.phrase() for slot in self.except_slots)

    def _extent_phrases(self) -> Iterator[str]:
        if self.counted_from:
            yield f"counting from {self.counted_from}"
        if self.start:
            yield f"starting {_moment(self.start, implied=time())}"
        if self.until:
            yield f"until {_moment(self.until, implied=END_OF_DAY)}"
        if self.count == 1:
            yield "for 1 time"
        elif self.count:
            yield f"for {self.count} times"


def _moment(wall: datetime, implied: time) -> str:
    if wall.time() == implied:
        return wall.date().isoformat()
    return f"{wall.date()} at {words.clock(wall.time())}"
