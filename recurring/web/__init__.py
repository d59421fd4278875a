"""The pages."""

from flask import Flask

from recurring.web import admin, answers, health, metrics, safety, transfer, undo, visitor
from recurring.web.accounts import joining, rate_limits, sign_in
from recurring.web.errors import error_page
from recurring.web.htmx import once, parts
from recurring.web.htmx import row_cache as rows
from recurring.web.lists import activity, board, invited, members
from recurring.web.lists import pages as lists
from recurring.web.settings import channels, travel, vacations
from recurring.web.settings import page as settings
from recurring.web.tasks import buttons as task_controls
from recurring.web.tasks import index as task_list
from recurring.web.tasks import pages as tasks
from recurring.web.templating import lookups, reminder_words
from recurring.web.templating import names as template_names
from recurring.web.todos import days, quick_add, upcoming
from recurring.web.todos import editing as todos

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
