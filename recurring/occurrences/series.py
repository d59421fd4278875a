"""A task's standing, and the occurrences that it leaves still to be handled. Pure."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from recurring.accounts.calendar import Vacation
from recurring.occurrences.chores import is_chore, rare_ones
from recurring.occurrences.keys import Handled, identity
from recurring.occurrences.lead import Lead
from recurring.schedule import JUST, Occurrence, Place, Schedule, stored
from recurring.schedule.clock_changes import MINUTE
from recurring.tasks.turns import Turns


class Due(NamedTuple):
    """All that decides what a task does next."""

    schedule: str
    place: Place
    pending: Occurrence | None
    owed: bool
    missed: str
    if_open: str = "add"
    automation: bool = False
    days_early: int = 0
    handled: frozenset[Occurrence] = frozenset()
    """Those that the log has already, though the tick has yet to pass them."""
    open_since: datetime | None = None
    """When its oldest open to-do is due, or its queued run was."""
    pause_ends: datetime | None = None
    vacations: tuple[Vacation, ...] = ()
    outage_ended: datetime | None = None
    absence_ended: datetime | None = None
    restored_at: datetime | None = None
    """When it was brought back, if it has yet to catch up on its time as a deleted task."""
    grace: timedelta | None = None
    """Of a monitor, which keeps an occurrence pending for this long while it waits for a ping."""
    lead: Lead | None = None
    turns: Turns | None = None

    @property
    def is_early(self) -> bool:
        """Its to-dos can appear before their time."""
        return bool(self.days_early or self.lead)


@lru_cache(maxsize=4096)
def _rare_within(schedule: Schedule, place: Place, vacation: Vacation) -> list[Occurrence]:
    """A long vacation takes a while to search, and every step of a forecast asks."""
    start, end = vacation
    named = partial(schedule.after, place=place)
    return list(rare_ones(schedule, place, named, start - JUST, end - JUST))


class Series:
    def __init__(self, due: Due) -> None:
        self._due = due
        self.schedule = stored(due.schedule)
        self.place = self.schedule.where(due.place)
        self._handled = Handled(self.schedule, due.handled) if due.handled else None

    def named(self, after: datetime) -> Iterator[Occurrence]:
        """All that the schedule names, wherever the task stands."""
        return self.schedule.after(after, self.place)

    def unhandled(self, after: datetime) -> Iterator[Occurrence]:
        """From the pending one on."""
        if not self._handled:
            return self._from_pending(after)
        found = self._less_handled(self._from_pending(after - MINUTE))
        return (each for each in found if each.at > after)

    def undropped(self, after: datetime) -> Iterator[Occurrence]:
        """The unhandled ones, less the chores that a vacation drops."""
        for vacation in self._due.vacations:
            if after >= vacation.end:
                continue
            for each in self.unhandled(after):
                if each.at >= vacation.start:
                    break
                yield each
            yield from (each for each in self._rare_during(vacation) if each.at > after)
            after = vacation.end - JUST
        yield from self.unhandled(after)

    def rare(self, after: datetime, until: datetime) -> list[Occurrence]:
        found = rare_ones(self.schedule, self.place, self._from_pending, after, until)
        return list(self._less_handled(found))

    def is_dropped(self, each: Occurrence) -> bool:
        return self.vacation_of(each) is not None and self.is_chore(each)

    def vacation_of(self, each: Occurrence) -> Vacation | None:
        return next((away for away in self._due.vacations if away.covers(each.at)), None)

    def is_chore(self, each: Occurrence) -> bool:
        return is_chore(each, self.schedule, self.place)

    def _rare_during(self, vacation: Vacation) -> list[Occurrence]:
        pending = self._due.pending
        if pending is None:
            return []
        first = [pending] if vacation.covers(pending.at) and not self.is_dropped(pending) else []
        named = _rare_within(self.schedule, self.place, vacation)
        return list(self._less_handled(chain(first, (o for o in named if o.at > pending.at))))

    def _from_pending(self, after: datetime) -> Iterator[Occurrence]:
        pending = self._due.pending
        if pending is None:
            return
        if pending.at > after:
            yield pending
        known_by = identity(self.schedule, pending)
        for each in self.named(max(after, pending.at)):
            # New zone rules can give the pending one's local time a later instant.
            if identity(self.schedule, each) != known_by:
                yield each

    def _less_handled(self, found: Iterator[Occurrence]) -> Iterator[Occurrence]:
        if (handled := self._handled) is None:
            return found
        return (handled.at_a_free_instant(each) for each in found if each not in handled)
