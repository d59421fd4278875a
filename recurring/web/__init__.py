"""The pages."""

from flask import Flask

from recurring.web import (
    activity,
    admin,
    answers,
    board,
    channels,
    days,
    health,
    invited,
    joining,
    lists,
    lookups,
    members,
    metrics,
    once,
    parts,
    quick_add,
    rate_limits,
    reminder_words,
    rows,
    safety,
    settings,
    sign_in,
    task_controls,
    task_list,
    tasks,
    template_names,
    todos,
    transfer,
    travel,
    undo,
    upcoming,
    vacations,
    visitor,
)
from recurring.web.errors import error_page

__all__ = ["error_page", "install"]


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    # In this order: a repeat gets its first answer even if that signed it in or out, and an
    # expired login should say so, and not complain of its CSRF token.
    for part in (once, visitor, safety, template_names, parts, lookups, rows, reminder_words):
        part.install(app)
    about_todos = (days, upcoming, lists, members, board, activity, quick_add, todos, undo)
    for topic in (
        *about_todos,
        task_list,
        tasks,
        task_controls,
        admin,
        answers,
        channels,
        health,
        invited,
        joining,
        metrics,
        settings,
        sign_in,
        transfer,
        travel,
        vacations,
    ):
        app.register_blueprint(topic.routes)
    rate_limits.install(app)
