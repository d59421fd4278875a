"""The protocol's messages, in both of its generations. Nothing is kept between two of them.

The older generation begins with `initialize`. In the newer, each request names its own version, and
repeats its method in headers, by which a proxy may route it.
"""

import base64
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from werkzeug.datastructures import Headers

from recurring import __version__
from recurring.i18n import _
from recurring.invalid import shortened

Json = dict[str, Any]

NEWER = ("2026-07-28",)
OLDER = ("2025-11-25", "2025-06-18", "2025-03-26")
"""The latest first."""

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
HEADER_MISMATCH = -32020
UNSUPPORTED_VERSION = -32022

_META = "io.modelcontextprotocol/"
_SERVER = {"name": "Recurring", "version": __version__}
_CAPABILITIES: Json = {"tools": {}}
# The tools depend on the token, and change only with a release.
_CACHING = {"ttlMs": 3_600_000, "cacheScope": "private"}
_LONGEST_QUOTE = 60


class Fault(Exception):
    """A message that breaks the protocol. A tool's refusal is a result, and not one of these."""

    def __init__(self, code: int, message: str, status: int = 400, data: Json | None = None):
        self.status = status
        self.error: Json = {"code": code, "message": message}
        if data:
            self.error["data"] = data


class Message(NamedTuple):
    id: str | int | None
    """None for a notification."""
    method: str
    params: Json
    is_newer: bool

    def answer(self, result: Json, *, may_be_kept: bool = False) -> Json:
        """Returns the response that carries a result."""
        if self.is_newer:
            result = result | {"resultType": "complete", "_meta": {f"{_META}serverInfo": _SERVER}}
            if may_be_kept:
                result |= _CACHING
        return {"jsonrpc": "2.0", "id": self.id, "result": result}

    def fault(self, code: int, message: str) -> Fault:
        """Returns a fault in what was asked. The older generation sends one with status 200."""
        if not self.is_newer:
            return Fault(code, message, 200)
        return Fault(code, message, 404 if code == METHOD_NOT_FOUND else 400)


def id_in(body: Any) -> str | int | None:
    """Returns a message's id, if it has one that can be answered."""
    id = body.get("id") if isinstance(body, dict) else None
    return id if type(id) in (str, int) else None


def read(body: Any, headers: Headers) -> Message:
    """Returns the message in a request's body. Raises Fault if it is none, or cannot be served."""
    is_message = (
        isinstance(body, dict)
        and body.get("jsonrpc") == "2.0"
        and isinstance(body.get("method"), str)
        and ("id" not in body or id_in(body) is not None)
    )
    if not is_message:
        raise Fault(INVALID_REQUEST, _("Send one JSON-RPC 2.0 request or notification."))
    params = _object(body, "params")
    message = Message(id_in(body), body["method"], params, is_newer=False)
    if message.id is None:
        return message

    meta = _object(params, "_meta")
    in_header = headers.get("MCP-Protocol-Version")
    in_body = meta.get(f"{_META}protocolVersion")
    if in_body is not None:
        _require_header(headers, "MCP-Protocol-Version", in_body)
    elif message.method == "initialize":
        return message
    # The oldest version has no such header.
    if in_header is None or in_header in OLDER:
        return message
    if in_header not in NEWER:
        versions = {"supported": [*NEWER, *OLDER], "requested": quoted(in_header)}
        raise Fault(UNSUPPORTED_VERSION, _("That version is not supported."), data=versions)
    if in_body is None or not isinstance(meta.get(f"{_META}clientCapabilities"), dict):
        raise Fault(INVALID_PARAMS, _("Give the version and the client’s capabilities in “_meta”."))
    _require_header(headers, "Mcp-Method", message.method)
    if message.method == "tools/call":
        _require_header(headers, "Mcp-Name", params.get("name"))
    return message._replace(is_newer=True)


def discovered(instructions: str) -> Json:
    """Returns the result of `server/discover`."""
    return {
        "supportedVersions": [*NEWER, *OLDER],
        "capabilities": _CAPABILITIES,
        "instructions": instructions,
    }


def initialized(message: Message, instructions: str) -> Json:
    """Returns the result of `initialize`. A client may accept a version that it did not ask for."""
    wanted = message.params.get("protocolVersion")
    return {
        "protocolVersion": wanted if wanted in OLDER else OLDER[0],
        "capabilities": _CAPABILITIES,
        "serverInfo": _SERVER,
        "instructions": instructions,
    }


def quoted(given: object) -> str:
    """Returns something that the caller sent, short enough to repeat in an error."""
    return shortened(str(given), _LONGEST_QUOTE)


def _object(holder: Mapping[str, Any], name: str) -> Json:
    found = holder.get(name)
    if found is None:
        return {}
    if not isinstance(found, dict):
        raise Fault(INVALID_PARAMS, _("“{name}” must be a JSON object.", name=name))
    return found


def _require_header(headers: Headers, name: str, in_body: object) -> None:
    value = headers.get(name)
    if value and name == "Mcp-Name" and value.startswith("=?base64?") and value.endswith("?="):
        with suppress(ValueError):
            value = base64.b64decode(value.removeprefix("=?base64?").removesuffix("?=")).decode()
    if value is None or value != in_body:
        raise Fault(HEADER_MISMATCH, _("The header {name} must say what the body does.", name=name))
