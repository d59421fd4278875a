"""Decides which proxies' forwarding headers to trust, and records when headers are ignored."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, current_app
from werkzeug.middleware.proxy_fix import ProxyFix

from recurring import clock

_ADDRESS_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_FORWARDED", "HTTP_X_REAL_IP")
_REPORTED_FOR = timedelta(days=1)


class IgnoredProxy(NamedTuple):
    address: str
    at: datetime


class _Forwarding:
    """WSGI middleware that sets the client's address and scheme from trusted proxies' headers."""

    def __init__(self, app: WSGIApplication, hops: int | None) -> None:
        self._app = app
        self._hops = hops
        self.ignored: IgnoredProxy | None = None

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        peer = environ.get("REMOTE_ADDR", "")
        hops = self._hops
        if hops is None:
            hops = 1 if _is_this_machine(peer) else 0
        if _has_ignored_headers(environ, hops):
            self.ignored = IgnoredProxy(peer or "this machine", clock.now())
        return ProxyFix(self._app, x_for=hops, x_proto=hops)(environ, start)


def install(app: Flask) -> None:
    forwarding = _Forwarding(app.wsgi_app, app.config["SETTINGS"].proxy_hops)
    app.extensions["forwarding"] = forwarding
    app.wsgi_app = forwarding  # type: ignore[method-assign, assignment]


def ignored_proxy(now: datetime) -> IgnoredProxy | None:
    """Returns the latest peer whose forwarding headers this process ignored in the past day."""
    ignored: IgnoredProxy | None = current_app.extensions["forwarding"].ignored
    if ignored and now - ignored.at < _REPORTED_FOR:
        return ignored
    return None


def _is_this_machine(peer: str) -> bool:
    # Over a Unix socket, gunicorn gives no address and waitress gives a name.
    if peer in ("", "localhost"):
        return True
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_loopback
    return address.is_loopback


def _has_ignored_headers(environ: WSGIEnvironment, hops: int) -> bool:
    names_a_client = any(name in environ for name in _ADDRESS_HEADERS)
    if hops == 0:
        return names_a_client or "HTTP_X_FORWARDED_PROTO" in environ
    # ProxyFix reads only X-Forwarded-For, and only if it has an address for every hop.
    forwarded_for = environ.get("HTTP_X_FORWARDED_FOR")
    addresses = forwarded_for.count(",") + 1 if forwarded_for else 0
    return names_a_client and addresses < hops
