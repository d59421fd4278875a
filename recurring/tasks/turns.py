"""Works out whose turn each occurrence is.

Uses no database, so that the plan can assign turns and the forecast shows the same names.
"""

import json
from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule.days import monday_of
from recurring.tasks.roster import Roster, ids_in_turns

TURN_BY = ("each", "week")
TURNS_LIMIT = 100
# The most occurrences ahead for which a turn is worked out.
TURNS_AHEAD = 4096


class Turns(NamedTuple):
    """The order in which members take a task's to-dos, and how far round it has got."""

    order: tuple[int, ...]
    by: str = "each"
    place: int = 0
    """The index in `order` of the next member or, for weekly turns, of the member for `week`."""
    week: date | None = None
    owed: tuple[datetime, ...] = ()
    """Local times of occurrences taken early. Each uses up a turn when the task passes it.

    They come from the occurrences' records, and are not stored in `progress`.
    """
    roster: Roster | None = None
    """Who is here when. None means that all always are."""
    has_begun: bool = False

    @property
    def progress(self) -> str | None:
        """The value to store in `Task.turn_progress`."""
        if not (self.has_begun or self.place or self.week):
            return None
        return json.dumps([self.place, self.week], default=str)

    def give_out(
        self, walls: Sequence[datetime], in_order: bool = True
    ) -> tuple[list[int | None], "Turns"]:
        """Returns the member id for each of these occurrences, and the state of the turns after.

        Pass `in_order=False` for an after-done task. All owed turns are then used up first,
        whatever their times, because those occurrences came before these.
        """
        turns = self
        members = []
        for wall in walls:
            still_owed = tuple(each for each in turns.owed if in_order and each > wall)
            for each in turns.owed:
                if each not in still_owed and each != wall:
                    _, turns = turns._step(each)
            member, turns = turns._replace(owed=still_owed)._step(wall)
            members.append(member)
        return members, turns

    def with_owed(self, walls: tuple[datetime, ...]) -> "Turns":
        """Returns a copy with `owed` set to `walls`, unless no turn has been given out yet."""
        if not (walls and self.has_begun):
            return self
        return self._replace(owed=walls)

    def given_back(self, member: int | None, is_alone_in_its_week: bool) -> "Turns":
        """Returns the turns as they were before the last to-do, which went to `member`."""
        count = len(self.order)
        if self.by == "week":
            if not (self.week and is_alone_in_its_week):
                return self
            return self._replace(place=(self.place - 1) % count, week=self.week - timedelta(7))
        for back in range(1, count + 1):
            place = (self.place - back) % count
            if self.order[place] == member:
                return self._replace(place=place)
        return self

    def changed(self, order: Sequence[int], by: str) -> "Turns":
        """Returns the turns with a new order or a new `by`.

        The member who was next stays next. If they were removed, the next remaining member takes
        their place.
        """
        turns = self._replace(order=tuple(order), by=by, place=0, week=None)
        if not self.progress:
            return turns
        start = self.place
        if by != self.by and self.week:
            # Whoever has this week has had their turn.
            start += 1
        count = len(self.order)
        for offset in range(count):
            old_place = (start + offset) % count
            member = self.order[old_place]
            places = [place for place, each in enumerate(order) if each == member]
            if not places:
                continue
            # A member can be in the order twice, and their second turn stays their second.
            nth = min(self.order[:old_place].count(member), len(places) - 1)
            # Keep `week` only if the same member stays. A member who takes over mid-week starts
            # afresh, so that they are not passed over when the next week begins.
            if offset == 0 and by == self.by:
                return turns._replace(place=places[nth], week=self.week)
            return turns._replace(place=places[nth])
        return turns

    def without(self, members: Collection[int]) -> "Turns":
        return self.changed([each for each in self.order if each not in members], self.by)

    def _step(self, wall: datetime) -> tuple[int | None, "Turns"]:
        """Gives one turn to the next member who is not away. Returns them and the turns after.

        If there is none, the to-do goes to the task's cover, or else is anyone's.
        """
        roster = self.roster
        cover_id = None
        passed_over: Collection[int] = ()
        if roster and roster.is_covered(roster.day_of(wall)):
            cover_id = roster.cover_id
            passed_over = self.order
        elif roster:
            passed_over = roster.passed_over(roster.day_of(wall))
        if not self.order:
            return cover_id, self
        turns = self._replace(has_begun=True)
        count = len(self.order)
        if self.by == "week":
            monday = monday_of(wall.date())
            if self.week is None:
                turns = turns._replace(place=self.place % count, week=monday)
            elif monday > self.week:
                turns = turns._replace(place=(self.place + 1) % count, week=monday)
        for offset in range(count):
            place = (turns.place + offset) % count
            member = self.order[place]
            if member in passed_over:
                continue
            if self.by == "week":
                return member, turns
            return member, turns._replace(place=(place + 1) % count)
        return cover_id, turns


@lru_cache(maxsize=4096)
def read_turns(order: str, by: str, progress: str | None, roster: Roster | None = None) -> Turns:
    """Returns the turns that a task's columns hold."""
    place, week = json.loads(progress) if progress else (0, None)
    return Turns(
        order=ids_in_turns(order),
        by=by,
        place=place,
        week=date.fromisoformat(week) if week else None,
        roster=roster,
        has_begun=bool(progress),
    )
