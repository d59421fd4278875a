"""Updates tasks when their to-dos are closed, reopened or moved. Used by verbs and Undo.

A to-do is "tied" to a task while its `task_id` is set. It has "strayed" if no account can see both
the to-do and the task, and it is then untied.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.judging import already_judged
from recurring.accounts.members import are_in_touch
from recurring.accounts.ownership import calendar_of
from recurring.engine.followers.triggering import Completion
from recurring.engine.next_run import NextRuns, set_each
from recurring.engine.withdrawing import withdraw
from recurring.occurrences.triggers import Cause
from recurring.storage.db import count, session
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs.followers import Completions

# The to-do columns whose changes affect the task. So does `user_id`, while the to-do is open.
_PROGRESS = {"state", "closed_at", "deleted_at", "due_date", "due_time", "task_id"}


class _Step(NamedTuple):
    """What a change did to one to-do."""

    id: int
    user_id: int
    scheduled_for: datetime | None
    closed_at: datetime | None
    was_closed_at: datetime | None
    is_notice: bool
    is_open: bool
    was_open: bool
    was_tied: bool
    """Whether it belonged to a task before the change."""
    is_skipped: bool
    was_skipped: bool


class Progress:
    """Collects what a change does to to-dos, and then brings their tasks up to date."""

    def __init__(self, *, is_undo: bool = False) -> None:
        self.completions = Completions(is_undo=is_undo)
        self._steps = defaultdict[int, list[_Step]](list)
        self._are_in_touch = cache(are_in_touch)

    def note(self, todo: Todo, changes: Mapping[str, Any]) -> None:
        """Notes `changes` to a to-do if they affect its task. Call it before writing them."""

        def new(name: str) -> Any:
            if name in changes:
                return changes[name]
            return getattr(todo, name)

        task_id = new("task_id")
        if not task_id:
            return
        is_open = new("state") == "open" and not new("deleted_at")
        changes_owner = is_open and "user_id" in changes
        if _PROGRESS.isdisjoint(changes) and not changes_owner:
            return
        step = _Step(
            id=todo.id,
            user_id=new("user_id"),
            scheduled_for=new("scheduled_for"),
            closed_at=new("closed_at"),
            was_closed_at=todo.closed_at,
            is_notice=todo.notice_about is not None,
            is_open=is_open,
            was_open=not todo.is_gone,
            was_tied=todo.task_id is not None,
            is_skipped=new("state") == "skipped",
            was_skipped=todo.state == "skipped",
        )
        self._steps[task_id].append(step)
        if not step.is_notice:
            self.completions.note(
                completion_of(todo, task_id, todo.state, todo.closed_at),
                completion_of(todo, task_id, new("state"), new("closed_at")),
            )

    def reopened_of(self, task: Task) -> list[int]:
        """Returns the ids of the task's to-dos that the change reopened."""
        return [each.id for each in self._steps[task.id] if each.is_open and not each.was_open]

    @already_judged()
    def update_tasks(self, tasks: Sequence[Task], now: datetime) -> None:
        """Updates each task's runs and next run for what was noted of its to-dos."""
        steps_of = {task: self._steps[task.id] for task in tasks}
        strays = {
            step.id for task in tasks for step in steps_of[task] if self._has_strayed(step, task)
        }
        store.change_each([{"id": id, "task_id": None} for id in sorted(strays)])
        tied_to = {
            task: [each for each in steps_of[task] if each.id not in strays] for task in tasks
        }
        _log_skips(tied_to, now)
        affected = []
        for task, tied in tied_to.items():
            _handle_reopened(task, [step for step in tied if _is_newly_open(step)])
            _handle_redated(task, tied)
            is_affected = bool(tied) or any(step.was_open for step in steps_of[task])
            if is_affected and workable(task):
                affected.append(task)
        set_each(affected, now, NextRuns.follow_todos)
        self.completions.update_followers(tasks, now)

    def _has_strayed(self, step: _Step, task: Task) -> bool:
        """Says whether a to-do must be untied, because its owner and the task's share no list.

        If it stayed tied, closing it would move the next run of a stranger's task.
        """
        # A to-do that has just been closed stays tied, for the task's history.
        if step.was_open and not step.is_open:
            return False
        return not self._are_in_touch(step.user_id, task.user_id)


def completion_of(
    todo: Todo, task_id: int, state: str, closed_at: datetime | None
) -> Completion | None:
    """Returns what a task's to-do in this state is to the task's followers: nothing unless done."""
    if state != "done" or closed_at is None:
        return None
    cause = Cause(task_id, failed=False)
    return Completion(cause, closed_at, todo.text_for or todo.filled_for, todo.id)


def _is_newly_open(step: _Step) -> bool:
    """Says whether the task has gained an open to-do, by reopening it or by tying it again."""
    return step.is_open and not (step.was_open and step.was_tied)


def _log_skips(steps_of: Mapping[Task, Sequence[_Step]], now: datetime) -> None:
    """Updates the runs of to-dos that have just been skipped or unskipped.

    A run is marked skipped if its to-do was skipped before the occurrence's time, and goes back to
    succeeded when the to-do is no longer skipped.
    """
    by_occurrence = {
        (task.id, step.scheduled_for): step
        for task, steps in steps_of.items()
        for step in steps
        if step.scheduled_for and step.is_skipped != step.was_skipped
    }
    if not by_occurrence:
        return
    task_ids, times = zip(*by_occurrence, strict=True)
    runs = sa.select(Run).where(
        among(Run.task_id, set(task_ids)),
        Run.scheduled_for.between(min(times), max(times)),
        Run.ahead | (Run.reason == "by_owner"),
    )
    for run in session.scalars(runs):
        if run.scheduled_for is None or (run.task_id, run.scheduled_for) not in by_occurrence:
            continue
        step = by_occurrence[run.task_id, run.scheduled_for]
        if step.is_skipped and run.ahead and run.due_at > (step.closed_at or now):
            run.status = "skipped"
            run.reason = "by_owner"
        elif run.reason == "by_owner":
            run.status = "succeeded"
            run.reason = None


def _handle_reopened(task: Task, steps: Sequence[_Step]) -> None:
    """Reverses the side effects of having closed these to-dos, which are now open again."""
    if not steps:
        return
    schedule = workable(task)
    for step in steps:
        if step.is_notice:
            # Make the reopened notice the task's current notice, unless it has one, so that the
            # next failure does not open a second.
            is_alone = not count(Todo, Todo.task_id == task.id, Todo.notice.is_(True))
            store.change(session.get_one(Todo, step.id), {"notice": is_alone})
        elif schedule and schedule.waits_for_done:
            _erase_successor(task, step.id)


def _handle_redated(task: Task, steps: Sequence[_Step]) -> None:
    """Takes back an after-done task's next to-do, if the time that it counted from has changed."""
    schedule = workable(task)
    # A task that is not running would make none in its place.
    if not (schedule and schedule.waits_for_done) or task.is_halted or task.deleted_at:
        return
    place = calendar_of(task).place(task.zone)
    for step in steps:
        if not (step.closed_at and step.was_closed_at):
            continue
        old_next = schedule.after_done(step.was_closed_at, place)
        new_next = schedule.after_done(step.closed_at, place)
        if new_next != old_next:
            _erase_successor(task, step.id)


def _erase_successor(task: Task, todo_id: int) -> None:
    """Erases the to-do that an after-completion task made when `todo_id` was closed.

    Does nothing unless there is exactly one later to-do, and it is open and untouched.
    """
    query = sa.select(Todo).where(Todo.task_id == task.id, Todo.id > todo_id).limit(2)
    later = session.scalars(query).all()
    if len(later) != 1:
        return
    successor = later[0]
    if successor.scheduled_for and not successor.is_gone and successor.touched_at is None:
        withdraw(task, successor)
