"""ETags, and refusing a write that was based on an old one."""

from typing import TypeVar

from flask import request
from werkzeug.exceptions import PreconditionFailed

from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

Versioned = TypeVar("Versioned", Task, Todo)
Tagged = tuple[Versioned, dict[str, str]]


def tagged(thing: Versioned) -> Tagged[Versioned]:
    session.flush()
    return thing, {"ETag": f'"{thing.version}"'}


def require_current(held: Task | Todo) -> None:
    # Weakly, since a proxy that compresses an answer weakens its ETag.
    if "If-Match" in request.headers and not request.if_match.contains_weak(str(held.version)):
        raise PreconditionFailed("It has changed since that ETag was given. Get it again.")
