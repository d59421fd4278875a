"""Counts a quota's visits in each period, against the number that the period asks for.

A "quota" is a task for so many times a week or a month. A "visit" is a day on which one of its
to-dos was ticked. Visits are always counted afresh from the to-dos, so no change can miscount them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.schedule import stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import each_day
from recurring.schedule.kinds.quota import Period, Quota
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.model import Id
from recurring.tasks.pauses import Pause
from recurring.tasks.roster import is_day_off
from recurring.tasks.task import OfTask, Task
from recurring.todos.todo import GONE_AT, Todo

# After a long outage, only the period that it interrupted and those of this last stretch are kept.
_CAUGHT_UP_FOR = timedelta(days=366)
# A period that holds a day began no longer than this before it, in any zone.
LONGEST_PERIOD = timedelta(days=33)
# Someone's pattern can leave no day at all, so the search for one has to end.
_MOST_DAYS_AWAY = 5 * 366


class EndedPeriod(OfTask):
    """A quota's period that is over.

    Its count is stored, because the schedule and the vacations that decided it can change.
    """

    __tablename__ = "ended_periods"
    __table_args__ = (sa.UniqueConstraint("task_id", "last_day"),)

    id: Mapped[Id]
    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"))
    first_day: Mapped[date]
    last_day: Mapped[date]
    wanted: Mapped[int]


class Count(NamedTuple):
    """The visits in one period."""

    first: date
    last: date
    done: int
    wanted: int

    @property
    def owed(self) -> int:
        return max(self.wanted - self.done, 0)


@dataclass
class Tally:
    """What is known of one quota. Its methods run no query."""

    task: Task
    calendar: Calendar
    now: datetime
    visits: set[date] = field(default_factory=set)
    passed_over: set[date] = field(default_factory=set)
    """The days on which a to-do was skipped or deleted, which means "not today"."""
    used: set[datetime] = field(default_factory=set)
    """The local times of the occurrences whose to-dos are closed."""
    ended: list[Count] = field(default_factory=list)
    """The stored periods, oldest first."""
    reopened_ids: list[int] = field(default_factory=list)
    """The stored periods that turn out not to be over, and so are left out of `ended`."""
    days_off: list[DaysAway] = field(default_factory=list)
    """Its pauses."""

    def __post_init__(self) -> None:
        task = self.task
        schedule = stored(task.schedule)
        assert isinstance(schedule.rule, Quota)
        self.rule = schedule.rule
        self.bounds = schedule.bounds
        self.place = schedule.where(self.calendar.place(task.zone))
        self.today = self.place.day_of(self.now)
        self.first_day = self.place.day_of(task.created_at)
        if self.bounds.start:
            self.first_day = max(self.first_day, self.bounds.start.date())
        if task.is_halted and task.halted_at:
            self.add_pause(self.place.day_of(task.halted_at), task.paused_until or self.today)

    def add_pause(self, began: date, resumed: date) -> None:
        self.days_off.append(DaysAway(began, resumed - DAY))

    def has_ended(self, first: date, last: date) -> bool:
        """Says whether a stored period is over.

        It need not be, after a move west, a wrong clock, or a change to longer or later periods.
        """
        return max(last, self._period_of(first).last) < self.today

    def _period_of(self, day: date) -> Period:
        """Returns the week or month that holds a day. The schedule's end cuts one in two."""
        first, last = self.rule.period_of(day, self.place)
        end = self.bounds.last_day
        if day <= end:
            return Period(first, min(last, end))
        return Period(max(first, end + DAY), last)

    def counted(self, period: Period, wanted: int) -> Count:
        done = sum(day in self.visits for day in period.days())
        return Count(period.first, period.last, done, wanted)

    def count_on(self, day: date) -> Count:
        """Returns the count of the period that holds a day, which is later than the stored ones."""
        whole = self.rule.period_of(day, self.place)
        period = self._period_of(day)
        # After a change of periods, the days that were counted already are not counted again.
        if self.ended and self.ended[-1].last >= period.first:
            period = Period(self.ended[-1].last + DAY, period.last)
        # A first period begins with the task, unless a visit has been dated before that.
        began = min([self.first_day, *(each for each in self.visits if each >= period.first)])
        if period.first < began <= period.last:
            period = Period(began, period.last)
        usual_days = sum(map(self._is_usual, whole.days()))
        days_left = sum(map(self.is_available, period.days()))
        return self.counted(period, self.rule.lowered(days_left, usual_days))

    def is_available(self, day: date) -> bool:
        """Says whether the day is one on which a visit could be asked for."""
        if not self.first_day <= day <= self.bounds.last_day:
            return False
        return self.bounds.allows(day, self.place) and not self.is_off(day)

    def is_off(self, day: date) -> bool:
        return self.is_away(day) or any(each.covers(day) for each in self.days_off)

    def is_away(self, day: date) -> bool:
        return not self.task.essential and is_day_off(self.task, self.calendar, day)

    def _is_usual(self, day: date) -> bool:
        """Says whether the day is of a kind that the count is meant for, as "on weekdays" says."""
        if self.bounds.only_workdays and day.weekday() in self.place.weekend(day.year):
            return False
        return day.weekday() in self.bounds.weekdays

    def next_day(self, earliest: date) -> date | None:
        """Returns the first day from `earliest` on that should have a to-do, if any is left."""
        count = None
        days_away = 0
        for day in self.bounds.days(each_day, earliest, self.place):
            if self.is_away(day):
                days_away += 1
            if days_away > _MOST_DAYS_AWAY:
                return None
            if day in self.visits or day in self.passed_over or not self.is_available(day):
                continue
            if count is None or day > count.last:
                count = self.count_on(day)
            if count.owed:
                return day
        return None

    def pressing_on(self, count: Count) -> date | None:
        """Returns the day from which the days left in a period are no more than the visits owed."""
        still_to_come = Period(max(count.first, self.today), count.last).days()
        left = [day for day in still_to_come if self.is_available(day) and day not in self.visits]
        if not (left and count.owed):
            return None
        return left[max(len(left) - count.owed, 0)]

    def newly_ended(self) -> Iterator[Count]:
        """Yields the periods that are over, and are later than the stored ones."""
        day = max(self.first_day, self.place.day_of(self.task.schedule_set_at))
        day = max(self.first_day, self.rule.period_of(day, self.place).first)
        if self.ended:
            day = max(day, self.ended[-1].last + DAY)
        while day <= self.bounds.last_day:
            if self._period_of(day).last >= self.today:
                return
            count = self.count_on(day)
            yield count
            day = max(count.last + DAY, self.today - _CAUGHT_UP_FOR)


def tally_of(task: Task, calendar: Calendar, now: datetime, since: date) -> Tally:
    return tallies([task], {task.user_id: calendar}, now, since)[0]


def tallies(
    tasks: Sequence[Task], calendars: Mapping[int, Calendar], now: datetime, since: date
) -> list[Tally]:
    """Returns each quota's tally, which is right for the periods that end on `since` or later.

    `calendars` is keyed by the id of the task's owner.
    """
    found = [Tally(task, calendars[task.user_id], now) for task in tasks]
    saved = {each.task.id: each for each in found if each.task.id and each.task.id > 0}
    if saved:
        earliest = datetime.combine(since - LONGEST_PERIOD, now.timetz())
        _read_todos(saved, earliest)
        _read_pauses(saved)
        _read_periods(saved, since - 2 * LONGEST_PERIOD)
    return found


def _read_todos(by_id: Mapping[int, Tally], earliest: datetime) -> None:
    is_visit = (Todo.state == "done") & Todo.not_deleted()
    query = sa.select(Todo.task_id, GONE_AT, is_visit, Todo.scheduled_for, Todo.filled_for)
    query = query.where(among(Todo.task_id, by_id), earliest <= GONE_AT)
    query = query.where(Todo.notice_about.is_(None))
    for task_id, at, visited, scheduled_for, wall in session.execute(query):
        assert task_id is not None
        tally = by_id[task_id]
        day = tally.place.day_of(at)
        if visited:
            tally.visits.add(day)
        if not (scheduled_for and wall):
            continue
        tally.used.add(wall)
        if not visited:
            # Skipping tomorrow's to-do says nothing of today.
            tally.passed_over.add(max(day, wall.date()))


def _read_pauses(by_id: Mapping[int, Tally]) -> None:
    query = sa.select(Pause.task_id, Pause.started_at, Pause.ended_at)
    query = query.where(among(Pause.task_id, by_id))
    for task_id, started_at, ended_at in session.execute(query):
        tally = by_id[task_id]
        tally.add_pause(tally.place.day_of(started_at), tally.place.day_of(ended_at))


def _read_periods(by_id: Mapping[int, Tally], since: date) -> None:
    """Reads the stored periods from `since` on, and each task's latest, however old that is."""
    period = EndedPeriod
    theirs = among(period.task_id, by_id)
    latest = sa.select(sa.func.max(period.id)).where(theirs).group_by(period.task_id)
    query = sa.select(period.id, period.task_id, period.first_day, period.last_day, period.wanted)
    query = query.where(theirs, (period.last_day >= since) | period.id.in_(latest))
    for id, task_id, first, last, wanted in session.execute(query.order_by(period.last_day)):
        tally = by_id[task_id]
        if tally.has_ended(first, last):
            tally.ended.append(tally.counted(Period(first, last), wanted))
        else:
            tally.reopened_ids.append(id)
