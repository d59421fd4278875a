"""`POST /mcp`: lets a token in, and answers one message with one JSON object."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Response, g, jsonify, request
from werkzeug import exceptions
from werkzeug.exceptions import HTTPException

from recurring.accounts.credentials.tokens import bearer_secret
from recurring.accounts.judging import act_with
from recurring.api.blueprint import let_in
from recurring.api.errors import add_headers_for
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.mcp import protocol, tools
from recurring.mcp.protocol import Fault, Json, Message

PATH = "/mcp"

# Its name marks it as a route for programs. See `web/program_routes.py`.
routes = Blueprint("api_mcp", __name__)


@routes.before_request
def _authenticate() -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() != _own_origin():
        raise exceptions.Forbidden(_("A page on another site cannot use this address."))
    secret = bearer_secret(request.authorization)
    # Home Assistant has no setting for a token. It does send a password that is in the URL.
    if request.authorization and request.authorization.type == "basic":
        secret = request.authorization.password
    act_with(let_in(secret).assistants_grant)


@routes.post(PATH)
def serve() -> Response:
    try:
        body = _body()
        g.mcp_id = protocol.id_in(body)
        message = protocol.read(body, request.headers)
        if message.id is None:
            return Response(status=202)
        return jsonify(_answer(message))
    except Fault as fault:
        return _failure(fault)


def answer_error(error: HTTPException, cause: Exception) -> Response:
    """Returns the response for an error. A tool's refusal is a result, which the model reads."""
    call: Message | None = g.get("mcp_call")
    if call and isinstance(cause, Invalid | Forbidden | Missing):
        return jsonify(call.answer(tools.refusal(cause)))
    status = error.code or 500
    code = protocol.INTERNAL_ERROR if status >= 500 else protocol.INVALID_REQUEST
    response = _failure(Fault(code, str(error.description), status))
    add_headers_for(error, response)
    return response


def _answer(message: Message) -> Json:
    match message.method, message.is_newer:
        case "server/discover", True:
            return message.answer(protocol.discovered(tools.INSTRUCTIONS), may_be_kept=True)
        case "initialize", False:
            return message.answer(protocol.initialized(message, tools.INSTRUCTIONS))
        case "ping", False:
            return message.answer({})
        case "tools/list", _any:
            return message.answer({"tools": tools.offered()}, may_be_kept=True)
        case "tools/call", _any:
            return message.answer(_call(message))
    unknown = _("There is no method called “{name}”.", name=protocol.quoted(message.method))
    raise message.fault(protocol.METHOD_NOT_FOUND, unknown)


def _call(message: Message) -> Json:
    name = message.params.get("name")
    if not (isinstance(name, str) and name in tools.TOOLS):
        unknown = _("There is no tool called “{name}”.", name=protocol.quoted(name))
        raise message.fault(protocol.INVALID_PARAMS, unknown)
    g.mcp_call = message
    return tools.call(name, message.params.get("arguments"))


def _body() -> Any:
    try:
        return request.get_json()
    except (exceptions.BadRequest, exceptions.UnsupportedMediaType, RecursionError):
        problem = _("Send valid JSON, as “Content-Type: application/json”.")
        raise Fault(protocol.PARSE_ERROR, problem) from None


def _failure(fault: Fault) -> Response:
    response = jsonify(jsonrpc="2.0", id=g.get("mcp_id"), error=fault.error)
    response.status_code = fault.status
    return response


def _own_origin() -> str | None:
    """Returns the origin of this site's pages, or None if that cannot be known."""
    base_url = settings().base_url
    own = urlsplit((base_url or request.host_url).lower())
    if not base_url and own.hostname != "localhost":
        # Anyone can point a name of theirs at this server, and the Host header then has that name.
        try:
            ipaddress.ip_address(own.hostname or "")
        except ValueError:
            return None
    return f"{own.scheme}://{own.netloc}"
