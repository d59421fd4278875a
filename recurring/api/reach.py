"""What an app's token reaches: lists, with their to-dos and tasks. A full token reaches all."""

from typing import Any

from flask import g, request

from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import find, is_shared
from recurring.invalid import Forbidden
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList

# The views that are open to an app, by topic. Any other is closed, so a new one starts closed.
FOR_APPS = {
    "api_preview": {"show"},
    "api_days": {"today", "coming_days"},
    "api_lists": {"index", "create", "show", "update", "delete", "activity"},
    "api_members": {"index"},
    "api_todos": {
        *("index", "create", "show", "change", "delete", "restore", "activity"),
        *("tick_item", "move", "done_all", "skip_older"),
    },
    "api_tasks": {
        *("index", "create", "show", "change", "delete", "restore", "activity"),
        *("pause", "resume", "take", "skip", "unskip", "run", "runs", "history", "explain"),
    },
}


def calling_token() -> Token:
    token: Token = g.token
    return token


def require_reach() -> None:
    """Refuses an app's token any view that is not open to it, and any automation or monitor."""
    token = calling_token()
    if token.full:
        return
    topic, _, view = (request.endpoint or "").partition(".")
    if view not in FOR_APPS.get(topic, ()):
        raise _refusal()
    task_id = (request.view_args or {}).get("id")
    if topic != "api_tasks" or task_id is None:
        return
    if find(Task, token.user, task_id, deleted_too=True).automation:
        raise _refusal()


def require_reach_of_action(given: dict[str, Any]) -> None:
    """Refuses an app's token the fields of a task that would make it an automation or a monitor."""
    kind = given.get("action", {}).get("type", "todo")
    if kind != "todo" and not calling_token().full:
        raise _refusal()


def require_right_to_delete(todo_list: TodoList) -> None:
    """Refuses an app's token the deletion of a shared list, as CalDAV does."""
    if is_shared(todo_list) and not calling_token().full:
        raise Forbidden(
            "A token from “Connect an app” cannot delete a shared list. Delete it on its page."
        )


def _refusal() -> Forbidden:
    return Forbidden(
        "A token from “Connect an app” reaches only lists, with their to-dos and tasks. "
        "For this, make one under “API tokens” in Settings."
    )
