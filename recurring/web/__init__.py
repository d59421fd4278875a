"""The pages."""

from flask import Flask

from recurring.web import (
    admin,
    attempts,
    health,
    joining,
    quick_add,
    safety,
    settings,
    sign_in,
    tasks,
    todos,
    undo,
    visitor,
    wording,
)
from recurring.web.errors import error_page

__all__ = ["error_page", "install"]


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    # In this order: an expired login should say so, and not complain of its CSRF token.
    for part in (visitor, safety, wording):
        part.install(app)
    for topic in (admin, health, joining, quick_add, settings, sign_in, tasks, todos, undo):
        app.register_blueprint(topic.routes)
    attempts.install(app)
