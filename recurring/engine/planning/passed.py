"""Decides which of the occurrences that have passed run, and why each of the others does not."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import partial
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence, latest, start_of
from recurring.schedule.clock_changes import DAY

CATCH_UP_LIMIT = 366
BEGINNING = datetime(1800, 1, 1, tzinfo=UTC)


class Stretch(NamedTuple):
    """Consecutive occurrences that do not run, all for one reason."""

    first: Occurrence
    last: Occurrence
    reason: str


def catch_up(
    due: Due, series: Series, until: datetime
) -> tuple[list[Occurrence], list[Stretch], list[date]]:
    """Decides what happens to each unhandled occurrence up to `until`.

    Returns the occurrences that run, the stretches that are skipped, and the days on which an open
    to-do held an occurrence back.
    """
    pending = next(series.unhandled(BEGINNING), None)
    if pending is None or pending.at > until:
        return [], [], []
    is_owed = due.owed and not series.is_dropped(pending)
    gaps = _gaps(due)
    if is_owed:
        # Moving to a zone further east can put more occurrences in the past, after the owed one.
        # Any that are skipped get the reason "travel".
        gaps["travel"] = minute_of(until)
        run = [pending, *_caught_up(due, series, pending.at, until, gaps)]
    else:
        run = _caught_up(due, series, pending.at - JUST, until, gaps)

    merged_from = None
    held_from = None
    if due.automation:
        # An automation has one queued run at most, and later occurrences are merged into that.
        room = 0 if due.open_since else 1
        if len(run) > room:
            merged_from = run[room].at
        run = run[:room]
    elif due.if_open == "wait":
        # An open to-do blocks every occurrence from its due time on. A to-do made now blocks later
        # occurrences too, so at most one runs.
        if due.open_since:
            run = [each for each in run if each.at < due.open_since]
        run = run[:1]
        held_from = run[0].at + JUST if run else due.open_since

    def reason_to_skip(each: Occurrence) -> str:
        if series.is_dropped(each):
            return "away" if due.roster and due.roster.personal else "vacation"
        if held_from and each.at >= held_from:
            return "still_open"
        if merged_from and each.at >= merged_from:
            return "merged"
        for reason, end in gaps.items():
            if each.at < end:
                return reason
        return "late"

    edges = [edge for vacation in due.times_away(pending.at, until) for edge in vacation]
    held_days = []
    if merged_from:
        edges.append(merged_from)
    if held_from:
        edges.append(held_from)
        held_days = list(_days(series, held_from, until))
    skipped = []
    for first, last in _left_out(series, run, edges, until):
        skipped.append(Stretch(first, last, reason_to_skip(first)))
    return run, skipped, held_days


def unheard(due: Due, series: Series, until: datetime, reason: str) -> list[Stretch]:
    """Returns the stretches of a monitor's occurrences, up to `until`, that have had no ping."""
    # Split the stretches at occurrences that already have a run.
    edges = [each.at for each in due.handled]
    return [Stretch(first, last, reason) for first, last in _left_out(series, [], edges, until)]


def _gaps(due: Due) -> dict[str, datetime]:
    """Returns the end of each period in which the task could not run, keyed by skip reason."""
    ends = {"deleted": due.restored_at, "absence": due.absence_ended, "outage": due.outage_ended}
    return {reason: minute_of(end) for reason, end in ends.items() if end}


def _caught_up(
    due: Due, series: Series, after: datetime, until: datetime, gaps: dict[str, datetime]
) -> list[Occurrence]:
    """Returns the occurrences between two times that the task's `missed` setting lets run."""
    if due.missed == "skip" and gaps:
        ended = max(gaps.values())
        since = series.schedule.still_to_come(ended, series.place, today_too=not due.automation)
        after = max(after, min(since, ended - JUST))
    most = CATCH_UP_LIMIT if due.missed in ("all", "skip") else 1
    found = latest(partial(series.undropped, until=until), most, after, until)
    if due.missed == "auto":
        with_rare_ones = sorted({*series.rare(after, until), *found})
        return with_rare_ones[-CATCH_UP_LIMIT:]
    return found


def _left_out(
    series: Series, run: list[Occurrence], edges: list[datetime], until: datetime
) -> Iterator[tuple[Occurrence, Occurrence]]:
    """Yields (first, last) for each stretch of occurrences up to `until` that are not in `run`.

    `edges` are times at which the reason for skipping may change, so stretches are split there.
    """
    run_times = {each.at for each in run}
    passed_edges = [edge for edge in edges if edge <= until]
    after = BEGINNING
    for stop in sorted({*run_times, *passed_edges, until + JUST}):
        first = next(series.unhandled(after), None)
        if first and first.at < stop:
            [last] = latest(series.unhandled, 1, first.at - JUST, stop - JUST)
            yield first, last
        # An occurrence at an edge begins the next stretch, unless it runs.
        after = stop if stop in run_times else stop - JUST


def _days(series: Series, since: datetime, until: datetime) -> Iterator[date]:
    """Yields each day between two times that has an occurrence, going back a year at most."""
    each = next(series.undropped(max(since, until - CATCH_UP_LIMIT * DAY) - JUST, until), None)
    while each:
        yield each.wall.date()
        tomorrow = start_of(each.wall.date() + DAY, series.place)
        each = next(series.undropped(max(each.at, tomorrow - JUST), until), None)
