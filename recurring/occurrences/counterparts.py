"""Finds an occurrence's "counterpart": its equivalent under a new zone, schedule or holidays.

For example, if "every day at 08:00" becomes "every day at 09:00", the counterpart of Friday 08:00
is Friday 09:00. This module uses no database.
"""

from datetime import datetime, timedelta
from functools import cache
from itertools import takewhile

from recurring.schedule import (
    JUST,
    Occurrence,
    Place,
    Schedule,
    instants_of,
    resolve,
    start_of,
    wall_of,
)
from recurring.schedule.clock_changes import DAY
from recurring.schedule.moved_ends import same_workday

Placed = tuple[Schedule, Place]
ByWall = dict[datetime, Occurrence]


def in_zone(each: Occurrence, place: Place, keeps_instant: bool) -> Occurrence:
    """Returns the occurrence in this place's zone, at the same local time or the same instant."""
    if keeps_instant:
        return Occurrence(each.at, wall_of(each.at, place.zone))
    if each.at in instants_of(each.wall, place.zone):
        return each
    return Occurrence(resolve(each.wall, place.zone), each.wall)


class Counterparts:
    """Pairs the old schedule's occurrences with the new schedule's.

    A counterpart must be on the same day, or within `reach` of that day. If the old schedule is
    unknown (`old` is None), an occurrence is paired with the nearest new one.
    """

    def __init__(self, old: Placed | None, new: Placed, reach: timedelta) -> None:
        self._old = old
        self._new = new
        self._reach = reach
        self._near_day = cache(self._named_near)

    def was_named(self, each: Occurrence) -> bool:
        """Says whether the old schedule named the occurrence."""
        if self._old and self._old[0].waits_for_done:
            return True
        return each.wall in self._near(self._old, each)

    def of(self, each: Occurrence) -> Occurrence | None:
        """Returns the new schedule's counterpart of an occurrence, if it has one."""
        old = self._near(self._old, each)
        new = self._near(self._new, each)
        if each.wall in old:
            same_workday = self._same_workday(each, new)
            if same_workday:
                return same_workday
        if each.wall in new:
            return new[each.wall]
        new_schedule, _ = self._new
        if new_schedule.rule.whole_day and not self._reach:
            # The new schedule has no times, so any time on a day maps to that day's occurrence.
            return next(iter(new.values()), None)
        # Times that are in both schedules map to themselves. Pair the removed times with the added
        # ones, in order if there are equally many.
        gone = sorted({*old, each.wall} - new.keys())
        come = sorted(new.keys() - old.keys())
        if len(gone) == len(come):
            return new[come[gone.index(each.wall)]]
        if not come:
            return None
        # Otherwise two are paired only if each is the other's nearest.
        nearest = _nearest(come, each.wall)
        if _nearest(gone, nearest) != each.wall:
            return None
        return new[nearest]

    def _same_workday(self, each: Occurrence, new: ByWall) -> Occurrence | None:
        """Returns the occurrence on the same numbered working day, under the new holidays."""
        # `reach` is nonzero only for a change of holidays, where both schedules have the same rule.
        if not (self._old and self._reach):
            return None
        schedule, old_place = self._old
        day = same_workday(schedule, each.wall.date(), old_place, self._new[1])
        if day is None:
            return None
        return new.get(datetime.combine(day, each.wall.time()))

    def _near(self, placed: Placed | None, each: Occurrence) -> ByWall:
        """Returns what a schedule names on the occurrence's day or within reach, by local time."""
        if placed is None:
            return {}
        return self._near_day(*placed, each.wall.replace(hour=0, minute=0))

    def _named_near(self, schedule: Schedule, place: Place, midnight: datetime) -> ByWall:
        start = start_of((midnight - self._reach).date(), schedule.where(place))
        end = midnight + self._reach + DAY
        found = takewhile(lambda each: each.wall < end, schedule.after(start - JUST, place))
        return {each.wall: each for each in found}


def _nearest(walls: list[datetime], to: datetime) -> datetime:
    return min(walls, key=lambda wall: abs(wall - to))
