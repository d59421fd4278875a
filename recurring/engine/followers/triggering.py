"""Gives followers an occurrence when their leader's to-do is done, or its run ends.

A follower has the same owner as its leader. Whoever holds a leader's lock and waits for a
follower's has first locked that owner, so the order of the two cannot cause a deadlock. A tick
locks no owner, and so waits for no follower.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.user import Owner
from recurring.changes.record import UNDO_LASTS
from recurring.engine.followers.triggered import Triggers
from recurring.engine.next_run import NextRuns
from recurring.occurrences.triggers import WAITING_LIMIT, Cause, Trigger, cause_of, triggered
from recurring.schedule import Occurrence, stored, wall_of
from recurring.schedule.clock_changes import DAY
from recurring.schedule.kinds.after_task import MOST_AFTER_RUNS, AfterTask
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.leader_titles import leader_of
from recurring.tasks.run import Run, run_by_hand
from recurring.tasks.task import Task, many_tasks

_leader = aliased(Task)
_IS_IN_REACH = sa.exists().where(_leader.id == Task.after_task_id, _leader.user_id == Task.user_id)
_ITS_FOLLOWERS = (Task.after_task_id == sa.bindparam("leader"), Task.user_id == Owner.id)
_LEADERS_OWNER = sa.select(_leader.user_id).where(_leader.id == sa.bindparam("leader"))
_OWNER_IF_FOLLOWED = sa.select(Owner.id).where(
    Owner.id == _LEADERS_OWNER.scalar_subquery(), sa.exists().where(*_ITS_FOLLOWERS)
)


class Completion(NamedTuple):
    """A to-do that was done, or a run that ended."""

    cause: Cause
    at: datetime
    text_for: datetime | None
    """The local time that filled its placeholders, if anything did."""
    todo_id: int | None = None

    @classmethod
    def of_run(cls, run: Run, now: datetime) -> "Completion":
        cause = Cause(run.task_id, failed=run.status == "failed")
        return cls(cause, now, run.text_for or run.wall or run.seen)


def lock_followers(leader_ids: Collection[int]) -> list[Task]:
    """Locks and returns these tasks' followers. Deleted ones count, since they can be restored."""
    if not leader_ids:
        return []
    query = sa.select(Task).where(*_following(leader_ids)).order_by(Task.id)
    return list(filter(workable, many_tasks(locked(query))))


def lock_owner_if_followed(leader_id: int) -> bool:
    """Locks a task's owner if the task has followers, and returns whether it has.

    A caller that acts for no account calls this before it locks the task.
    """
    return session.scalar(locked(_OWNER_IF_FOLLOWED), {"leader": leader_id}) is not None


def with_busy_followers(leader_ids: Collection[int]) -> set[int]:
    """Locks the tasks' followers without waiting. Returns the leaders of those that are locked."""
    if not leader_ids:
        return set()
    query = sa.select(Task.id, Task.after_task_id).where(*_following(leader_ids))
    links = set(map(tuple, session.execute(query)))
    if links:
        links -= set(map(tuple, session.execute(locked(query, skip=True))))
    return {leader_id for _, leader_id in links if leader_id}


def _following(leader_ids: Collection[int]) -> tuple[sa.ColumnElement[bool], ...]:
    return Task.after_task_id.is_not(None), among(Task.after_task_id, leader_ids), _IS_IN_REACH


def after_runs(ends: Sequence[Completion], now: datetime) -> list[Task]:
    """Triggers the followers of automations and monitors whose runs have ended. Returns them."""
    followers = lock_followers({each.cause.leader_id for each in ends})
    by_owner = NextRuns.by_owner(followers, now)
    for task in followers:
        cause = cause_of(task.schedule)
        awaited = [each for each in ends if each.cause == cause]
        if not awaited:
            continue
        next_runs = by_owner[task.user_id]
        if task.automation or _has_room_that_day(next_runs, task, awaited[0]):
            trigger(next_runs, task, awaited)
        else:
            _log_no_room(task, now)
    return followers


def _has_room_that_day(next_runs: NextRuns, task: Task, end: Completion) -> bool:
    """Says whether a follower of runs may add another to-do, which no person has asked for.

    The account's daily limit counts it as adding `MOST_AFTER_RUNS`, whatever its leader does.
    """
    at = trigger_for(next_runs, task, end).occurrence.at
    times = {each.occurrence.at for each in next_runs.records.of(task)}
    times.update(each.at for each in triggered(task.triggers, task.schedule))
    return sum(at - DAY < each for each in times) < MOST_AFTER_RUNS


def _log_no_room(task: Task, now: datetime) -> None:
    if task.state == "active" and not task.deleted_at:
        run_by_hand(task, now, "skipped", "too_many_waiting")


def trigger(next_runs: NextRuns, task: Task, completions: Iterable[Completion]) -> None:
    """Gives a follower an occurrence for each completion, and sets its next run."""
    now = next_runs.now
    _, place = next_runs.schedule_of(task)
    new = [trigger_for(next_runs, task, each) for each in completions]
    triggers = Triggers.of(task, next_runs.records, place, now, new)
    waiting = triggers.waiting
    if task.is_halted and task.halted_at and task.halted_at < now - UNDO_LASTS:
        # The pause is past Undo, so what has fallen due in it will never come.
        waiting = triggers.after_a_pause(task, now - UNDO_LASTS, place)
    if len(waiting) > WAITING_LIMIT:
        _log_no_room(task, now)
    triggers._replace(waiting=waiting[:WAITING_LIMIT]).store_in(task)

    was_pending = task.pending
    next_runs.start_from(task, now)
    # A backdated completion gives an occurrence that is past, but that nothing has missed.
    if task.pending and task.pending != was_pending and task.pending.at <= now:
        task.next_run_owed = True


def trigger_for(next_runs: NextRuns, task: Task, completion: Completion) -> Trigger:
    """Returns the trigger that a completion is for this follower."""
    rule = stored(task.schedule).rule
    assert isinstance(rule, AfterTask)
    _, place = next_runs.schedule_of(task)
    ended = Occurrence(completion.at, wall_of(completion.at, place.zone))
    text_for = completion.text_for
    if text_for is None or (completion.todo_id and _follows_a_quota(task)):
        # A quota's to-do carries on from day to day, and stands for the day on which it is done.
        text_for = ended.wall
    occurrence = rule.following(ended, place)
    return Trigger(completion.cause, completion.todo_id, ended, text_for, occurrence)


def _follows_a_quota(task: Task) -> bool:
    leader = leader_of(task)
    schedule = workable(leader) if leader else None
    return schedule is not None and schedule.is_quota
