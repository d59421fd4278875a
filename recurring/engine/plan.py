"""What becomes of a task's occurrences at a moment. Pure: the SQL around it decides nothing.

The tick saves what this says, and the forecast runs it ahead.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence, latest, resolve, start_of
from recurring.schedule.clock_changes import DAY

CATCH_UP_LIMIT = 366
EARLY_LIMIT = 100
# No change of zone brings round again what is this long past.
_FORGOTTEN = timedelta(days=2)
_BEGINNING, _END = datetime(1800, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


class Stretch(NamedTuple):
    first: Occurrence
    last: Occurrence
    reason: str


class Plan(NamedTuple):
    run: list[Occurrence]
    skipped: list[Stretch]
    held_days: list[date]
    """The days on which `if_open: wait` held an occurrence back."""
    leaves: Due
    """How the task stands afterwards."""
    wake_at: datetime | None
    whole_day: bool
    finished: bool
    assignees: list[int | None]
    """Whose turn each of `run` is."""

    @property
    def following(self) -> Occurrence | None:
        return self.leaves.pending


def plan(due: Due, now: datetime) -> Plan:
    series, skipped, held_days = Series(due), list[Stretch](), list[date]()
    if series.schedule.waits_for_done:
        run, following = _after_done(due, series, now)
    elif due.grace:
        run, skipped = [], unheard(due, series, now - due.grace, "silent")
        following = next(series.unhandled(now - due.grace), None)
    else:
        until = _passed_by(due, series, now)
        ahead = series.unhandled(_BEGINNING)
        first, following = next(ahead, None), next(ahead, None)
        is_alone = first and first.at <= until and not (following and following.at <= until)
        if first and is_alone and due.missed != "skip" and not (due.vacations or due.open_since):
            run = [first]
        else:
            run, skipped, held_days = _catch_up(due, series, until)
            following = next(series.unhandled(until), None)
        due = _with_open(due, run)
        if early := _early(due, series, until, now):
            run, following = run + early, next(series.unhandled(early[-1].at), None)
    owed = due.owed and following == due.pending
    handled = (
        due.handled if any(each.at > now - _FORGOTTEN for each in due.handled) else frozenset()
    )
    assignees, turns = list[int | None]([None]) * len(run), due.turns
    if turns:
        in_order = not series.schedule.waits_for_done
        assignees, turns = turns.give_out([each.wall for each in run], in_order)
    leaves = _with_open(due, run)._replace(
        pending=following, owed=owed, handled=handled, turns=turns
    )
    wake_at = wake_time(leaves, now)
    assert wake_at is None or wake_at > now, "a plan must leave nothing due"
    # An after-completion task with no next run is waiting for its to-do to be closed.
    finished = following is None and not (
        series.schedule.waits_for_done and (run or not due.pending)
    )
    whole_day = series.schedule.rule.whole_day
    return Plan(run, skipped, held_days, leaves, wake_at, whole_day, finished, assignees)


def wake_time(due: Due, now: datetime) -> datetime | None:
    """When `plan` next has something to do."""
    if due.pause_ends:
        return due.pause_ends
    pending = due.pending
    if pending and due.grace:
        return pending.at + due.grace
    if not (due.vacations or due.is_early or due.handled):
        return pending.at if pending else None
    series, wake_at = Series(due), None
    vacation = series.vacation_of(pending) if pending else None
    if pending and vacation and series.is_chore(pending):
        # Dropped chores are logged as one stretch, once it is over.
        kept = None if series.schedule.waits_for_done else next(series.kept(pending.at), None)
        wake_at = min(vacation.end, kept.at) if kept else vacation.end
    elif pending:
        wake_at = pending.at if _waits(due, now) else appears_at(due, series, pending)
        if wake_at <= now < pending.at and pending.at > _furthest_early(series, now, pending.at):
            wake_at = next(series.named(now)).at
    # One that was taken, or came early, replaces older to-dos only when its own time comes.
    if due.if_open == "replace" and (soonest := next(series.named(now), None)):
        is_handled = pending is None or soonest.at < pending.at
        wake_at = min(soonest.at, wake_at or soonest.at) if is_handled else wake_at
    return wake_at


def unheard(due: Due, series: Series, until: datetime, reason: str) -> list[Stretch]:
    """A monitor's occurrences that have had no ping. One that is logged already ends a stretch."""
    edges = [each.at for each in due.handled]
    return [Stretch(*each, reason) for each in _left_out(series, [], edges, until)]


def _after_done(
    due: Due, series: Series, now: datetime
) -> tuple[list[Occurrence], Occurrence | None]:
    """The next is counted from when this one is done, so this one is deferred and never dropped."""
    pending = due.pending
    for vacation in due.vacations:
        if (
            pending
            and pending.at <= now
            and vacation.covers(pending.at)
            and series.is_chore(pending)
        ):
            pending = next(series.schedule.upcoming(min(now, vacation.end), series.place), None)
    if pending and not series.is_dropped(pending) and appears_at(due, series, pending) <= now:
        return [pending], None
    return [], pending


def _passed_by(due: Due, series: Series, now: datetime) -> datetime:
    """A vacation drops a whole day only once it is over, since its owner may be back sooner."""
    if due.vacations and series.schedule.rule.whole_day:
        today = next(series.unhandled(series.schedule.still_to_come(now, series.place, True)), None)
        if today and today.at <= now and series.is_dropped(today):
            return today.at - JUST
    return now


def _catch_up(
    due: Due, series: Series, until: datetime
) -> tuple[list[Occurrence], list[Stretch], list[date]]:
    pending = next(series.unhandled(_BEGINNING), None)
    if pending is None or pending.at > until:
        return [], [], []
    owed = [pending] if due.owed and not series.is_dropped(pending) else []
    ends = {
        "deleted": due.restored_at,
        "absence": due.absence_ended,
        "outage": due.outage_ended,
        # A move east can leave further occurrences behind the one that is owed.
        "travel": until if owed else None,
    }
    gaps = {why: minute_of(end) for why, end in ends.items() if end}
    run = owed + _not_lost(due, series, pending.at if owed else pending.at - JUST, until, gaps)

    merged, held_from = list[Occurrence](), None
    if due.automation:
        room = 0 if due.open_since else 1
        run, merged = run[:room], run[room:]
    elif due.if_open == "wait":
        run = [each for each in run if not (due.open_since and each.at >= due.open_since)][:1]
        held_from = run[0].at + JUST if run else due.open_since

    def why(each: Occurrence) -> str:
        if series.is_dropped(each):
            return "vacation"
        if held_from and each.at >= held_from:
            return "still_open"
        if merged and each.at >= merged[0].at:
            return "merged"
        return next((reason for reason, end in gaps.items() if each.at < end), "late")

    edges = [edge for vacation in due.vacations for edge in vacation]
    edges += [*filter(None, [held_from]), *(each.at for each in merged[:1])]
    skipped = [Stretch(*each, why(each[0])) for each in _left_out(series, run, edges, until)]
    return run, skipped, list(_days(series, held_from, until)) if held_from else []


def _not_lost(
    due: Due, series: Series, after: datetime, until: datetime, gaps: dict[str, datetime]
) -> list[Occurrence]:
    """Those that `missed` lets run."""
    if due.missed == "skip" and gaps:
        ended, is_todo = max(gaps.values()), not due.automation
        since = series.schedule.still_to_come(ended, series.place, today_too=is_todo)
        after = max(after, min(since, ended - JUST))
    most = CATCH_UP_LIMIT if due.missed in ("all", "skip") else 1
    found = latest(series.kept, most, after, until)
    if due.missed == "auto":
        return sorted({*series.rare(after, until), *found})[-CATCH_UP_LIMIT:]
    return found


def _left_out(
    series: Series, run: list[Occurrence], edges: list[datetime], until: datetime
) -> Iterator[tuple[Occurrence, Occurrence]]:
    """The first and last of each stretch that does not run. A stretch does not cross an edge."""
    after, ran = _BEGINNING, {each.at for each in run}
    for stop in sorted({*ran, *(edge for edge in edges if edge <= until), until + JUST}):
        first = next(series.unhandled(after), None)
        if first and first.at < stop:
            yield first, latest(series.unhandled, 1, first.at - JUST, stop - JUST)[0]
        after = stop if stop in ran else stop - JUST


def _days(series: Series, since: datetime, until: datetime) -> Iterator[date]:
    each = next(series.kept(max(since, until - CATCH_UP_LIMIT * DAY) - JUST), None)
    while each and each.at <= until:
        yield each.wall.date()
        tomorrow = start_of(each.wall.date() + DAY, series.place)
        each = next(series.kept(max(each.at, tomorrow - JUST)), None)


def _early(due: Due, series: Series, until: datetime, now: datetime) -> list[Occurrence]:
    """These are not late, so `missed` has no say over them."""
    if not due.is_early or _waits(due, now):
        return []

    def appears(each: Occurrence) -> bool:
        # A chore that a vacation will drop waits for its own time, in case plans change.
        return appears_at(due, series, each) <= now and not series.is_dropped(each)

    found = list(takewhile(appears, islice(series.unhandled(until), EARLY_LIMIT + 1)))
    furthest = _furthest_early(series, now, found[-1].at if found else now)
    return [each for each in found if each.at <= furthest]


def _furthest_early(series: Series, now: datetime, reach: datetime) -> datetime:
    """The last that may appear early, if that is before `reach`."""
    nearer = takewhile(lambda each: each.at < reach, series.named(now))
    last = next(islice(nearer, EARLY_LIMIT - 1, None), None)
    return last.at if last else _END


def appears_at(due: Due, series: Series, each: Occurrence) -> datetime:
    at = each.at
    if due.days_early:
        at = resolve(each.wall - timedelta(due.days_early), series.place.zone)
    return (
        min(at, due.lead.first_reminder(each, series.schedule.rule.whole_day)) if due.lead else at
    )


def _waits(due: Due, now: datetime) -> bool:
    return due.if_open == "wait" and due.open_since is not None and due.open_since <= now


def _with_open(due: Due, run: list[Occurrence]) -> Due:
    if not run or due.if_open != "wait" or due.automation:
        return due
    return due._replace(open_since=min(run[0].at, due.open_since or run[0].at))
