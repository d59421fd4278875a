"""What limits a repeating rule: its start, end, count, season and exceptions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time

from recurring.schedule import words
from recurring.schedule.days import HORIZON
from recurring.schedule.left_out import Slot, Span
from recurring.schedule.month_day import MonthDay, days_in_month, name_days
from recurring.schedule.place import Place
from recurring.schedule.words import ALL_WEEK, ALL_YEAR

END_OF_DAY = time(23, 59)
COUNT_LIMIT = 1000
# A rule whose days are turned down this many times in a row is taken to have none left.
PATIENCE = 500

Days = Callable[[date], Iterator[date]]
"""Gives a rule's days from a date on."""


@dataclass(frozen=True)
class Bounds:
    """These judge the day that a rule names, after any offset and before any shift."""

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
    """The start of the days that an offset moves. It holds the phase, wherever they are moved."""

    @property
    def last_day(self) -> date:
        return self.until.date() if self.until else HORIZON

    def allows(self, day: date, place: Place) -> bool:
        return (
            day.month in self.months
            and day.weekday() in self.weekdays
            and day not in self.except_dates
            and not (self.except_spans and any(each.has(day) for each in self.except_spans))
            and not (self.only_workdays and not place.is_workday(day))
            and not (self.except_holidays and place.is_holiday(day))
            and not (
                self.except_days
                and day in days_in_month(self.except_days, day.year, day.month, place)
            )
        )

    def covers(self, wall: datetime) -> bool:
        if self.except_slots and any(each.has(wall) for each in self.except_slots):
            return False
        return (self.start or wall) <= wall <= (self.until or wall)

    def days(self, candidates: Days, since: date, place: Place) -> Iterator[date]:
        last, misses = self.last_day, 0
        for day in candidates(max(since, self.start.date()) if self.start else since):
            if day > last or misses > PATIENCE:
                return
            if self.allows(day, place):
                misses = 0
                yield day
            elif not any(each.has(day) for each in self.except_spans if not each.yearly):
                misses += 1

    def phrases(self, write_date: Callable[[date], str]) -> list[str]:
        def edge(word: str, wall: datetime | None, implied: time) -> str:
            hour = f" at {wall:%H:%M}" if wall and wall.time() != implied else ""
            return f"{word} {write_date(wall.date())}{hour}" if wall else ""

        dates = map(write_date, sorted(self.except_dates))
        season = words.season(self.months)
        monthly = {day for day in self.except_days if not day.month}
        yearly = self.except_days - monthly
        found = [
            f"only on {words.weekday_list(self.weekdays)}" if self.weekdays != ALL_WEEK else "",
            "only on workdays" if self.only_workdays else "",
            f"only {season}" if season.startswith("in") else season,
            "except on holidays" if self.except_holidays else "",
            f"except on {name_days(monthly)} of the month" if monthly else "",
            f"except on {name_days(yearly)}" if yearly else "",
            f"except on {words.listing(dates)}" if self.except_dates else "",
            *(each.phrase(write_date) for each in sorted(self.except_spans)),
            *sorted(each.phrase(write_date) for each in self.except_slots),
            f"counting from {write_date(self.counted_from)}" if self.counted_from else "",
            edge("starting", self.start, time()),
            edge("until", self.until, END_OF_DAY),
            f"for {self.count} {'time' if self.count == 1 else 'times'}" if self.count else "",
        ]
        return [phrase for phrase in found if phrase]
