"""Whose turn each occurrence is. Pure: the plan gives turns out, and so the forecast has them."""

import json
from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from recurring.accounts.calendar import is_absent
from recurring.schedule.days import monday_of

TURN_BY = ("each", "week")
TURNS_LIMIT = 100


class Turns(NamedTuple):
    order: tuple[int, ...]
    by: str = "each"
    place: int = 0
    """In `order`: of whoever is next or, by the week, of whoever has `week`."""
    week: date | None = None
    owed: tuple[datetime, ...] = ()
    """The local times of taken occurrences, each of which uses up a turn as the task passes it.

    They come from the occurrences' records, and are no part of `progress`.
    """
    absences: str | None = None
    has_begun: bool = False

    @property
    def progress(self) -> str | None:
        """What a task stores of it."""
        if not (self.has_begun or self.place or self.week):
            return None
        return json.dumps([self.place, self.week], default=str)

    def give_out(
        self, walls: Sequence[datetime], in_order: bool = True
    ) -> tuple[list[int | None], "Turns"]:
        """Returns whose turn each of these occurrences is, and the turns as they then stand.

        An after-done task's are not `in_order`: all that were taken came before, whatever their
        times.
        """
        turns = self
        members = []
        for wall in walls:
            still_owed = tuple(each for each in turns.owed if in_order and each > wall)
            for each in turns.owed:
                if each not in still_owed and each != wall:
                    _, turns = turns._step(each.date())
            member, turns = turns._replace(owed=still_owed)._step(wall.date())
            members.append(member)
        return members, turns

    def with_owed(self, walls: tuple[datetime, ...]) -> "Turns":
        """Returns the turns with these owed. Turns that have not begun are owed nothing."""
        if not (walls and self.has_begun):
            return self
        return self._replace(owed=walls)

    def given_back(self, member: int | None, is_alone_in_its_week: bool) -> "Turns":
        """As before the last to-do was made, which went to `member`."""
        count = len(self.order)
        if self.by == "week":
            if not (self.week and is_alone_in_its_week):
                return self
            return self._replace(place=(self.place - 1) % count, week=self.week - timedelta(7))
        earlier = ((self.place - back) % count for back in range(1, count + 1))
        return self._replace(
            place=next((n for n in earlier if self.order[n] == member), self.place)
        )

    def changed(self, order: Sequence[int], by: str) -> "Turns":
        """Whoever was next still is or, if they have gone, the first after them who has not."""
        turns = self._replace(order=tuple(order), by=by, place=0)
        start, count = self.place, len(self.order)
        if by != self.by:
            start, turns = start + bool(self.week), turns._replace(week=None)
        for offset in range(count if self.progress else 0):
            at = (start + offset) % count
            places = [n for n, member in enumerate(order) if member == self.order[at]]
            if places:
                nth = min(self.order[:at].count(self.order[at]), len(places) - 1)
                # Whoever takes over the rest of a week is not then passed over.
                return turns._replace(place=places[nth], week=None if offset else turns.week)
        return turns._replace(week=None)

    def without(self, members: Collection[int]) -> "Turns":
        return self.changed([each for each in self.order if each not in members], self.by)

    def _step(self, day: date) -> tuple[int | None, "Turns"]:
        turns, count = self._replace(has_begun=True), len(self.order)
        if self.by == "week" and (self.week is None or monday_of(day) > self.week):
            turns = turns._replace(
                place=(self.place + bool(self.week)) % count, week=monday_of(day)
            )
        for place in ((turns.place + offset) % count for offset in range(count)):
            if not is_absent(self.absences, member := self.order[place], day):
                return member, turns if self.by == "week" else turns._replace(
                    place=(place + 1) % count
                )
        return None, turns


@lru_cache(maxsize=4096)
def read_turns(order: str, by: str, progress: str | None, absences: str | None = None) -> Turns:
    """Returns the turns that a task's columns hold."""
    place, week = json.loads(progress) if progress else (0, None)
    return Turns(
        order=tuple(map(int, order.split())),
        by=by,
        place=place,
        week=date.fromisoformat(week) if week else None,
        absences=absences,
        has_begun=bool(progress),
    )
