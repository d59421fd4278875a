"""A task's standing, and the occurrences that it leaves still to be handled. Pure."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from recurring.accounts.calendar import Vacation
from recurring.clock import minute_of
from recurring.schedule import JUST, Occurrence, Place, Schedule, stored
from recurring.schedule.clock_changes import MINUTE
from recurring.tasks.chores import is_chore, rare_ones
from recurring.tasks.lead import Lead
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
    vacation: Vacation | None = None
    outage_ended: datetime | None = None
    absence_ended: datetime | None = None
    grace: timedelta | None = None
    """Of a monitor, which keeps an occurrence pending for this long while it waits for a ping."""
    lead: Lead | None = None
    turns: Turns | None = None

    @property
    def is_early(self) -> bool:
        """Its to-dos can appear before their time."""
        return bool(self.days_early or self.lead)


class Handled:
    """Says whether an occurrence is among some that are logged.

    One at a fixed local time is known by that time, and a whole day by its date, so that no change
    of zone brings either round again. Any other is known by its instant.
    """

    def __init__(self, schedule: Schedule, logged: Iterable[Occurrence]) -> None:
        self._rule = schedule.rule
        self._keys = set(map(self.key, logged := list(logged)))
        self.instants = {each.at for each in logged}

    def __contains__(self, each: Occurrence) -> bool:
        return self.key(each) in self._keys

    def key(self, each: Occurrence) -> object:
        if self._rule.keeps_instant or self._rule.follows_real_clock:
            return minute_of(each.at)
        return each.wall.date() if self._rule.whole_day else each.wall

    def apart(self, each: Occurrence) -> Occurrence:
        """The log holds an instant once, and 20:00 in Singapore is the instant of an 08:00 that was
        handled in New York. Such an occurrence moves on by a second."""
        while each.at in self.instants:
            each = each._replace(at=each.at + timedelta(seconds=1))
        return each


@lru_cache(maxsize=4096)
def _rare_within(schedule: Schedule, place: Place, vacation: Vacation) -> list[Occurrence]:
    """A long vacation takes a while to search, and every step of a forecast asks."""
    start, end = vacation
    return list(rare_ones(lambda after: schedule.after(after, place), start - JUST, end - JUST))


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

    def kept(self, after: datetime) -> Iterator[Occurrence]:
        """The unhandled ones, less the chores that a vacation drops."""
        if (vacation := self._due.vacation) is None:
            yield from self.unhandled(after)
            return
        yield from takewhile(lambda each: each.at < vacation.start, self.unhandled(after))
        if after < vacation.end:
            yield from (each for each in self._rare_on_vacation if each.at > after)
        yield from self.unhandled(max(after, vacation.end - JUST))

    def rare(self, after: datetime, until: datetime) -> list[Occurrence]:
        return list(self._less_handled(rare_ones(self._from_pending, after, until)))

    def is_dropped(self, each: Occurrence) -> bool:
        vacation = self._due.vacation
        covered = vacation is not None and vacation.covers(each.at)
        return covered and self.is_chore(each)

    def is_chore(self, each: Occurrence) -> bool:
        return is_chore(each, self.schedule, self.place)

    @cached_property
    def _rare_on_vacation(self) -> list[Occurrence]:
        vacation, pending = self._due.vacation, self._due.pending
        if not (vacation and pending):
            return []
        first = [pending] if vacation.covers(pending.at) and not self.is_dropped(pending) else []
        named = _rare_within(self.schedule, self.place, vacation)
        return list(self._less_handled(chain(first, (o for o in named if o.at > pending.at))))

    def _from_pending(self, after: datetime) -> Iterator[Occurrence]:
        if pending := self._due.pending:
            if pending.at > after:
                yield pending
            yield from self.named(max(after, pending.at))

    def _less_handled(self, found: Iterator[Occurrence]) -> Iterator[Occurrence]:
        if (handled := self._handled) is None:
            return found
        return (handled.apart(each) for each in found if each not in handled)
