"""What a task must do when its to-dos are closed, reopened or moved. Verbs and Undo share it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import are_in_touch
from recurring.engine.next_run import NextRuns
from recurring.storage.db import count, session
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs.following import erase_with_its_run, give_turn_back

# What a task needs to know of a to-do. Its owner matters too, while it is open.
_PROGRESS = {"state", "closed_at", "deleted_at", "due_date", "due_time", "task_id"}


class _Step(NamedTuple):
    """What a change did to one to-do."""

    id: int
    user_id: int
    scheduled_for: datetime | None
    closed_at: datetime | None
    is_notice: bool
    is_open: bool
    was_open: bool
    was_tied: bool
    is_skipped: bool
    was_skipped: bool


class Progress:
    def __init__(self) -> None:
        self._steps = defaultdict[int, list[_Step]](list)
        self._are_in_touch = cache(are_in_touch)

    def note(self, todo: Todo, changes: Mapping[str, Any]) -> None:
        """To be called before the `changes` are written."""

        def new(name: str) -> Any:
            return changes[name] if name in changes else getattr(todo, name)

        is_open = new("state") == "open" and not new("deleted_at")
        if new("task_id") and (_PROGRESS & changes.keys() or (is_open and "user_id" in changes)):
            step = _Step(
                id=todo.id,
                user_id=new("user_id"),
                scheduled_for=new("scheduled_for"),
                closed_at=new("closed_at"),
                is_notice=todo.notice_about is not None,
                is_open=is_open,
                was_open=not todo.is_gone,
                was_tied=todo.task_id is not None,
                is_skipped=new("state") == "skipped",
                was_skipped=todo.state == "skipped",
            )
            self._steps[new("task_id")].append(step)

    def reopened_of(self, task: Task) -> list[int]:
        return [each.id for each in self._steps[task.id] if each.is_open and not each.was_open]

    def follow(self, tasks: Sequence[Task], now: datetime) -> None:
        for task in tasks:
            steps = self._steps[task.id]
            strays = {each.id for each in steps if self._has_strayed(each, task)}
            store.change_each([{"id": id, "task_id": None} for id in sorted(strays)])
            tied = [each for each in steps if each.id not in strays]
            _log_skips(task, [each for each in tied if each.is_skipped != each.was_skipped], now)
            _follow_reopening(
                task, [n for n in tied if n.is_open and not (n.was_open and n.was_tied)]
            )
            if (tied or any(each.was_open for each in steps)) and workable(task):
                NextRuns.of(task, now).follow_todos(task)

    def _has_strayed(self, step: _Step, task: Task) -> bool:
        """An open to-do whose owner shares no list with the task's is untied, or it would move a
        stranger's next run. One that has just been closed stays tied, for the task's history."""
        is_steering = step.is_open or not step.was_open
        return is_steering and not self._are_in_touch(step.user_id, task.user_id)


def _log_skips(task: Task, steps: Sequence[_Step], now: datetime) -> None:
    """An occurrence that is skipped before its time is logged as skipped, and not as added."""
    if not (by_time := {each.scheduled_for: each for each in steps if each.scheduled_for}):
        return
    its = (Run.task_id == task.id, Run.scheduled_for.between(min(by_time), max(by_time)))
    for run in session.scalars(sa.select(Run).where(*its, Run.ahead | (Run.reason == "by_owner"))):
        if not (run.scheduled_for and (step := by_time.get(run.scheduled_for))):
            continue
        if step.is_skipped and run.ahead and run.due_at > (step.closed_at or now):
            run.status, run.reason = "skipped", "by_owner"
        elif run.reason == "by_owner":
            run.status, run.reason = "succeeded", None


def _follow_reopening(task: Task, steps: Sequence[_Step]) -> None:
    waits_for_done = steps and (schedule := workable(task)) and schedule.waits_for_done
    for step in steps:
        if step.is_notice:
            # A reopened notice is again the one that a failure need not repeat.
            is_alone = not count(Todo, Todo.task_id == task.id, Todo.notice.is_(True))
            store.change(session.get_one(Todo, step.id), {"notice": is_alone})
        elif waits_for_done:
            # The to-do that closing it led to is taken back, unless a person has touched it.
            later = sa.select(Todo).where(Todo.task_id == task.id, Todo.id > step.id).limit(2)
            match session.scalars(later).all():
                case [Todo(is_gone=False, touched_at=None) as following] if following.scheduled_for:
                    give_turn_back(task, following)
                    erase_with_its_run(following)
