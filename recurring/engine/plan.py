"""Decides which of a task's occurrences run or are skipped at a given time. Uses no database.

The tick saves the result, and the forecast calls `plan` repeatedly for future times. Terms:

- Pending: the task's first occurrence that has not been handled.
- Owed: a pending occurrence that runs however late it is, whatever the `missed` setting says.
- Chore, rare: a chore is followed by another occurrence within a week, and a rare one is not.
- Dropped: skipped because it is a chore that falls in a vacation.
- Held back: skipped because the task has `if_open: wait`, and an earlier to-do is still open.
- Early: a to-do that appears before its occurrence, because of `days_early` or a reminder.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.occurrences.lapsing import lapse_of, last_lapse, latest_by
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence, latest, resolve, start_of, stored
from recurring.schedule.clock_changes import DAY, MINUTE

CATCH_UP_LIMIT = 366
EARLY_LIMIT = 100
# The task's cache of handled occurrences is cleared once all of them are this far in the past. By
# then no change of zone can put one in the future again.
_FORGOTTEN = timedelta(days=2)
_BEGINNING = datetime(1800, 1, 1, tzinfo=UTC)
_END = datetime(9000, 1, 1, tzinfo=UTC)


class Stretch(NamedTuple):
    """Consecutive occurrences that do not run, all for one reason."""

    first: Occurrence
    last: Occurrence
    reason: str


class Plan(NamedTuple):
    """What becomes of one task at one moment."""

    run: list[Occurrence]
    """The occurrences that now make a to-do, or are queued."""
    skipped: list[Stretch]
    held_days: list[date]
    """The days on which `if_open: wait` held an occurrence back."""
    leaves: Due
    """The task's state after this plan, which is the input to the next plan."""
    wake_at: datetime | None
    whole_day: bool
    finished: bool
    assignees: list[int | None]
    """For each occurrence in `run`, the id of the member whose turn it is, or None."""

    @property
    def following(self) -> Occurrence | None:
        """The occurrence that the task waits for next."""
        return self.leaves.pending


def plan(due: Due, now: datetime) -> Plan:
    """Returns which of a task's occurrences run now, which are skipped, and what comes next."""
    series = Series(due)
    waits_for_done = series.schedule.waits_for_done
    run: list[Occurrence] = []
    skipped: list[Stretch] = []
    held_days: list[date] = []
    if waits_for_done:
        run, following = _after_done(due, series, now)
    elif due.grace:
        # A monitor runs nothing. It only notices the occurrences whose grace ended with no ping.
        skipped = unheard(due, series, now - due.grace, "silent")
        following = next(series.unhandled(now - due.grace), None)
    else:
        until = _passed_by(due, series, now)
        unhandled = series.unhandled(_BEGINNING)
        first = next(unhandled, None)
        following = next(unhandled, None)
        is_only_one_due = first and first.at <= until and not (following and following.at <= until)
        may_be_skipped = due.missed == "skip" or due.vacations or due.open_since
        if first and is_only_one_due and not may_be_skipped:
            # Fast path for the usual case: exactly one occurrence is due, and nothing can skip it.
            run = [first]
        else:
            run, skipped, held_days = _catch_up(due, series, until)
            following = next(series.unhandled(until), None)
        due = _with_open(due, run)
        early = _early(due, series, until, now)
        if early:
            run = run + early
            following = next(series.unhandled(early[-1].at), None)

    owed = due.owed and following == due.pending
    handled = due.handled
    if not any(each.at > now - _FORGOTTEN for each in handled):
        handled = frozenset()
    assignees: list[int | None] = [None] * len(run)
    turns = due.turns
    if turns:
        in_order = not waits_for_done
        assignees, turns = turns.give_out([each.wall for each in run], in_order)
    leaves = _with_open(due, run)._replace(
        pending=following, owed=owed, handled=handled, turns=turns
    )
    wake_at = wake_time(leaves, now, _ends_with_a_drop(run, skipped))

    # An after-completion task with no next run has not finished: it waits for its to-do to close.
    waits_for_its_todo = waits_for_done and (run or not due.pending)
    if waits_for_its_todo:
        wake_at = wake_time_while_open(due, now)
    assert wake_at is None or wake_at > now, "a plan must leave nothing due"
    finished = following is None and not (waits_for_its_todo or series.schedule.is_undated)
    whole_day = series.schedule.rule.whole_day
    return Plan(run, skipped, held_days, leaves, wake_at, whole_day, finished, assignees)


def _ends_with_a_drop(run: list[Occurrence], skipped: list[Stretch]) -> bool:
    """Says whether a vacation dropped the last of the occurrences that a plan handled."""
    if not skipped or skipped[-1].reason != "vacation":
        return False
    return not run or run[-1].at < skipped[-1].last.at


def wake_time(due: Due, now: datetime, after_a_drop: bool = False) -> datetime | None:
    """Returns when `plan` next has something to do, or None if it never will.

    `after_a_drop` says that the occurrence before the pending one was dropped, so has no to-do.
    """
    if due.pause_ends:
        return due.pause_ends
    pending = due.pending
    if pending and due.grace:
        return pending.at + due.grace
    wake_at = pending.at if pending else None
    if pending and (due.vacations or due.is_early or due.handled):
        wake_at = _wake_time_for(pending, due, Series(due), now)
    if due.triggered and pending and wake_at == pending.at:
        wake_at = minute_of(pending.at)
    if due.automation or due.if_open not in ("auto", "replace"):
        return wake_at
    times = [wake_at, *_times_to_close_older(due, now)]
    if due.vacations and due.if_open == "auto" and not after_a_drop:
        times.append(_lapse_in_vacation(due, now))
    return min(filter(None, times), default=None)


def wake_time_while_open(due: Due, now: datetime) -> datetime | None:
    """Returns when an after-completion task with an open to-do must be looked at, if ever."""
    runs_out_at = stored(due.schedule).runs_out_at(now, due.place)
    if runs_out_at is None:
        return None
    # A quota's to-do that was needed on the day before a vacation is not needed during it.
    departures = [each.start for each in due.vacations if each.start > now]
    return min([runs_out_at, *departures])


def _times_to_close_older(due: Due, now: datetime) -> Iterator[datetime | None]:
    """Yields the times at which open to-dos may be replaced or lapse, though no to-do is added."""
    schedule = stored(due.schedule)
    if due.if_open == "auto":
        if not schedule.rule.repeats_by_days:
            return
        yield last_lapse(due.schedule, schedule.where(due.place), due.due_within, now)
    if due.is_early or due.handled:
        # A to-do that was taken or added early closes older to-dos only at its scheduled time.
        soonest = next(Series(due).named(now), None)
        if soonest and not (due.pending and due.pending.at <= soonest.at):
            yield soonest.at


def _lapse_in_vacation(due: Due, now: datetime) -> datetime | None:
    """Returns when the latest to-do lapses, if the task would sleep through that in a vacation."""
    series = Series(due)
    pending = due.pending
    if not (pending and series.schedule.rule.repeats_by_days and series.vacation_of(pending)):
        return None
    last = latest_by(series.schedule, series.place, pending.at - JUST)
    if last is None:
        return None
    lapse = lapse_of(due.schedule, series.place, last, due.due_within)
    if lapse is None or lapse.at <= now:
        return None
    return lapse.at


def _wake_time_for(pending: Occurrence, due: Due, series: Series, now: datetime) -> datetime:
    """Returns when the pending occurrence must be handled, given vacations and early to-dos."""
    vacation = series.vacation_of(pending)
    if vacation and series.is_chore(pending):
        # Dropped chores are logged together once the vacation is over, so the task sleeps
        # until then, unless a rare occurrence comes first.
        if series.schedule.waits_for_done:
            return vacation.end
        survivor = next(series.undropped(pending.at), None)
        if survivor is None:
            return vacation.end
        return min(vacation.end, survivor.at)
    if _is_held_back(due, now):
        return pending.at
    wake_at = appears_at(due, series, pending)
    if wake_at <= now < pending.at and pending.at > _furthest_early(series, now, pending.at):
        # `EARLY_LIMIT` to-dos are already early. Wake when the first of them is due, which makes
        # room for another.
        return next(series.named(now)).at
    return wake_at


def unheard(due: Due, series: Series, until: datetime, reason: str) -> list[Stretch]:
    """Returns the stretches of a monitor's occurrences, up to `until`, that have had no ping."""
    # Split the stretches at occurrences that already have a run.
    edges = [each.at for each in due.handled]
    return [Stretch(first, last, reason) for first, last in _left_out(series, [], edges, until)]


def _after_done(
    due: Due, series: Series, now: datetime
) -> tuple[list[Occurrence], Occurrence | None]:
    """Returns what an after-completion task runs now, and what it then waits for."""
    pending = due.pending
    # A vacation postpones this occurrence instead of dropping it. The next one is counted from its
    # completion, so if it were dropped the task would never run again.
    for vacation in due.vacations:
        if pending is None or pending.at > now:
            break
        if vacation.covers(pending.at) and series.is_chore(pending):
            back_at = min(now, vacation.end)
            pending = next(series.schedule.upcoming(back_at, series.place), None)
    if pending and not series.is_dropped(pending) and appears_at(due, series, pending) <= now:
        return [pending], None
    return [], pending


def _passed_by(due: Due, series: Series, now: datetime) -> datetime:
    """Returns the time up to which occurrences are handled, which is usually now."""
    if due.triggered:
        # A follower's occurrences that are seconds apart all belong to their minute.
        return minute_of(now) + MINUTE - JUST
    if not (due.vacations and series.schedule.rule.whole_day):
        return now
    # A vacation drops a whole day only once the day is over, since its owner may be back sooner.
    before_today = series.schedule.still_to_come(now, series.place, today_too=True)
    today = next(series.unhandled(before_today), None)
    if today and today.at <= now and series.is_dropped(today):
        return today.at - JUST
    return now


def _catch_up(
    due: Due, series: Series, until: datetime
) -> tuple[list[Occurrence], list[Stretch], list[date]]:
    """Decides what happens to each unhandled occurrence up to `until`.

    Returns the occurrences that run, the stretches that are skipped, and the days on which an open
    to-do held an occurrence back.
    """
    pending = next(series.unhandled(_BEGINNING), None)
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
            return "vacation"
        if held_from and each.at >= held_from:
            return "still_open"
        if merged_from and each.at >= merged_from:
            return "merged"
        for reason, end in gaps.items():
            if each.at < end:
                return reason
        return "late"

    edges = [edge for vacation in due.vacations for edge in vacation]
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
    found = latest(series.undropped, most, after, until)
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
    after = _BEGINNING
    for stop in sorted({*run_times, *passed_edges, until + JUST}):
        first = next(series.unhandled(after), None)
        if first and first.at < stop:
            [last] = latest(series.unhandled, 1, first.at - JUST, stop - JUST)
            yield first, last
        # An occurrence at an edge begins the next stretch, unless it runs.
        after = stop if stop in run_times else stop - JUST


def _days(series: Series, since: datetime, until: datetime) -> Iterator[date]:
    """Yields each day between two times that has an occurrence, going back a year at most."""
    each = next(series.undropped(max(since, until - CATCH_UP_LIMIT * DAY) - JUST), None)
    while each and each.at <= until:
        yield each.wall.date()
        tomorrow = start_of(each.wall.date() + DAY, series.place)
        each = next(series.undropped(max(each.at, tomorrow - JUST)), None)


def _early(due: Due, series: Series, until: datetime, now: datetime) -> list[Occurrence]:
    """Returns the occurrences after `until` whose to-dos appear now, ahead of their time.

    These are not late, so the task's `missed` setting does not apply to them.
    """
    if not due.is_early or _is_held_back(due, now):
        return []

    def appears(each: Occurrence) -> bool:
        # Do not add a chore early if a vacation will drop it. It stays unhandled until its own
        # time, in case the vacation is cancelled.
        return appears_at(due, series, each) <= now and not series.is_dropped(each)

    found = list(takewhile(appears, islice(series.unhandled(until), EARLY_LIMIT + 1)))
    if not found:
        return []
    furthest = _furthest_early(series, now, found[-1].at)
    return [each for each in found if each.at <= furthest]


def _furthest_early(series: Series, now: datetime, reach: datetime) -> datetime:
    """Returns the time of the last occurrence that `EARLY_LIMIT` lets appear early.

    Returns `_END` if there are fewer than `EARLY_LIMIT` occurrences between `now` and `reach`.
    """
    nearer = takewhile(lambda each: each.at < reach, series.named(now))
    last = next(islice(nearer, EARLY_LIMIT - 1, None), None)
    return last.at if last else _END


def appears_at(due: Due, series: Series, each: Occurrence) -> datetime:
    """Returns when an occurrence's to-do appears: on time, days early, or at its first reminder."""
    at = each.at
    if due.days_early:
        at = resolve(each.wall - timedelta(due.days_early), series.place.zone)
    if due.lead:
        at = min(at, due.lead.first_reminder(each, series.schedule.rule.whole_day))
    return at


def _is_held_back(due: Due, now: datetime) -> bool:
    """Says whether the task is waiting for an open to-do that is already due."""
    return due.if_open == "wait" and due.open_since is not None and due.open_since <= now


def _with_open(due: Due, run: list[Occurrence]) -> Due:
    """Returns `due` with `open_since` updated for the to-dos in `run`, under `if_open: wait`."""
    if not run or due.if_open != "wait" or due.automation:
        return due
    return due._replace(open_since=min(run[0].at, due.open_since or run[0].at))
