"""A stopped job's notice stays open, since nothing else would say that the job no longer runs."""

from collections.abc import Mapping
from typing import Any

from recurring.i18n import _
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


def must_stay(todo: Todo) -> bool:
    """Says whether a to-do is the open notice of a task that is stopped."""
    task = session.get(Task, todo.task_id) if todo.notice and todo.task_id else None
    return task is not None and task.state == "stopped"


def would_lose_it(todo: Todo, values: Mapping[str, Any]) -> bool:
    """Says whether new columns would close or delete such a notice."""
    would_go = values.get("state", "open") != "open" or values.get("deleted_at")
    return bool(would_go) and must_stay(todo)


def why_it_stays() -> str:
    return _("This notice stays while its job is stopped. Resume the job, or delete the job.")
