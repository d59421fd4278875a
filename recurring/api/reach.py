"""Restricts app tokens to lists, to-dos and the tasks that create to-dos.

An app token is any that is not full: one made with "Connect an app", or with an access or some
lists. What it may then do in a list is for `accounts/access.py` to say.
"""

from typing import Any

from flask import g, request

from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import find, is_shared
from recurring.i18n import _
from recurring.invalid import Forbidden
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList

# The views that an app token may call, by blueprint. New views are denied until listed here.
FOR_APPS = {
    "api_preview": {"show"},
    "api_quick_add": {"create", "preview", "undo"},
    "api_days": {"today", "coming_days"},
    "api_lists": {"index", "create", "show", "update", "delete", "activity"},
    "api_members": {"index"},
    "api_payouts": {"index", "pay", "take_back"},
    "api_records": {"show"},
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


def with_usual_list(given: dict[str, Any]) -> dict[str, Any]:
    """Returns the body of something new. If it names no list, a token for one list gives that."""
    list_ids = calling_token().list_ids
    if list_ids is None or len(list_ids) > 1 or given.get("list_id") is not None:
        return given
    return given | {"list_id": min(list_ids)}


def require_reach() -> None:
    """Raises Forbidden if an app token calls an unlisted view, or an automation or a monitor."""
    token = calling_token()
    if token.full:
        return
    topic, _dot, view = (request.endpoint or "").partition(".")
    if view not in FOR_APPS.get(topic, ()):
        raise _refusal()
    task_id = (request.view_args or {}).get("id")
    if topic not in ("api_tasks", "api_records") or task_id is None:
        return
    if find(Task, token.user, task_id, deleted_too=True).automation:
        raise _refusal()


def require_reach_of_action(given: dict[str, Any]) -> None:
    """Raises Forbidden if an app token tries to make a task an automation or a monitor."""
    kind = given.get("action", {}).get("type", "todo")
    if kind != "todo" and not calling_token().full:
        raise _refusal()


def require_right_to_delete(todo_list: TodoList) -> None:
    """Raises Forbidden if an app token tries to delete a shared list. CalDAV forbids it too."""
    if is_shared(todo_list) and not calling_token().full:
        raise Forbidden(_("Only a full token can delete a shared list. Delete it on its page."))
    if calling_token().list_ids is not None:
        # What was in it would go to the Inbox.
        raise Forbidden(_("A token for certain lists cannot delete one. Delete it on its page."))


def _refusal() -> Forbidden:
    return Forbidden(
        _(
            "This token reaches only lists, with their to-dos and tasks. "
            "For this, make a full one under “API tokens” in Settings."
        )
    )
