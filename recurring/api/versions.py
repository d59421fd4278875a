"""ETags for tasks and to-dos, and the If-Match check on writes."""

from typing import TypeVar

from flask import request
from werkzeug.exceptions import PreconditionFailed

from recurring.i18n import _
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

Versioned = TypeVar("Versioned", Task, Todo)
Tagged = tuple[Versioned, dict[str, str]]


def tagged(thing: Versioned) -> Tagged[Versioned]:
    """Returns the task or to-do with its ETag header, as a view's answer."""
    # Flush first, because `version` is incremented only when the row is written.
    session.flush()
    return thing, {"ETag": f'"{thing.version}"'}


def require_current(locked: Task | Todo) -> None:
    """Raises PreconditionFailed if the request has an If-Match that is not the row's version."""
    if "If-Match" not in request.headers:
        return
    # The comparison is weak, since a proxy that compresses an answer weakens its ETag.
    if not request.if_match.contains_weak(str(locked.version)):
        raise PreconditionFailed(_("It has changed since that ETag was given. Get it again."))
