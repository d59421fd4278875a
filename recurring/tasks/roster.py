"""Works out who is here for a task on a day, and so whether it is covered or dropped. Pure.

Nobody is here for a task when all in its turns are away or, with no turns, when its household is.
`accounts/whereabouts.py` says who is away, and who goes along with the household.
"""

from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Protocol
from zoneinfo import ZoneInfo

from recurring.accounts.calendar import Calendar, Vacation
from recurring.accounts.whereabouts import is_absent, is_gone, is_household_away, read_whereabouts
from recurring.schedule import Place, resolve, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import month_end


class Staffed(Protocol):
    """The columns of a task that its roster is made from."""

    @property
    def turns(self) -> str | None: ...
    @property
    def personal(self) -> bool: ...
    @property
    def cover_id(self) -> int | None: ...
    @property
    def schedule(self) -> str: ...
    @property
    def zone(self) -> str | None: ...


class Roster(NamedTuple):
    """The people of one task, and the calendar that says when each is here."""

    calendar: Calendar
    member_ids: frozenset[int]
    """Those in its turns."""
    personal: bool
    cover_id: int | None
    zone: ZoneInfo
    """The zone of its occurrences' local times."""
    whole_day: bool

    def day_of(self, wall: datetime) -> date:
        """Returns the household's day at the local time of an occurrence."""
        if self.whole_day or self.zone.key == self.calendar.zone:
            return wall.date()
        return self.calendar.today(resolve(wall, self.zone))

    def is_covered(self, day: date) -> bool:
        """Says whether the day's to-dos go to its cover."""
        if self.cover_id is None or is_absent(self.calendar, self.cover_id, day):
            return False
        return self.has_nobody(day)

    def has_nobody(self, day: date) -> bool:
        if not self.member_ids:
            return is_household_away(self.calendar, day)
        return self._gone(day) == self.member_ids

    def passed_over(self, day: date) -> frozenset[int]:
        """Returns those whom its turns pass over on a day that is not covered."""
        gone = self._gone(day)
        if gone != self.member_ids:
            return gone
        # What still comes during the household's vacation can be for a child who is on it.
        absent = self._absent(day)
        if self.personal and absent == self.member_ids:
            return frozenset()
        return absent

    def drops(self, day: date) -> bool:
        """Says whether its chores are dropped on a day."""
        if not self.has_nobody(day) or self.is_covered(day):
            return False
        return self.personal or is_household_away(self.calendar, day)

    @property
    def has_own_days_off(self) -> bool:
        """Whether it may drop chores on other days than those of its household's vacations."""
        known = read_whereabouts(self.calendar.absences)
        if known.part_time_residents:
            return True
        if self.calendar.vacations and (self.cover_id or self.member_ids & known.stayers):
            return True
        return self.personal and all(map(known.is_ever_away, self.member_ids))

    def times_away(self, after: datetime, until: datetime) -> Iterator[Vacation]:
        """Yields the times in which chores are dropped, of those that hold any of this span.

        A pattern has no end, so the times are worked out a month at once, and end with a month.
        """
        month = self.place.day_of(after).replace(day=1)
        while start_of(month, self.place) <= until:
            for each in _times_away_in(self, month):
                if each.end > after and each.start <= until:
                    yield each
            month = month_end(month) + DAY

    @property
    def place(self) -> Place:
        """The place whose midnights begin its days."""
        return Place(self.zone) if self.whole_day else self.calendar.place()

    def _absent(self, day: date) -> frozenset[int]:
        return frozenset(each for each in self.member_ids if is_absent(self.calendar, each, day))

    def _gone(self, day: date) -> frozenset[int]:
        """Returns those in its turns who are away, or have gone along with the household."""
        return frozenset(each for each in self.member_ids if is_gone(self.calendar, each, day))


def ids_in_turns(turns: str | None) -> tuple[int, ...]:
    """Returns the members' ids that `Task.turns` holds, in order."""
    return tuple(map(int, (turns or "").split()))


def roster_of(task: Staffed, calendar: Calendar) -> Roster | None:
    """Returns a task's roster, or None if nobody in its list is ever away."""
    if calendar.absences is None:
        return None
    return _roster(calendar, task.turns, task.personal, task.cover_id, task.schedule, task.zone)


@lru_cache(maxsize=4096)
def _roster(
    calendar: Calendar,
    turns: str | None,
    personal: bool,
    cover_id: int | None,
    schedule_text: str,
    pinned_zone: str | None,
) -> Roster:
    schedule = stored(schedule_text)
    member_ids = frozenset(ids_in_turns(turns))
    zone = schedule.where(calendar.place(pinned_zone)).zone
    is_personal = bool(personal and member_ids)
    return Roster(calendar, member_ids, is_personal, cover_id, zone, schedule.rule.whole_day)


def is_day_off(task: Staffed, calendar: Calendar, day: date) -> bool:
    """Says whether a task's chores are dropped on a day, unless it is essential."""
    roster = roster_of(task, calendar)
    if roster is None:
        return calendar.is_away_on(day)
    return roster.drops(day)


@lru_cache(maxsize=8192)
def _times_away_in(roster: Roster, month: date) -> tuple[Vacation, ...]:
    days = (month.replace(day=number) for number in range(1, month_end(month).day + 1))
    found = []
    for is_dropped, alike in groupby(days, roster.drops):
        if is_dropped:
            stretch = list(alike)
            start = start_of(stretch[0], roster.place)
            found.append(Vacation(start, start_of(stretch[-1] + DAY, roster.place)))
    return tuple(found)
