"""Stops a follower whose leader is deleted or out of reach, and restarts it when that is mended.

None of this is recorded. It follows from the tasks as they stand, whichever verb, Undo or import
left them so.
"""

from collections.abc import Collection, Hashable, Sequence
from datetime import datetime
from functools import cache

import sqlalchemy as sa

from recurring.changes import recording
from recurring.engine.next_run import NextRuns
from recurring.engine.resuming import resume
from recurring.engine.waiting_runs import drop_waiting
from recurring.invalid import Invalid
from recurring.notices import leaders as notices
from recurring.occurrences.triggers import cause_of
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.chains import links_of, require_sound_chain
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task, many_tasks
from recurring.wording import Phrase, code_of

_STOPS = {"stop.leader_gone", "stop.leader_unfit", "stop.leader_chain"}


class Links:
    """Watches tasks through a change. Make it before the change, and call `check` after."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._before = {task: _what_links_need(task) for task in tasks}

    def check(self, now: datetime) -> list[Task]:
        """Stops or restarts the followers that the change bears on, and returns them."""
        changed = [task for task, was in self._before.items() if _what_links_need(task) != was]
        return check_links([task.id for task in changed], now)


def _what_links_need(task: Task) -> Hashable:
    is_active_follower = task.after_task_id is not None and task.state == "active"
    return task.user_id, task.deleted_at, task.automation, task.after_task_id, is_active_follower


def check_links(task_ids: Collection[int], now: datetime) -> list[Task]:
    """Stops or restarts whichever of these tasks follow another, and the tasks that follow these.

    Returns those tasks.
    """
    if not task_ids:
        return []
    has_a_link = Task.after_task_id.is_not(None) | Task.stop_notice_id.is_not(None)
    follows_one = Task.after_task_id.is_not(None) & among(Task.after_task_id, task_ids)
    query = sa.select(Task).where((among(Task.id, task_ids) & has_a_link) | follows_one)
    followers = many_tasks(locked(query.order_by(Task.id)))
    if not followers:
        return []
    problems = Problems()
    with recording.suspended():
        for task in filter(workable, followers):
            _stop_or_restart(task, problems.of(task), now)
    return followers


class Problems:
    """Finds what keeps followers from their leaders. It reads each owner's links once."""

    def __init__(self) -> None:
        self._links_of = cache(links_of)

    def of(self, task: Task) -> Phrase | None:
        """Returns why the task cannot follow its leader, or None if it can or follows none."""
        if task.after_task_id is None:
            return None
        leader = session.get(Task, task.after_task_id)
        if leader is None or leader.deleted_at or leader.user_id != task.user_id:
            return Phrase("stop.leader_gone")
        cause = cause_of(task.schedule)
        if not leader.automation and (task.automation or (cause and cause.failed)):
            return Phrase("stop.leader_unfit")
        try:
            require_sound_chain(self._links_of(task.user_id), task.id, leader.id)
        except Invalid:
            return Phrase("stop.leader_chain")
        return None


def _stop_or_restart(task: Task, problem: Phrase | None, now: datetime) -> None:
    was_stopped = task.state == "stopped" and code_of(task.stopped_because) in _STOPS
    if task.deleted_at or problem is None:
        notices.withdraw(task, now)
    if task.deleted_at:
        return
    if problem is None:
        if was_stopped:
            _restart(task, now)
        return
    # A paused task is left so. It is looked at again when its pause ends.
    if task.state == "active" or was_stopped:
        drop_waiting("stopped", now, Run.task_id == task.id)
        task.halt("stopped", now, problem)
        notices.stopped(task, now)


def _restart(task: Task, now: datetime) -> None:
    next_runs = NextRuns.of(task, now)
    if task.automation:
        resume(next_runs, task, now)
        return
    # Unlike resuming, this keeps the to-dos that fell due meanwhile, as restoring a task does.
    task.state = "active"
    task.stopped_because = None
    task.halted_at = None
    next_runs.start_from(task, now)
