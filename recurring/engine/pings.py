"""Handles the pings that a monitored job sends. The tick detects missing pings, through `plan`."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, lock
from recurring.accounts.user import User
from recurring.engine.catch_up import handle_due
from recurring.engine.claimed import due_of
from recurring.engine.followers.run_ends import start_followers
from recurring.engine.followers.triggering import lock_owner_if_followed
from recurring.engine.next_run import NextRuns
from recurring.engine.planning.passed import unheard
from recurring.engine.pruning import MOST_KEPT
from recurring.engine.resuming import resume
from recurring.engine.writes import stretch_values
from recurring.invalid import Missing
from recurring.jobs import health
from recurring.occurrences.grace import EARLIEST_PING, is_begun_again
from recurring.occurrences.record import run_values
from recurring.occurrences.series import Series
from recurring.schedule import JUST, Occurrence, latest
from recurring.schedule.clock_changes import MINUTE
from recurring.storage.db import count, session
from recurring.tasks.fields import workable
from recurring.tasks.run import PING, Run, run_by_hand
from recurring.tasks.task import Task
from recurring.wording import Phrase

# Limits on "extra" pings, which match no scheduled occurrence. Notes have the same limits, apart.
EXTRA_A_MINUTE = 10
EXTRA_KEPT = 50
_NOTE = Phrase("target.log")
_LONGEST_RUN = timedelta(days=31)


class TooMany(Exception):
    """Raised when a monitor exceeds its limit of extra pings per minute."""


def monitor_with(secret: str) -> Task:
    """Returns the monitor that has this secret in its address. Raises Missing if there is none."""
    monitors = sa.select(Task).join(User).where(Task.grace.is_not(None), Task.not_deleted())
    task = session.scalar(monitors.where(Task.ping_secret == secret, User.disabled.is_(False)))
    if task is None:
        raise Missing
    return task


def started(task: Task, now: datetime) -> None:
    """Notes that the job has begun. The first start within a grace begins that grace again."""
    # Ignore repeats within a second, so that a flood of pings does not keep taking the lock.
    if task.ping_started_at and abs(now - task.ping_started_at) < timedelta(seconds=1):
        return
    lock_owner_if_followed(task.id)
    lock(task)
    _find_silences(task, now)
    task.ping_started_at = now
    awaited = task.next_run_at
    if task.state != "active" or awaited is None or not task.grace:
        return
    grace = timedelta(seconds=task.grace)
    if is_begun_again(awaited, grace, now) and not is_begun_again(awaited, grace, task.grace_from):
        task.grace_from = now
        task.wake_at = now + grace


def noted(task: Task, output: str, now: datetime) -> None:
    """Adds the job's words to the log, and changes nothing else. Raises TooMany in a flood."""
    _require_room(task, _NOTE, EXTRA_A_MINUTE, now)
    lock(task)
    _make_room(task, _NOTE, EXTRA_A_MINUTE, EXTRA_KEPT, now)
    run = run_by_hand(task, now, "skipped", "log")
    run.target = _NOTE
    run.output = output


def ended(task: Task, status: int | None, output: str, now: datetime) -> None:
    """Logs the end of the monitored job, and updates the monitor's health.

    `status` is the job's exit status, or None for a failure that gave none. Raises TooMany in a
    flood of pings.
    """
    outcome = "succeeded" if status == 0 else "failed"
    is_expected = task.next_run_at and task.next_run_at <= now + EARLIEST_PING
    if not is_expected:
        # This is checked before any lock is taken, so that a flood holds nobody up.
        _require_room(task, PING, _most_a_minute(task, outcome), now)
    is_followed = lock_owner_if_followed(task.id)
    lock(task)
    if task.awaits_first_ping:
        _start_watching(task, now)
    _find_silences(task, now)
    schedule = workable(task)
    if schedule and schedule.counts_from_ping:
        # These are all the runs that it has, so they are kept as long as any others.
        run = _log_extra(task, outcome, MOST_KEPT, now)
        _count_again(task, now)
    else:
        answered = _count_for_an_occurrence(task, outcome, now)
        run = answered or _log_extra(task, outcome, EXTRA_KEPT, now)
    run.started_at = _believable_start(task, now)
    task.ping_started_at = None
    run.ended_at = now
    run.target = PING
    run.output = output
    run.reason = None if status == 0 else "error"
    run.result = _result(status)
    if status == 0:
        health.pinged_well(task, run.scheduled_for is not None, now)
    elif not task.is_halted:
        health.went_wrong({task.id: health.Trouble("failed", run=run)}, now)
    if is_followed:
        start_followers(run, now)


def _find_silences(task: Task, now: datetime) -> None:
    """Does what the tick has yet to do for a locked monitor, so that a late ping hides nothing."""
    if task.wake_at and task.wake_at <= now:
        handle_due([task.id], now)
        lock(task)


def _result(status: int | None) -> Phrase:
    if status is None:
        return Phrase("run.reported_failure")
    if status == 0:
        return Phrase("run.reported_success")
    return Phrase("run.exit_status", status=status)


def _believable_start(task: Task, now: datetime) -> datetime | None:
    """Returns when the job said that it began, unless that is too long ago or in the future."""
    began = task.ping_started_at
    if began and now - _LONGEST_RUN < began <= now:
        return began
    return None


def _start_watching(task: Task, now: datetime) -> None:
    """Activates a monitor at its first ping.

    It starts from the latest occurrence that is still within its grace period, or else from now.
    """
    schedule = workable(task)
    if not schedule:
        return
    place = schedule.where(calendar_of(task).place(task.zone))
    since = max(task.halted_at or now, now - timedelta(seconds=task.grace or 0))
    in_grace = latest(lambda moment: schedule.after(moment, place), 1, since, now)
    start = in_grace[0].at if in_grace else now
    resume(NextRuns.of(task, now), task, start)


def _count_for_an_occurrence(task: Task, outcome: str, now: datetime) -> Run | None:
    """Logs the ping as the run of the occurrence that it answers, and returns the run.

    That is the latest past occurrence with no ping yet, or else one that it is a little early for.
    Returns None if there is neither.
    """
    if task.state != "active" or task.next_run_at is None or not workable(task):
        return None
    calendar = calendar_of(task)
    due = due_of(task, calendar)
    series = Series(due)
    before_pending = task.next_run_at - JUST
    first = next(series.unhandled(before_pending), None)
    if first is None or not _may_be_early(series, first, now):
        return None

    waiting = latest(series.unhandled, 1, before_pending, now)
    answered = waiting[0] if waiting else first
    whole_day = series.schedule.rule.whole_day
    # The one ping also stands for any earlier occurrences that are still within their grace.
    for merged in unheard(due, series, answered.at - JUST, "merged"):
        session.add(Run(**stretch_values(calendar, task, merged, whole_day, now)))
    run = Run(**run_values(calendar, task, answered, whole_day, outcome, now))
    session.add(run)
    NextRuns.of(task, now).wait_for(task, next(series.named(answered.at), None))
    return run


def _may_be_early(series: Series, coming: Occurrence, now: datetime) -> bool:
    """Says whether a ping now counts for an occurrence that is still to come."""
    early_by = coming.at - now
    if early_by <= MINUTE:
        return True
    if early_by > EARLIEST_PING:
        return False
    nearest = next(series.named(now - early_by - JUST), coming)
    return nearest.at >= coming.at


def _count_again(task: Task, now: datetime) -> None:
    """Starts the count of an "at least every" monitor again, from a ping."""
    task.counts_from = now
    if task.is_halted:
        return
    # A time that was skipped belonged to the old count.
    session.execute(sa.delete(Run).where(Run.task_id == task.id, Run.ahead, Run.due_at > now))
    task.clear_next_run()
    NextRuns.of(task, now).start_from(task, now)


def _log_extra(task: Task, outcome: str, kept: int, now: datetime) -> Run:
    """Logs a ping that matches no occurrence, keeping only the latest `kept` such runs."""
    _make_room(task, PING, _most_a_minute(task, outcome), kept, now)
    return run_by_hand(task, now, outcome)


def _most_a_minute(task: Task, outcome: str) -> int:
    # Allow more for a ping that would change the monitor's health, so that a flood of failures
    # cannot block a success, or the reverse.
    is_news = (outcome == "succeeded") != (task.health == "ok")
    return 2 * EXTRA_A_MINUTE if is_news else EXTRA_A_MINUTE


def _make_room(task: Task, target: Phrase, a_minute: int, kept: int, now: datetime) -> None:
    """Erases the oldest extra pings or notes, to make room for one more. Raises TooMany."""
    _require_room(task, target, a_minute, now)
    extra = sa.select(Run.id).where(*_extra(task, target)).order_by(Run.id.desc())
    session.execute(sa.delete(Run).where(Run.id.in_(extra.offset(kept - 1))))


def _require_room(task: Task, target: Phrase, a_minute: int, now: datetime) -> None:
    """Raises TooMany if the monitor has had its share of extra pings, or notes, in a minute."""
    if count(Run, *_extra(task, target), Run.due_at.between(now - MINUTE, now)) >= a_minute:
        raise TooMany


def _extra(task: Task, target: Phrase) -> tuple[sa.ColumnElement[bool], ...]:
    """Returns the conditions that pick the runs of a monitor's extra pings, or of its notes."""
    return Run.task_id == task.id, Run.scheduled_for.is_(None), Run.target == target
