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
    taken: tuple[datetime, ...] = ()
    """Occurrences that were made ahead of their time. Each uses up a turn as the task passes it."""
    absences: str | None = None
    has_begun: bool = False

    @property
    def progress(self) -> str | None:
        """What a task stores of it."""
        if not (self.has_begun or self.place or self.week or self.taken):
            return None
        return json.dumps([self.place, self.week, self.taken], default=str)

    def give_out(
        self, walls: Sequence[datetime], in_order: bool = True
    ) -> tuple[list[int | None], "Turns"]:
        """For occurrences in order. After completion, all that were taken came before, whenever."""
        turns, found = self, list[int | None]()
        for wall in walls:
            passed = [each for each in turns.taken if each < wall or (each > wall and not in_order)]
            turns = turns._replace(taken=tuple(n for n in turns.taken if n > wall and in_order))
            for each in passed:
                turns = turns._step(each.date())[1]
            member, turns = turns._step(wall.date())
            found.append(member)
        return found, turns

    def with_taken(self, wall: datetime) -> "Turns":
        return self._replace(taken=tuple(sorted({*self.taken, wall})))

    def without_taken(self, walls: Collection[datetime]) -> "Turns":
        return self._replace(taken=tuple(each for each in self.taken if each not in walls))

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
    place, week, taken = json.loads(progress) if progress else (0, None, ())
    walls = tuple(map(datetime.fromisoformat, taken))
    monday = date.fromisoformat(week) if week else None
    return Turns(tuple(map(int, order.split())), by, place, monday, walls, absences, bool(progress))
