"""What becomes of a due task's occurrences. Pure: the SQL around it decides nothing."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice, takewhile
from typing import NamedTuple

from recurring.accounts.vacation import Vacation
from recurring.clock import minute_of
from recurring.schedule import JUST, Occurrence, Place, latest, stored
from recurring.schedule.latest import Series
from recurring.tasks.chores import is_dropped, without_chores
from recurring.tasks.task import appears_at

CATCH_UP_LIMIT = 366


class Due(NamedTuple):
    schedule: str
    place: Place
    pending: Occurrence
    owed: bool
    missed: str
    days_early: int = 0
    outage_ended: datetime | None = None
    absence_ended: datetime | None = None
    vacation: Vacation | None = None
    held_back_as: str | None = None
    """Set if only one can be outstanding at a time: the reason to log for the others."""
    outstanding: bool = False


class Stretch(NamedTuple):
    first: datetime
    last: datetime
    reason: str


class Plan(NamedTuple):
    run: list[Occurrence]
    skipped: list[Stretch]
    following: Occurrence | None
    wake_at: datetime | None
    finished: bool
    timed: bool


def plan(due: Due, now: datetime) -> Plan:
    schedule, pending = stored(due.schedule), due.pending
    timed, zone = not schedule.rule.whole_day, schedule.where(due.place).zone
    away = due.vacation if due.vacation and due.vacation.covers(now) else None
    if away and pending.at >= away.start:
        return Plan([], [], pending, away.end, False, timed)
    if schedule.waits_for_done:
        # Its next occurrence is set when this one is done, so this one must not be dropped.
        return Plan([pending], [], None, None, False, timed)

    def series(after: datetime) -> Iterator[Occurrence]:
        if pending.at > after:
            yield pending
        yield from schedule.after(max(after, pending.at), due.place)

    until = away.start - JUST if away else now
    following = next(series(pending.at), None)
    only_one = pending.at <= until and not (following and following.at <= until)
    if only_one and due.missed != "skip" and not due.vacation:
        run, skipped = [pending], list[Stretch]()
    else:
        run, skipped = _catch_up(due, series, until)
        following = next(series(until), None)

    def appears(each: Occurrence) -> datetime:
        # A chore that a vacation will drop waits for its own time, in case the plan changes.
        is_chore = due.vacation and is_dropped(each, series, due.vacation)
        return each.at if is_chore else appears_at(each, due.days_early, zone)

    if due.days_early and not away:
        # These are not late, so `missed` has no say over them.
        early = takewhile(lambda each: appears(each) <= now, series(until))
        if ahead := list(islice(early, CATCH_UP_LIMIT)):
            run, following = run + ahead, next(series(ahead[-1].at), None)

    if due.held_back_as:
        room = 0 if due.outstanding else 1
        run, held = run[:room], run[room:]
        if held:
            skipped.append(Stretch(held[0].at, held[-1].at, due.held_back_as))
    wake_at = appears(following) if following else None
    if away and wake_at:
        wake_at = away.end
    return Plan(run, skipped, following, wake_at, following is None, timed)


def _catch_up(due: Due, series: Series, until: datetime) -> tuple[list[Occurrence], list[Stretch]]:
    """Applies `missed` to the occurrences up to `until` that no vacation dropped."""
    pending, vacation = due.pending, due.vacation
    if pending.at > until:
        return [], []
    if vacation and not (pending.at < vacation.end <= until):
        vacation = None
    owed = due.owed and not (vacation and vacation.covers(pending.at))
    # A move east can leave further occurrences behind the one that is owed.
    ends = {
        "absence": due.absence_ended,
        "outage": due.outage_ended,
        "travel": until if owed else None,
    }
    gaps = {why: minute_of(end) for why, end in ends.items() if end}

    after = pending.at if owed else pending.at - JUST
    if due.missed == "skip":
        after = max([after, *(end - JUST for end in gaps.values())])
        after = max(after, minute_of(vacation.end) - JUST) if vacation else after
    kept = without_chores(series, vacation) if vacation else series
    run = [pending] * owed + latest(
        kept, 1 if due.missed == "latest" else CATCH_UP_LIMIT, after, until
    )

    def why(moment: datetime) -> str:
        if vacation and vacation.covers(moment):
            return "vacation"
        return next((reason for reason, end in gaps.items() if moment < end), "late")

    left_out = _between(series, [each.at for each in run], list(vacation or ()), pending.at, until)
    return run, [Stretch(first, last, why(first)) for first, last in left_out]


def _between(
    series: Series, run: list[datetime], edges: list[datetime], first: datetime, until: datetime
) -> Iterator[tuple[datetime, datetime]]:
    """The first and last of each stretch that does not run. A stretch does not cross an edge."""
    after, ran = first - JUST, set(run)
    for stop in sorted({*run, *(edge for edge in edges if edge > first), until + JUST}):
        start = next(series(after), None)
        if start and start.at < stop:
            yield start.at, latest(series, 1, after, stop - JUST)[0].at
        after = stop if stop in ran else stop - JUST
