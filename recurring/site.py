"""The WSGI application: pages and API on one database."""

import logging

from flask import Flask
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, NotFound, ServiceUnavailable, UnprocessableEntity
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import IntegerConverter

from recurring import api, web
from recurring.config import Settings
from recurring.db import create_app, session
from recurring.invalid import Invalid, Missing
from recurring.logs import log_to_stdout

REQUEST_LIMIT = 1024 * 1024

log = logging.getLogger(__name__)


class _IdConverter(IntegerConverter):
    # A longer number would overflow the database's integers.
    regex = r"[0-9]{1,18}"


def create_site(settings: Settings) -> Flask:
    log_to_stdout()
    app = create_app(settings)
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=REQUEST_LIMIT,
        MAX_FORM_MEMORY_SIZE=REQUEST_LIMIT,
    )
    app.url_map.converters["int"] = _IdConverter
    if hops := settings.proxy_hops:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    api.install(app)
    web.install(app)
    for kind in (HTTPException, Invalid, Missing, OperationalError):
        app.register_error_handler(kind, _answer)
    return app


def _answer(error: Exception) -> ResponseReturnValue:
    session.rollback()
    as_http = _as_http(error)
    return api.answer_error(as_http, error) if api.is_asked() else web.error_page(as_http)


def _as_http(error: Exception) -> HTTPException:
    match error:
        case HTTPException(code=413):
            error.description = f"A request can be {REQUEST_LIMIT // 2**20} MB at most."
            return error
        case HTTPException(code=404) | Missing():
            return NotFound("There is nothing here. It may have been deleted.")
        case HTTPException():
            return error
        case Invalid():
            return UnprocessableEntity(error.message)
    log.error("The database failed a request: %s", getattr(error, "orig", error))
    return ServiceUnavailable("The database did not answer. Try again shortly.")
