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
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.expressions import one_of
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
        _make_notices_current(tied_to)
        _erase_successors(tied_to)
        affected = []
        for task, tied in tied_to.items():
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


def _make_notices_current(steps_of: Mapping[Task, Sequence[_Step]]) -> None:
    """Makes a reopened notice its task's current one, so that the next failure opens no second.

    A task that has a current notice keeps it.
    """
    reopened: dict[int | None, int] = {}
    for task, steps in steps_of.items():
        for step in steps:
            if step.is_notice and _is_newly_open(step):
                reopened.setdefault(task.id, step.id)
    if not reopened:
        return
    theirs = among(Todo.task_id, filter(None, reopened))
    for task_id in session.scalars(sa.select(Todo.task_id).where(theirs, Todo.notice.is_(True))):
        del reopened[task_id]
    store.change_each([{"id": id, "notice": True} for id in reopened.values()])


def _erase_successors(steps_of: Mapping[Task, Sequence[_Step]]) -> None:
    """Erases what after-completion tasks made on the closing of to-dos now reopened or redated.

    A to-do is erased only if it is its task's one later to-do, and is open and untouched.
    """
    rows = []
    for task, steps in steps_of.items():
        ids = [step.id for step in steps if _unsettles_successor(task, step)]
        if ids:
            rows.append({"id": max(ids), "task_id": task.id})
    if not rows:
        return
    last = bulk.as_table(Todo, rows)
    if_only_one = sa.case((sa.func.count() == 1, sa.func.max(Todo.id)))
    later = sa.select(if_only_one).where(Todo.task_id == last.c.task_id, Todo.id > last.c.id)
    only_later = sa.select(later.correlate(last).scalar_subquery()).select_from(last)
    successors = sa.select(Todo).where(one_of(Todo.id, only_later.scalar_subquery()))
    by_id: dict[int | None, Task] = {task.id: task for task in steps_of}
    withdraw(
        [
            (by_id[todo.task_id], todo)
            for todo in session.scalars(successors.order_by(Todo.id))
            if todo.scheduled_for and not todo.is_gone and todo.touched_at is None
        ]
    )


def _unsettles_successor(task: Task, step: _Step) -> bool:
    """Says whether an after-done task's to-do is open again, or now gives another next time."""
    schedule = workable(task)
    if not (schedule and schedule.waits_for_done):
        return False
    if _is_newly_open(step):
        return not step.is_notice
    # A task that is not running would make none in its place.
    if task.is_halted or task.deleted_at or not (step.closed_at and step.was_closed_at):
        return False
    place = calendar_of(task).place(task.zone)
    old_next = schedule.after_done(step.was_closed_at, place)
    return schedule.after_done(step.closed_at, place) != old_next
