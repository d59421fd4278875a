"""What an owner can do to a task's course.

Whatever was already due is handled first, so that none of these loses an overdue occurrence.
"""

from datetime import date, datetime
from typing import Unpack

import sqlalchemy as sa

from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.catch_up import handle_due
from recurring.engine.queue import enqueue_now
from recurring.invalid import Invalid
from recurring.schedule import ScheduleError
from recurring.tasks.after_done import follow_todos
from recurring.tasks.fields import TaskFields, change_task, require_room, task_count
from recurring.tasks.next_run import keep_local_time, start_from
from recurring.tasks.occurrence_todo import replace_older, todo_values
from recurring.tasks.pauses import end_pause, start_pause
from recurring.tasks.run import Run, drop_queued, runs_of
from recurring.tasks.task import AWAKE, Task
from recurring.todos.todo import Todo


def edit(user: User, task: Task, now: datetime, **fields: Unpack[TaskFields]) -> None:
    timing = (fields.get("schedule", task.schedule), fields.get("zone", task.zone))
    if timing != (task.schedule, task.zone):
        _settle(user, task, now)
    change_task(user, task, now, **fields)


def pause(user: User, task: Task, now: datetime, until: date | None = None) -> None:
    _settle(user, task, now)
    start_pause(user, task, now, until)
    drop_queued("paused", Run.task_id == task.id)


def resume(user: User, task: Task, now: datetime) -> None:
    hold(user, task)
    if user.disabled:
        raise Invalid("state", "Its account is disabled.")
    if task.state in ("paused", "stopped"):
        try:
            end_pause(user, task, now)
        except ScheduleError as error:
            raise Invalid("schedule", f"Change the schedule first. {error}") from None


def skip_next(user: User, task: Task, now: datetime) -> Run:
    _settle(user, task, now)
    skipped = task.next_run_at
    if skipped is None:
        raise Invalid("state", "This task has no next occurrence to skip.")
    run = _run(
        task, now, scheduled_for=skipped, due_at=skipped, status="skipped", reason="by_owner"
    )
    session.add(run)
    start_from(user, task, skipped)
    return run


def unskip(user: User, task: Task, now: datetime) -> None:
    """Takes back the latest skip, if its time is still to come."""
    hold(user, task)
    skips = runs_of(task).where(Run.reason == "by_owner", Run.due_at > now)
    if (run := session.scalar(skips.limit(1))) is None:
        raise Invalid("state", "No occurrence that is still to come has been skipped.")
    session.delete(run)
    if task.state in ("active", "finished"):
        start_from(user, task, now)
    else:
        task.next_run_wall = None


def run_now(user: User, task: Task, now: datetime) -> Run | Todo:
    """Leaves the schedule alone. Gives the automation's run, or the to-do."""
    hold(user, task)
    if task.automation:
        return enqueue_now(task, now)
    unscheduled = {"scheduled_for": None, "shows_on": None}
    todo = Todo(**todo_values(user, task, now, now, user.today(now)) | unscheduled)
    run = _run(task, now, due_at=now, status="succeeded", started_at=now, ended_at=now)
    session.add_all([todo, run])
    session.flush()
    if task.if_open == "replace":
        replace_older([todo.id], now)
    follow_todos(user, task)
    return todo


def delete(user: User, task: Task, now: datetime) -> None:
    _settle(user, task, now)
    task.deleted_at = now
    drop_queued("deleted", Run.task_id == task.id)
    task.clear_next_run()


def withdraw(user: User, task: Task, now: datetime) -> None:
    """Takes back a task that was added by mistake, with the to-do it may have made at once."""
    delete(user, task, now)
    untouched = (Todo.task_id == task.id, Todo.is_open(), Todo.touched_at.is_(None))
    session.execute(sa.update(Todo).where(*untouched).values(deleted_at=now))


def restore(user: User, task: Task, now: datetime) -> None:
    hold(user, task, deleted_too=True)
    if task.deleted_at:
        require_room(task_count(user))
        if task.state == "active":
            start_from(user, task, task.deleted_at)
        task.deleted_at = None
        if task.paused_until:
            keep_local_time(user, task, now)


def _settle(user: User, task: Task, now: datetime) -> None:
    while handle_due(user, now, (Task.id == task.id) & AWAKE):
        pass
    hold(task)


def _run(task: Task, now: datetime, **values: object) -> Run:
    return Run(task_id=task.id, user_id=task.user_id, created_at=now, **values)
