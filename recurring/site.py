"""The WSGI application: pages, API and CalDAV on one database."""

import logging

from flask import Flask, current_app, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import InternalError, OperationalError
from werkzeug import exceptions
from werkzeug.exceptions import HTTPException, NotFound, ServiceUnavailable, UnprocessableEntity
from werkzeug.routing import IntegerConverter
from werkzeug.wrappers import Response

from recurring import admission, api, dav, proxies, transaction, web
from recurring.config import Settings
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.logs import log_to_stdout
from recurring.storage.db import create_app, give_up, session
from recurring.storage.schema_version import WrongVersion
from recurring.storage.writable import EXPLANATIONS, note_refusal
from recurring.transfer.limits import OUR_JSON, TOO_LARGE

REQUEST_LIMIT = 1024 * 1024
# The form around a file adds a little.
UPLOAD_LIMIT = OUR_JSON.size + 10_000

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
    proxies.install(app)
    # First, because the CSRF check reads the body.
    app.before_request(_make_room_for_a_file)
    app.before_request(_name_the_route)
    app.before_request(_require_https)
    admission.install(app)
    transaction.install(app)
    api.install(app)
    dav.install(app)
    web.install(app)
    # PostgreSQL's refusal of a write while it is read-only is an InternalError.
    of_the_database = (OperationalError, InternalError, WrongVersion)
    for kind in (HTTPException, Forbidden, Invalid, Missing, *of_the_database):
        app.register_error_handler(kind, _answer)
    return app


def _name_the_route() -> None:
    """For an access log, which must not have the path itself."""
    request.environ["recurring.route"] = request.url_rule.rule if request.url_rule else "-"


def _require_https() -> Response | None:
    """Of pages. A program has sent its token by now, and may be calling from this machine."""
    base = current_app.config["SETTINGS"].base_url or ""
    told = request.headers.get("X-Forwarded-Proto", "").rpartition(",")[2].strip()
    is_page = not (request.blueprint or "").startswith(("api", "health", "metrics"))
    if is_page and base.startswith("https:") and "https" not in (request.scheme, told):
        return redirect(base + request.full_path.rstrip("?"), 308)
    return None


def _is_upload() -> bool:
    return (request.endpoint or "").endswith("transfer.upload")


def _make_room_for_a_file() -> None:
    if _is_upload():
        request.max_content_length = UPLOAD_LIMIT


def _answer(error: Exception) -> ResponseReturnValue:
    give_up(session.rollback)
    as_http = _as_http(error)
    return api.answer_error(as_http, error) if api.is_asked() else web.error_page(as_http)


def _as_http(error: Exception) -> HTTPException:
    match error:
        case HTTPException(code=413):
            error.description = TOO_LARGE if _is_upload() else "A request can be 1 MB at most."
            return error
        case HTTPException(code=404) | Missing():
            return NotFound("There is nothing here. It may have been deleted.")
        case HTTPException():
            return error
        case Forbidden():
            return exceptions.Forbidden(str(error))
        case Invalid():
            return UnprocessableEntity(error.message)
        case WrongVersion():
            return ServiceUnavailable(str(error))
    log.error("The database failed a request: %s", getattr(error, "orig", error))
    if cause := note_refusal(error):
        return ServiceUnavailable(f"{EXPLANATIONS[cause]} Nothing can be saved for now.")
    return ServiceUnavailable("The database did not answer. Try again shortly.")
