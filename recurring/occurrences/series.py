"""A task's state as the plan reads it, and the occurrences that it has yet to handle. Pure."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from recurring.accounts.calendar import Vacation
from recurring.occurrences.chores import is_chore, rare_ones
from recurring.occurrences.keys import Handled, identity
from recurring.occurrences.lead import Lead
from recurring.schedule import JUST, Occurrence, Place, Schedule, stored
from recurring.schedule.clock_changes import MINUTE
from recurring.tasks.roster import Roster
from recurring.tasks.turns import Turns


class Due(NamedTuple):
    """The input to `plan`: all of a task's state that decides what it does next."""

    schedule: str
    place: Place
    pending: Occurrence | None
    """The first occurrence that is not yet handled."""
    owed: bool
    """Whether the pending occurrence runs however late it is."""
    missed: str
    if_open: str = "add"
    automation: bool = False
    days_early: int = 0
    handled: frozenset[Occurrence] = frozenset()
    """The occurrences that already have a run, but that the tick has not reached yet."""
    open_since: datetime | None = None
    """From when an open to-do or a queued run blocks new occurrences. None if nothing does."""
    pause_ends: datetime | None = None
    vacations: tuple[Vacation, ...] = ()
    roster: Roster | None = None
    """If set, it says when chores are dropped, in place of `vacations`."""
    outage_ended: datetime | None = None
    absence_ended: datetime | None = None
    """When the owner came back from being inactive, or ended a vacation early."""
    restored_at: datetime | None = None
    """When the task was undeleted, if it has yet to catch up on the time that it was deleted."""
    grace: timedelta | None = None
    """For a monitor, how long an occurrence stays pending while it waits for a ping."""
    grace_from: datetime | None = None
    """When a `/start` last began the grace again."""
    lead: Lead | None = None
    turns: Turns | None = None
    due_within: str | None = None
    triggered: tuple[Occurrence, ...] = ()
    """For a follower, the occurrences that its leader has given it, in order."""

    @property
    def is_early(self) -> bool:
        """Whether its to-dos can appear before their time."""
        return bool(self.days_early or self.lead)

    @property
    def may_drop(self) -> bool:
        """Whether there may be a time in which its chores are dropped."""
        return bool(self.vacations or self.roster)

    def times_away(self, after: datetime, until: datetime) -> Iterable[Vacation]:
        """Returns the times in which its chores are dropped, of those that hold any of a span."""
        if self.roster:
            return self.roster.times_away(after, until)
        return [each for each in self.vacations if each.end > after and each.start <= until]


@lru_cache(maxsize=4096)
def _rare_within(schedule: Schedule, place: Place, vacation: Vacation) -> list[Occurrence]:
    """Returns the schedule's rare occurrences during a vacation."""
    # This is cached because a long vacation is slow to search, and every step of a forecast asks.
    start, end = vacation
    named = partial(schedule.after, place=place)
    return list(rare_ones(schedule, place, named, start - JUST, end - JUST))


class Series:
    """A task's occurrences. Each method that takes `after` gives those later than it, in order."""

    def __init__(self, due: Due) -> None:
        self._due = due
        self.schedule = stored(due.schedule)
        self._in_step = self.schedule.in_step_with(due.pending.at) if due.pending else self.schedule
        self.place = self.schedule.where(due.place)
        self._handled = Handled(self.schedule, due.handled) if due.handled else None

    def named(self, after: datetime) -> Iterator[Occurrence]:
        """Yields all that the schedule names, whether handled or not."""
        triggered = self._due.triggered
        if triggered:
            return iter(triggered[bisect_right(triggered, after, key=attrgetter("at")) :])
        return self._in_step.after(after, self.place)

    def unhandled(self, after: datetime) -> Iterator[Occurrence]:
        """Yields the occurrences that have no run, starting no earlier than the pending one."""
        if not self._handled:
            return self._from_pending(after)
        # Start a minute early, because `at_a_free_instant` can delay an occurrence by a few
        # seconds.
        found = self._less_handled(self._from_pending(after - MINUTE))
        return (each for each in found if each.at > after)

    def undropped(self, after: datetime, until: datetime) -> Iterator[Occurrence]:
        """Yields the unhandled occurrences up to `until`, except the chores that are dropped."""
        # It needs an end, since someone's pattern can drop every chore there will ever be.
        return takewhile(lambda each: each.at <= until, self._undropped(after, until))

    def _undropped(self, after: datetime, until: datetime) -> Iterator[Occurrence]:
        for vacation in self._due.times_away(after, until):
            for each in self.unhandled(after):
                if each.at >= vacation.start:
                    break
                yield each
            yield from (each for each in self._rare_during(vacation) if each.at > after)
            after = vacation.end - JUST
        yield from self.unhandled(after)

    def rare(self, after: datetime, until: datetime) -> list[Occurrence]:
        """Returns the unhandled occurrences, up to `until`, that are not chores.

        A follower has no chores, since nothing says that another will come.
        """
        if self._due.triggered:
            return list(takewhile(lambda each: each.at <= until, self.unhandled(after)))
        found = rare_ones(self.schedule, self.place, self._from_pending, after, until)
        return list(self._less_handled(found))

    def is_dropped(self, each: Occurrence) -> bool:
        """Says whether the occurrence is a chore that falls in a time away."""
        return self.vacation_of(each) is not None and self.is_chore(each)

    def vacation_of(self, each: Occurrence) -> Vacation | None:
        return next(iter(self._due.times_away(each.at, each.at)), None)

    def is_chore(self, each: Occurrence) -> bool:
        return is_chore(each, self.schedule, self.place)

    def _rare_during(self, vacation: Vacation) -> list[Occurrence]:
        """Returns the unhandled occurrences in a vacation that it does not drop."""
        pending = self._due.pending
        if pending is None:
            return []
        rare = []
        if vacation.covers(pending.at) and not self.is_dropped(pending):
            rare.append(pending)
        named = _rare_within(self.schedule, self.place, vacation)
        rare += [each for each in named if each.at > pending.at]
        return list(self._less_handled(iter(rare)))

    def _from_pending(self, after: datetime) -> Iterator[Occurrence]:
        """Yields the pending occurrence, and then those that the schedule names after it."""
        pending = self._due.pending
        if pending is None:
            return
        if pending.at > after:
            yield pending
        known_by = identity(self.schedule, pending)
        for each in self.named(max(after, pending.at)):
            # Do not yield the pending occurrence twice. New zone rules can give its local time a
            # later instant.
            if identity(self.schedule, each) != known_by:
                yield each

    def _less_handled(self, found: Iterator[Occurrence]) -> Iterator[Occurrence]:
        handled = self._handled
        if handled is None:
            return found
        return (handled.at_a_free_instant(each) for each in found if each not in handled)
