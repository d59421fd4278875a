"""The plan: what becomes of one task at one moment."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.engine.planning.early import appears_at, early_ones
from recurring.engine.planning.passed import BEGINNING, Stretch, catch_up, unheard
from recurring.engine.planning.waking import wake_time, wake_time_while_open
from recurring.occurrences.grace import grace_ends
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence
from recurring.schedule.clock_changes import MINUTE

# The task's cache of handled occurrences is cleared once all of them are this far in the past. By
# then no change of zone can put one in the future again.
_FORGOTTEN = timedelta(days=2)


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
        until = now - due.grace
        if due.pending and now < grace_ends(due.pending.at, due.grace, due.grace_from):
            until = due.pending.at - JUST
        skipped = unheard(due, series, until, "silent")
        following = next(series.unhandled(until), None)
    else:
        until = _passed_by(due, series, now)
        unhandled = series.unhandled(BEGINNING)
        first = next(unhandled, None)
        following = next(unhandled, None)
        is_only_one_due = first and first.at <= until and not (following and following.at <= until)
        may_be_skipped = due.missed == "skip" or due.may_drop or due.open_since
        if first and is_only_one_due and not may_be_skipped:
            # Fast path for the usual case: exactly one occurrence is due, and nothing can skip it.
            run = [first]
        else:
            run, skipped, held_days = catch_up(due, series, until)
            following = next(series.unhandled(until), None)
        due = _with_open(due, run)
        early = early_ones(due, series, until, now)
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
    if not skipped or skipped[-1].reason not in ("vacation", "away"):
        return False
    return not run or run[-1].at < skipped[-1].last.at


def _after_done(
    due: Due, series: Series, now: datetime
) -> tuple[list[Occurrence], Occurrence | None]:
    """Returns what an after-completion task runs now, and what it then waits for."""
    pending = due.pending
    if pending is None:
        return [], None
    # A vacation postpones this occurrence instead of dropping it. The next one is counted from its
    # completion, so if it were dropped the task would never run again.
    for vacation in due.times_away(pending.at, now):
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
    if not (due.may_drop and series.schedule.rule.whole_day):
        return now
    # A vacation drops a whole day only once the day is over, since its owner may be back sooner.
    before_today = series.schedule.still_to_come(now, series.place, today_too=True)
    today = next(series.unhandled(before_today), None)
    if today and today.at <= now and series.is_dropped(today):
        return today.at - JUST
    return now


def _with_open(due: Due, run: list[Occurrence]) -> Due:
    """Returns `due` with `open_since` updated for the to-dos in `run`, under `if_open: wait`."""
    if not run or due.if_open != "wait" or due.automation:
        return due
    return due._replace(open_since=min(run[0].at, due.open_since or run[0].at))
