"""The whole account as JSON. It holds no password hash, token, header value or signing secret."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.tasks.action import without_secrets
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import runs_of
from recurring.tasks.task import Task
from recurring.todos.lists import lists_of
from recurring.todos.todo import Todo
from recurring.transfer.formats import account_format as parts


def write_account(user: User, now: datetime) -> Iterator[str]:
    """A piece at a time, so that years of history need little memory."""
    head = {
        "format": parts.FORMAT,
        "version": parts.VERSION,
        "exported_at": now.isoformat(),
        "account": {"email": user.email, **parts.AccountPart().dump(user)},
        "lists": parts.ListPart(many=True).dump(lists_of(user)),
    }
    yield json.dumps(head)[:-1]
    yield from _array("tasks", _tasks(user))
    todos = visible(Todo, user).order_by(Todo.id).execution_options(yield_per=1000)
    yield from _array("todos", map(parts.TodoPart().dump, session.scalars(todos)))
    yield "}\n"


def _tasks(user: User) -> Iterator[dict[str, Any]]:
    write_task = parts.TaskPart(exclude=("action", "runs", "pauses", "held_days")).dump
    write_runs, write_pauses = parts.RunPart(many=True).dump, parts.PausePart(many=True).dump
    held = defaultdict(list)
    theirs = sa.select(HeldDay.task_id, HeldDay.day).join(Task).where(visible_to(Task, user.id))
    for task_id, day in session.execute(theirs.order_by(HeldDay.day)):
        held[task_id].append(day)
    for task in session.scalars(visible(Task, user).order_by(Task.id)).all():
        yield write_task(task) | {
            "action": parts.ActionPart().dump(without_secrets(task.action)),
            "runs": write_runs(session.scalars(runs_of(task)).all()[::-1]),
            "pauses": write_pauses(
                session.scalars(sa.select(Pause).where(Pause.task_id == task.id))
            ),
            "held_days": [day.isoformat() for day in held[task.id]],
        }


def _array(name: str, items: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for number, item in enumerate(items):
        yield ("," if number else "") + "\n" + json.dumps(item)
    yield "\n]"
