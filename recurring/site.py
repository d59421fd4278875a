"""The WSGI application: pages, API, MCP and CalDAV on one database."""

import logging
from contextlib import suppress

from flask import Flask, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError
from werkzeug import exceptions
from werkzeug.exceptions import HTTPException, NotFound, ServiceUnavailable, UnprocessableEntity
from werkzeug.routing import IntegerConverter
from werkzeug.wrappers import Response

from recurring import api, compression, dav, mcp, proxies, transaction, web
from recurring.admission import head_start, slots
from recurring.checks import echo
from recurring.config import Settings
from recurring.i18n import N_, Reader, _, reading_as
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.logs import log_to_stdout
from recurring.storage.db import create_app, give_up, session
from recurring.storage.schema_version import WrongVersion
from recurring.storage.writable import EXPLANATIONS, note_refusal
from recurring.transfer.limits import OUR_JSON, TooLarge
from recurring.web import visitor
from recurring.web.htmx import polls
from recurring.web.program_routes import is_for_programs

REQUEST_LIMIT = 1024 * 1024
# The extra bytes allow for the multipart form around the uploaded file.
UPLOAD_LIMIT = OUR_JSON.size + 10_000
# In place of Werkzeug's own descriptions.
_STOCK_MESSAGES: dict[int | None, str] = {
    400: N_("That could not be understood. Go back and try again."),
    403: N_("Your account is not allowed to do that."),
    405: N_("This address cannot be opened that way."),
    500: N_("The server had a problem. Try again in a moment."),
}

log = logging.getLogger(__name__)


class _IdConverter(IntegerConverter):
    # A longer number would overflow the database's integers.
    regex = r"[0-9]{1,18}"


def create_site(settings: Settings) -> Flask:
    """Returns the application with all of its routes and error handlers."""
    log_to_stdout()
    app = create_app(settings)
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=REQUEST_LIMIT,
        MAX_FORM_MEMORY_SIZE=REQUEST_LIMIT,
    )
    app.url_map.converters["int"] = _IdConverter
    _forget_each_reader(app)
    proxies.install(app)
    echo.install(app)
    compression.install(app)
    # The limit is raised first, because the CSRF check reads the body.
    app.before_request(_raise_limit_for_upload)
    app.before_request(_name_the_route)
    app.before_request(_require_https)
    # Each of these wraps the one before. A poll that finds nothing waits for no head start, but its
    # connection must count towards the limit.
    head_start.install(app)
    polls.install_short_cut(app)
    slots.install(app)
    transaction.install(app)
    api.install(app)
    mcp.install(app)
    dav.install(app)
    web.install(app)
    # PostgreSQL's refusal of a write while it is read-only is an InternalError.
    database_errors = (OperationalError, InternalError, WrongVersion)
    for kind in (HTTPException, Forbidden, Invalid, Missing, *database_errors):
        app.register_error_handler(kind, _answer_error)
    return app


def _forget_each_reader(app: Flask) -> None:
    """Keeps a request's reader from the next request that its thread serves."""
    app.wsgi_app = reading_as(Reader())(app.wsgi_app)  # type: ignore[method-assign]


def _name_the_route() -> None:
    """Notes the route's pattern for the access log. The path itself may contain a secret."""
    route = request.url_rule.rule if request.url_rule else "-"
    request.environ["recurring.route"] = route


def _require_https() -> Response | None:
    """Redirects a request for a page to HTTPS, if the site's base URL uses that."""
    configured = current_app.config["SETTINGS"]
    if not configured.is_https:
        return None
    # Do not redirect programs. They have already sent their token, so it would protect nothing, and
    # they may be calling from this machine without going through the proxy.
    if is_for_programs(request.blueprint) or request.blueprint in ("health", "metrics"):
        return None
    forwarded_schemes = request.headers.get("X-Forwarded-Proto", "").split(",")
    if request.scheme == "https" or forwarded_schemes[-1].strip() == "https":
        return None
    return redirect(configured.base_url + request.full_path.rstrip("?"), 308)


def _is_upload() -> bool:
    return (request.endpoint or "").endswith("transfer.upload")


def _raise_limit_for_upload() -> None:
    if _is_upload():
        request.max_content_length = UPLOAD_LIMIT


def _answer_error(error: Exception) -> ResponseReturnValue:
    """Rolls the request back, and answers with the error as JSON, XML or a page."""
    give_up(session.rollback)
    # These can be raised before the login is looked at.
    if isinstance(error, HTTPException) and error.code in (404, 405, 413):
        _read_as_the_account()
    http_error = _as_http(error)
    if api.is_asked():
        return api.answer_error(http_error, error)
    if mcp.is_asked():
        return mcp.answer_error(http_error, error)
    if dav.is_asked():
        return dav.answer_error(http_error, error)
    return web.error_page(http_error)


def _read_as_the_account() -> None:
    if "user" in g or api.is_asked() or mcp.is_asked() or dav.is_asked():
        return
    if request.endpoint is None or visitor.needs_login(current_app, request.endpoint):
        with suppress(DBAPIError, WrongVersion):
            visitor.read_as_whoever_is_signed_in()


def _as_http(error: Exception) -> HTTPException:
    """Returns the HTTP error that the user is shown for an exception."""
    match error:
        case HTTPException(code=413):
            error.description = _("A request can be 1 MB at most.")
            if _is_upload():
                error.description = TooLarge().message
            return error
        case HTTPException(code=404) | Missing():
            return NotFound(_("There is nothing here. It may have been deleted."))
        case HTTPException():
            if error.description == type(error).description and error.code in _STOCK_MESSAGES:
                error.description = _(_STOCK_MESSAGES[error.code])
            return error
        case Forbidden():
            return exceptions.Forbidden(str(error))
        case Invalid():
            return UnprocessableEntity(error.message)
        case WrongVersion():
            return ServiceUnavailable(str(error))
    log.error("The database failed a request: %s", getattr(error, "orig", error))
    cause = note_refusal(error)
    if cause:
        return ServiceUnavailable(
            _("{why} Nothing can be saved for now.", why=_(EXPLANATIONS[cause]))
        )
    return ServiceUnavailable(_("The database did not answer. Try again shortly."))
