"""Adding and changing tasks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, TypedDict, Unpack

import sqlalchemy as sa

from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.accounts.users import clean_zone
from recurring.db import count, locked, session
from recurring.invalid import Invalid, clean_choice, clean_line, clean_text
from recurring.schedule import Here, Place, Schedule, ScheduleError, stored, understand
from recurring.tasks.action import TODO, clean_action, new_signing_secret
from recurring.tasks.after_done import waits_for_done
from recurring.tasks.next_run import keep_local_time, start_from
from recurring.tasks.occurrence_todo import filled_text
from recurring.tasks.preview import clean_schedule
from recurring.tasks.run import Run, drop_queued
from recurring.tasks.task import IF_OPEN, MISSED, Task
from recurring.todos.checklist import clean_checklist, unticked, with_ticks_of
from recurring.todos.lists import clean_list_id
from recurring.todos.todo import Todo

TASK_LIMIT = 2000
EARLIEST_DAYS = 365


class TaskFields(TypedDict, total=False):
    title: str
    notes: str
    checklist: Sequence[str]
    list_id: int | None
    days_early: int
    schedule: str
    zone: str | None
    missed: str
    if_open: str
    essential: bool
    action: Mapping[str, Any]
    stop_on_fail: bool


def add_task(user: User, now: datetime, **fields: Unpack[TaskFields]) -> Task:
    hold(user)
    require_room(task_count(user))
    task = new_task(user, now, None, **fields)
    session.add(task)
    session.flush()
    return task


def new_task(
    user: User, now: datetime, known: Schedule | None, /, **fields: Unpack[TaskFields]
) -> Task:
    """Checked, but not saved. A `known` schedule is taken as it is, even if it has ended."""
    task = Task(
        user_id=user.id,
        notes="",
        checklist="",
        days_early=0,
        state="active",
        action=TODO,
        automation=False,
        essential=False,
        created_at=now,
    )
    _apply(user, task, now, {"title": "", **fields})
    _set_schedule(user, task, known or fields.get("schedule", ""), now)
    _check_automation(task)
    return task


def change_task(user: User, task: Task, now: datetime, **fields: Unpack[TaskFields]) -> None:
    hold(user, task)
    text = (task.title, task.notes, task.checklist)
    _apply(user, task, now, fields)
    if "schedule" in fields and fields["schedule"] != task.schedule:
        _set_schedule(user, task, fields["schedule"], now)
    _check_automation(task)
    if task.automation and "action" in fields and task.next_run_owed:
        # A to-do was owed for today, but an automation must not run hours after its time.
        start_from(user, task, now)
    if text != (task.title, task.notes, task.checklist):
        _pass_text_on(user, task)


def task_count(user: User) -> int:
    return count(Task, Task.user_id == user.id, Task.kept())


def require_room(tasks: int) -> None:
    if tasks >= TASK_LIMIT:
        raise Invalid("title", f"An account can have {TASK_LIMIT:,} tasks at most.")


def _apply(user: User, task: Task, now: datetime, fields: TaskFields) -> None:
    if "title" in fields:
        task.title = clean_line("title", fields["title"])
    if "notes" in fields:
        task.notes = clean_text("notes", fields["notes"])
    if "checklist" in fields:
        task.checklist = clean_checklist(unticked(fields["checklist"]))
    if "list_id" in fields:
        task.list_id = clean_list_id(user, fields["list_id"])
    if "action" in fields:
        _set_action(user, task, fields["action"])
    if "stop_on_fail" in fields:
        task.stop_on_fail = fields["stop_on_fail"]
    if "missed" in fields:
        task.missed = clean_choice("missed", fields["missed"], MISSED)
    if "if_open" in fields:
        task.if_open = clean_choice("if_open", fields["if_open"], IF_OPEN)
    if "essential" in fields:
        task.essential = fields["essential"]
        if task.essential and task.wake_at and task.next_run_at:
            # It may have been set aside until the end of a vacation.
            task.wake_at = min(task.wake_at, task.next_run_at)
    days_early = fields.get("days_early", 0 if task.automation else task.days_early)
    if days_early != task.days_early:
        _set_days_early(user, task, days_early)
    zone = fields.get("zone", task.zone)
    if zone is None and task.automation:
        zone = user.zone
    if zone != task.zone:
        task.zone = None if zone is None else clean_zone(zone)
        with suppress(ScheduleError):
            keep_local_time(user, task, now)


def _check_automation(task: Task) -> None:
    if task.automation and task.missed == "all":
        raise Invalid("missed", "An automation can catch up its latest run, but not all of them.")
    if task.automation and waits_for_done(task):
        raise Invalid("schedule", "Only a to-do can repeat after it is done.")


def _set_days_early(user: User, task: Task, days: int) -> None:
    if task.automation and days:
        raise Invalid("days_early", "Only a to-do can appear early.")
    if not 0 <= days <= EARLIEST_DAYS:
        raise Invalid("days_early", f"It can appear from 0 to {EARLIEST_DAYS} days early.")
    task.days_early = days
    if task.pending:
        task.set_next_run(task.pending, user.place(task.zone), task.next_run_owed)


def _set_action(user: User, task: Task, given: Mapping[str, Any]) -> None:
    task.action = clean_action(user, given, task.action)
    if task.action["type"] == "http":
        task.signing_secret = task.signing_secret or new_signing_secret()
    automation = task.action["type"] != "todo"
    if automation != task.automation:
        task.automation, task.dormant = automation, False
        task.missed = "skip" if automation else "latest"
        if task.id is not None:
            drop_queued("changed", Run.task_id == task.id)


def _set_schedule(user: User, task: Task, schedule: Schedule | str, now: datetime) -> None:
    place = user.place(task.zone)
    if isinstance(schedule, str):
        if task.schedule and _is_the_same(task, schedule, place, now):
            return
        schedule = clean_schedule(schedule, place, now, today_too=not task.automation)
    task.schedule, task.cron = schedule.text, "\n".join(schedule.cron)
    task.schedule_set_at = now
    if task.state in ("active", "finished"):
        start_from(user, task, now, today_too=not task.automation)
    else:
        task.next_run_wall = None


def _is_the_same(task: Task, text: str, place: Place, now: datetime) -> bool:
    """The words that made a schedule, sent again, do not move its phase."""
    origin = now if task.state == "finished" else task.schedule_set_at
    with suppress(ScheduleError):
        return understand(text, Here(place, now, origin, not task.automation)) == stored(
            task.schedule
        )
    return False


def _pass_text_on(user: User, task: Task) -> None:
    unedited = sa.select(Todo).where(Todo.task_id == task.id, Todo.is_open(), ~Todo.edited)
    for todo in session.scalars(locked(unedited)):
        if todo.filled_for:
            text = filled_text(task, todo.filled_for, user.date_format)
            todo.title, todo.notes = text["title"], text["notes"]
            todo.checklist = with_ticks_of(todo.checklist, text["checklist"])
