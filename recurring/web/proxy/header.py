"""Decides whether a request's header is believed: from which peer, and on which paths."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from recurring.accounts.credentials.proxy import BELIEVED
from recurring.config import Settings
from recurring.proxies import OPEN_PREFIXES, is_within
from recurring.web import assets
from recurring.web.visitor import needs_login

# These need no login, and yet stay behind the proxy's. Any other such route has its own secret, or
# nothing to hide.
_WAYS_IN = ("login", "setup", "invitation", "signup", "forgot", "reset", "join")


def install(app: Flask) -> None:
    """Reads the proxy's header on each request.

    Call this last. It needs every route, and must see a request before a poll's short cut.
    """
    configured: Settings = app.config["SETTINGS"]
    if configured.auth_header is None:
        return
    key = "HTTP_" + configured.auth_header.upper().replace("-", "_")
    prefixes = app.extensions[OPEN_PREFIXES] = open_prefixes(app)
    inner = app.wsgi_app

    def read_header(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        value = environ.get(key, "").strip(" \t")
        # No forwarding header has been applied yet, so this is the socket's own peer.
        peer = environ.get("REMOTE_ADDR", "")
        if value and is_within(peer, configured.auth_proxies) and _is_guarded(environ, prefixes):
            environ[BELIEVED] = _as_an_email(value)
        return inner(environ, start_response)

    app.wsgi_app = read_header  # type: ignore[method-assign]


def open_prefixes(app: Flask) -> tuple[str, ...]:
    """Returns how the paths begin that an operator must let past the proxy's login."""
    found = {assets.FOLDER}
    for rule in app.url_map.iter_rules():
        first, slash, _rest = rule.rule[1:].partition("/")
        if needs_login(app, rule.endpoint) or first in _WAYS_IN:
            continue
        # The proxy or another service may have well-known addresses of its own.
        found.add(rule.rule if first == ".well-known" else f"/{first}{slash}")
    return tuple(sorted(found))


def _is_guarded(environ: WSGIEnvironment, prefixes: tuple[str, ...]) -> bool:
    """Returns whether the proxy must have asked for its login, however it read this path."""
    # gunicorn takes this from a header, and cuts it off the path: /api/tasks would become /tasks.
    if environ.get("SCRIPT_NAME"):
        return False
    path = "/" + environ.get("PATH_INFO", "").lstrip("/")
    # A proxy may match its rules against the path with these resolved, and pass it on as it was.
    if ".." in path.replace("\\", "/").split("/"):
        return False
    return not path.startswith(prefixes)


def _as_an_email(value: str) -> str:
    """Returns the value spelt as an account's email is stored. It may not be an email at all."""
    # WSGI gives a header's bytes as Latin-1.
    text = value.encode("latin-1", "replace").decode(errors="replace")
    # In lower case, the Kelvin sign would become the k of someone else's address.
    return "".join(each if each == "\N{KELVIN SIGN}" else each.lower() for each in text)
