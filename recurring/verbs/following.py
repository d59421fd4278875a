"""What else must change when a to-do, a task or a calendar does. Verbs and Undo share it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import are_in_touch
from recurring.accounts.ownership import calendar_of
from recurring.db import count, locked, session
from recurring.engine.next_run import NextRuns
from recurring.schedule import stored
from recurring.tasks.fields import workable
from recurring.tasks.occurrence_todo import Text, following_text
from recurring.tasks.placeholders import fill
from recurring.tasks.run import run_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.fields import shown_by_its_reminders
from recurring.todos.todo import Todo


class Progress(NamedTuple):
    """What a task needs to know of one of its to-dos."""

    state: str
    is_gone: bool
    closed_at: datetime | None
    due: str | None
    task_id: int | None
    open_with: int | None
    """Its owner, while it is open."""

    @classmethod
    def of(cls, todo: Todo) -> "Progress":
        open_with = None if todo.is_gone else todo.user_id
        return cls(todo.state, todo.is_gone, todo.closed_at, todo.due, todo.task_id, open_with)


def follow_todos(tasks: Sequence[Task], was: Mapping[Todo, Progress], now: datetime) -> None:
    for task in tasks:
        theirs = (todo for todo in was if todo.task_id == task.id)
        changed = [todo for todo in theirs if Progress.of(todo) != was[todo]]
        # An open to-do whose owner shares no list with the task's is untied, or it would move a
        # stranger's next run. A closed one stays tied, for the task's history.
        steering = (each for each in changed if was[each].is_gone or not each.is_gone)
        strays = [each for each in steering if not are_in_touch(each.user_id, task.user_id)]
        for todo in strays:
            store.change(todo, {"task_id": None})
        for todo in (each for each in changed if each not in strays):
            if (todo.state == "skipped") != (was[todo].state == "skipped"):
                _log_skip(todo, now)
            if not todo.is_gone and (was[todo].is_gone or was[todo].task_id is None):
                _follow_reopening(task, todo)
        if any(not (each in strays and was[each].is_gone) for each in changed) and workable(task):
            NextRuns.of(task, now).follow_todos(task)


class Inherited(NamedTuple):
    """What a to-do has from its task, and goes on following."""

    text: Text
    user_id: int
    list_id: int | None
    remind_before: str | None
    nag_every: int | None
    escalate_after: int | None

    @classmethod
    def of(cls, task: Task) -> "Inherited":
        return cls(Text.of(task), *(getattr(task, name) for name in cls._fields[1:]))


def pass_on(task: Task, was: Inherited, now: datetime, *which: sa.ColumnElement[bool]) -> None:
    """Its open to-dos follow a change to the task, where they still have what it `was`.

    So does one that is skipped but still to come, since the skip can be taken back.
    One that has been moved to another owner follows nothing, or each would learn of the other.
    """
    if was == Inherited.of(task):
        return
    is_live = Todo.is_open() | ((Todo.state == "skipped") & (Todo.scheduled_for > now))
    repeats: tuple[sa.ColumnElement[bool], ...] = (
        Todo.task_id == task.id,
        is_live,
        Todo.filled_for.is_not(None),
        *which,
    )
    repeats += (Todo.user_id.in_((was.user_id, task.user_id)),)
    calendar, rows = calendar_of(task), []
    # Only what the task changed, or a new date format would reword the rest.
    changed = [name for name in Text._fields if getattr(task, name) != getattr(was.text, name)]
    for todo in session.scalars(locked(sa.select(Todo).where(*repeats))):
        assert todo.filled_for
        style = calendar.date_format
        filled = {name: fill(getattr(task, name), todo.filled_for, style) for name in changed}
        values: dict[str, Any] = following_text(todo, was.text, filled, style)
        for name in Inherited._fields[2:]:
            follows = (todo.user_id, getattr(todo, name)) == (was.user_id, getattr(was, name))
            values[name] = getattr(task if follows else todo, name)
        is_moved = values["list_id"] != todo.list_id
        values["user_id"] = task.user_id if is_moved else todo.user_id
        values["assignee_id"] = None if is_moved else todo.assignee_id
        values |= {"shows_on": todo.shows_on} | shown_by_its_reminders(calendar, todo, values)
        if any(getattr(todo, name) != value for name, value in values.items()):
            rows.append({"id": todo.id, **values})
    store.change_each(rows)


def follow_calendar(next_runs: NextRuns, task: Task, was: Calendar, calendar: Calendar) -> None:
    if was.zone != calendar.zone:
        next_runs.follow_zone(task)
    if was.holidays != calendar.holidays:
        next_runs.follow_holidays(task, was._replace(zone=calendar.zone))
    if was.vacation() != calendar.vacation():
        next_runs.carry_on(task)


def pass_over(task: Task, now: datetime) -> None:
    """Moves its next run past an occurrence that has just been taken."""
    next_runs = NextRuns.of(task, now)
    if stored(task.schedule).waits_for_done:
        next_runs.follow_todos(task)
    else:
        next_runs.carry_on(task)


def erase_with_its_run(todo: Todo) -> None:
    if run := run_of(todo):
        session.delete(run)
    store.erase([todo.id])


def _log_skip(todo: Todo, now: datetime) -> None:
    """An occurrence that is skipped before its time is logged as skipped, and not as added."""
    if (run := run_of(todo)) is None:
        return
    if todo.state == "skipped" and run.ahead and run.due_at > (todo.closed_at or now):
        run.status, run.reason = "skipped", "by_owner"
    elif run.reason == "by_owner":
        run.status, run.reason = "succeeded", None


def _follow_reopening(task: Task, todo: Todo) -> None:
    if todo.filled_for is None:
        # A reopened notice is again the one that a failure need not repeat.
        is_alone = not count(Todo, Todo.task_id == task.id, Todo.notice.is_(True))
        store.change(todo, {"notice": is_alone})
    elif (schedule := workable(task)) and schedule.waits_for_done:
        # The to-do that closing it led to is taken back, unless a person has touched it.
        later = sa.select(Todo).where(Todo.task_id == task.id, Todo.id > todo.id).limit(2)
        match session.scalars(later).all():
            case [Todo(is_gone=False, touched_at=None) as following] if following.scheduled_for:
                erase_with_its_run(following)
