"""What else must change when a task or a calendar does. Verbs and Undo share it."""

from datetime import datetime, time
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.engine.next_run import NextRuns
from recurring.occurrences.making import Text, following_text
from recurring.schedule import stored
from recurring.schedule.days import monday_of
from recurring.storage.db import count, session
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import set_turns
from recurring.tasks.placeholders import fill
from recurring.tasks.run import run_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.declaring.field import Inherit
from recurring.todos.fields import shown_by_its_reminders
from recurring.todos.todo import Todo

_UNREAD = Text("", "", "")
_FOLLOWED = TASK_FIELDS.inherited(Inherit.FOLLOWED)


class Inherited(NamedTuple):
    """What a to-do has from its task, and goes on following."""

    text: Text
    user_id: int
    others: dict[str, Any]
    """The columns that are followed as they are, by name."""

    @classmethod
    def of(cls, task: Task, *, with_text: bool = True) -> "Inherited":
        """Reads it from a task. Text can be long, so a caller that leaves it alone can skip it."""
        text = Text.of(task) if with_text else _UNREAD
        return cls(text, task.user_id, {name: getattr(task, name) for name in _FOLLOWED})


def pass_on(task: Task, was: Inherited, now: datetime, *which: sa.ColumnElement[bool]) -> None:
    """Copies a change of a task to its open to-dos, in each field that still has what it `was`."""
    current = Inherited.of(task, with_text=was.text is not _UNREAD)
    if current == was:
        return
    # A skip that is still to come can be taken back, so its to-do has to stay up to date too.
    is_live = Todo.is_open() | ((Todo.state == "skipped") & (Todo.scheduled_for > now))
    repeats = (
        Todo.task_id == task.id,
        is_live,
        Todo.notice_about.is_(None),
        *which,
        # A to-do that was moved to another owner is left out, or it would show them private text.
        Todo.user_id.in_((was.user_id, task.user_id)),
    )
    calendar = calendar_of(task)
    date_format = calendar.date_format
    # Only changed text is filled in again, or a new date format would reword the rest.
    new_text = {
        name: new for name, new in current.text._asdict().items() if new != getattr(was.text, name)
    }
    new_others = {name: new for name, new in current.others.items() if new != was.others[name]}

    def changes_to(todo: Todo) -> dict[str, Any]:
        assert todo.filled_for
        filled = {name: fill(each, todo.filled_for, date_format) for name, each in new_text.items()}
        values: dict[str, Any] = following_text(todo, was.text, filled, date_format)
        if todo.user_id == was.user_id:
            for name, new in new_others.items():
                if getattr(todo, name) == was.others[name]:
                    values[name] = new
        if "list_id" in values:
            values["user_id"] = current.user_id
            values["assignee_id"] = None
        values |= shown_by_its_reminders(calendar, todo, values)
        return store.differing(todo, values)

    growth = sum(len(each.encode()) for each in new_text.values())
    for ids in store.pieces(*repeats, growth=growth):
        store.change_by(changes_to, ids)


def pass_over(task: Task, now: datetime) -> None:
    """Moves its next run past an occurrence that has just been taken."""
    next_runs = NextRuns.of(task, now)
    if stored(task.schedule).waits_for_done:
        next_runs.follow_todos(task)
    else:
        next_runs.carry_on(task)


def give_turn_back(task: Task, todo: Todo) -> None:
    """Gives back the turn that a task's latest to-do used. Call it before erasing that to-do."""
    if task.turns and todo.filled_for:
        monday = datetime.combine(monday_of(todo.filled_for.date()), time())
        is_alone = count(Todo, Todo.task_id == task.id, Todo.filled_for >= monday) == 1
        set_turns(task, task.its_turns.given_back(todo.assignee_id, is_alone))


def erase_with_its_run(todo: Todo) -> None:
    """Erases a to-do and the record of its occurrence, so that the occurrence can arrive again."""
    run = run_of(todo)
    if run:
        session.delete(run)
    store.erase([todo.id])
