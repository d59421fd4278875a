"""Who in a household is here on which days. Pure.

A household stores this in its `absences` column, so that the plan needs no query. Terms:

- Pattern: the schedule of the days on which a member is here.
- Resident: a member whose being here keeps the household at home. It is away when all of them are.
- Stand-in: takes the place of a resident during whose vacations work goes on. It has their pattern
  and their days away from the list, but not their vacations.
- Stayer: any other member with an account, or who covers a task. The rest, who are only names, are
  taken to go along when the household is away.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from recurring.accounts.calendar import Calendar, DaysAway, read_vacations
from recurring.schedule import Place, start_of, stored
from recurring.schedule.days import later_by, month_end


@dataclass(frozen=True)
class Whereabouts:
    """What is known of a household's members, who are given by id."""

    days_away: Mapping[int, Sequence[DaysAway]] = field(default_factory=dict)
    patterns: Mapping[int, str] = field(default_factory=dict)
    stayers: frozenset[int] = frozenset()
    part_time_residents: frozenset[int] = frozenset()
    """All the residents if any has a pattern. If none has, the household's vacations say it all."""
    with_stand_in: frozenset[int] = frozenset()

    def is_ever_away(self, member_id: int) -> bool:
        return member_id in self.patterns or bool(self.days_away.get(member_id))

    @property
    def text(self) -> str | None:
        """The value to store: `MEMBER/FIRST/LAST` for each time away, and a line of JSON."""
        parts = []
        for member_id, days_away in sorted(self.days_away.items()):
            for first, last in days_away:
                parts.append(f"{member_id}/{first}/{last}")
        if not (parts or self.patterns):
            return None
        lines = [" ".join(parts)]
        if self.patterns or self.stayers or self.with_stand_in:
            groups = (self.stayers, self.part_time_residents, self.with_stand_in)
            lines.append(json.dumps([sorted(self.patterns.items()), *map(sorted, groups)]))
        return "\n".join(lines)


@lru_cache(maxsize=4096)
def read_whereabouts(text: str | None) -> Whereabouts:
    """Returns the whereabouts whose `text` this is."""
    dates, _, more = (text or "").partition("\n")
    days_away: dict[int, list[DaysAway]] = {}
    for each in dates.split():
        id, _, days = each.partition("/")
        days_away.setdefault(int(id), []).extend(read_vacations(days))
    if not more:
        return Whereabouts(days_away)
    patterns, *groups = json.loads(more)
    return Whereabouts(days_away, dict(patterns), *map(frozenset, groups))


def stand_in_id(member_id: int) -> int:
    """Returns the id under which a stand-in's days are kept, which no member can have."""
    return -member_id


def is_absent(calendar: Calendar, member_id: int, day: date) -> bool:
    """Says whether a member is away on a day of their household's calendar."""
    known = read_whereabouts(calendar.absences)
    if any(each.covers(day) for each in known.days_away.get(member_id, ())):
        return True
    pattern = known.patterns.get(member_id)
    return pattern is not None and not is_in_pattern(pattern, calendar.place(), day)


def is_stood_in_for(calendar: Calendar, member_id: int, day: date) -> bool:
    """Says whether a member is on vacation on a day when work goes on without them."""
    if member_id not in read_whereabouts(calendar.absences).with_stand_in:
        return False
    is_open = not is_absent(calendar, stand_in_id(member_id), day)
    return is_open and is_absent(calendar, member_id, day)


def is_household_away(calendar: Calendar, day: date) -> bool:
    if calendar.is_away_on(day):
        return True
    residents = read_whereabouts(calendar.absences).part_time_residents
    return bool(residents) and all(is_absent(calendar, each, day) for each in residents)


def is_gone(calendar: Calendar, member_id: int, day: date) -> bool:
    """Says whether a member is away on a day, or has gone along with their household."""
    if is_absent(calendar, member_id, day):
        return True
    stays = member_id in read_whereabouts(calendar.absences).stayers
    return not stays and is_household_away(calendar, day)


def is_in_pattern(pattern: str, place: Place, day: date) -> bool:
    return day.day in _days_of_the_month(pattern, place, day.replace(day=1))


@lru_cache(maxsize=16384)
def _days_of_the_month(pattern: str, place: Place, first: date) -> frozenset[int]:
    """Returns the numbers of the days that a pattern names in the month that begins on `first`."""
    schedule = stored(pattern)
    last = month_end(first)
    found: set[int] = set()
    for each in schedule.upcoming(start_of(first, place), place):
        begins = each.wall.date()
        if begins > last:
            break
        ends = later_by(begins, *schedule.range, place) if schedule.range else begins
        if ends >= first:
            found.update(range(max(begins, first).day, min(ends, last).day + 1))
    return frozenset(found)
