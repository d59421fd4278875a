"""The JSON API."""

from typing import Any

from apispec import BasePlugin
from flask import Flask, request
from flask_smorest import Api

from recurring import __version__
from recurring.api import (
    channels,
    days,
    links,
    lists,
    me,
    members,
    payouts,
    pings,
    preview,
    quick_add,
    records,
    tasks,
    todos,
    transfer,
    vacations,
)
from recurring.api.blueprint import PREFIX
from recurring.api.errors import ErrorSchema, answer_error
from recurring.api.pages import ItemByItem

__all__ = ["answer_error", "install", "is_asked"]


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = ErrorSchema


class _OperationIds(BasePlugin):
    """Names each operation after its topic and its view, as in `tasks_pause`."""

    def operation_helper(
        self, path: str | None = None, operations: dict[str, Any] | None = None, **given: Any
    ) -> None:
        name = given["rule"].endpoint.removeprefix("api_").replace(".", "_")
        for operation in (operations or {}).values():
            operation["operationId"] = name


def install(app: Flask) -> None:
    """Adds the API's routes, and its OpenAPI description, to the application."""
    app.config.update(
        API_TITLE="Recurring",
        API_VERSION=__version__,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX=PREFIX,
        API_SPEC_OPTIONS={"security": [{"token": []}]},
    )
    app.json = ItemByItem(app)
    api = _Api(app, spec_kwargs={"extra_plugins": [_OperationIds()]})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    topics = (me, vacations, preview, quick_add, tasks, todos, lists, members, days, channels)
    for topic in (*topics, links, payouts, records, transfer):
        api.register_blueprint(topic.routes)
    app.register_blueprint(pings.routes)


def is_asked() -> bool:
    """Says whether the present request is for the API."""
    return request.path.startswith(f"{PREFIX}/")
