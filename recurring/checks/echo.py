"""Tells a check how its request arrived, on any path, if it is signed with this site's key."""

from collections.abc import Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from itsdangerous import BadData, URLSafeSerializer

from recurring.accounts.credentials.proxy import BELIEVED
from recurring.config import Settings
from recurring.proxies import OPEN_PREFIXES, addresses_forwarded, hops_trusted

HEADER = "Recurring-Check"
"""It carries the question, and the answer. A question with another key is answered with a dash."""


class Arrival(NamedTuple):
    """A request, as the web process saw it."""

    peer: str
    hops_seen: int
    hops_trusted: int
    forwarded_scheme: str
    believed_email: str | None
    open_prefixes: list[str]


def install(app: Flask) -> None:
    """Call this after `proxies.install`, so that it sees a request before that alters it."""
    configured: Settings = app.config["SETTINGS"]
    inner = app.wsgi_app

    def echo(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_RECURRING_CHECK" not in environ:
            return inner(environ, start_response)
        peer = environ.get("REMOTE_ADDR", "")
        arrival = Arrival(
            peer=peer,
            hops_seen=addresses_forwarded(environ),
            hops_trusted=hops_trusted(peer, configured.proxy_hops),
            forwarded_scheme=environ.get("HTTP_X_FORWARDED_PROTO", "").split(",")[-1].strip(),
            believed_email=environ.get(BELIEVED),
            open_prefixes=app.extensions.get(OPEN_PREFIXES, []),
        )
        try:
            _signer(configured, "question").loads(environ["HTTP_RECURRING_CHECK"])
            answer = _signer(configured, "answer").dumps(arrival)
        except BadData:
            answer = "-"
        environ["recurring.route"] = "(check)"
        start_response("204 NO CONTENT", [("Cache-Control", "no-store"), (HEADER, answer)])
        return []

    app.wsgi_app = echo  # type: ignore[method-assign]


def question(configured: Settings) -> str:
    return _signer(configured, "question").dumps("")


def arrival_in(answer: str, configured: Settings) -> Arrival | None:
    """Returns None if the answer is from an installation that has another key."""
    try:
        return Arrival(*_signer(configured, "answer").loads(answer))
    except BadData:
        return None


def _signer(configured: Settings, purpose: str) -> URLSafeSerializer:
    return URLSafeSerializer(configured.secret_key, salt=f"check {purpose}")
