"""The JSON API."""

from importlib.metadata import version

from flask import Flask, request
from flask_smorest import Api

from recurring.api import days, lists, me, preview, tasks, todos
from recurring.api.blueprint import PREFIX
from recurring.api.errors import answer_error

__all__ = ["answer_error", "install", "is_asked"]


def install(app: Flask) -> None:
    app.config.update(
        API_TITLE="Recurring", API_VERSION=version("recurring"), OPENAPI_VERSION="3.1.0"
    )
    api = Api(app)
    for topic in (me, preview, tasks, todos, lists, days):
        api.register_blueprint(topic.routes)


def is_asked() -> bool:
    return request.path.startswith(f"{PREFIX}/")
