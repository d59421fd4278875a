"""Decides which proxies' forwarding headers to trust, and records when headers are ignored."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, current_app
from werkzeug.middleware.proxy_fix import ProxyFix

from recurring import clock
from recurring.config import Network

OPEN_PREFIXES = "open_prefixes"
"""The key of the application's extensions that lists the paths outside the proxy's login."""
_LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1/128"))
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
        hops = hops_trusted(peer, self._hops)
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


def hops_trusted(peer: str, configured: int | None) -> int:
    if configured is None:
        return 1 if _is_this_machine(peer) else 0
    return configured


def addresses_forwarded(environ: WSGIEnvironment) -> int:
    forwarded_for: str = environ.get("HTTP_X_FORWARDED_FOR", "")
    return forwarded_for.count(",") + 1 if forwarded_for else 0


def is_within(peer: str, blocks: Iterable[Network]) -> bool:
    """Returns whether the peer's address is in one of the blocks. A Unix socket's is in none."""
    try:
        address = ip_address(peer)
    except ValueError:
        return False
    spellings = [address]
    # A socket that listens on IPv6 gives an IPv4 peer as ::ffff:a.b.c.d.
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        spellings.append(address.ipv4_mapped)
    return any(each in block for block in blocks for each in spellings)


def _is_this_machine(peer: str) -> bool:
    # Over a Unix socket, gunicorn gives no address and waitress gives a name.
    if peer in ("", "localhost"):
        return True
    return is_within(peer, _LOOPBACK)


def _has_ignored_headers(environ: WSGIEnvironment, hops: int) -> bool:
    names_a_client = any(name in environ for name in _ADDRESS_HEADERS)
    if hops == 0:
        return names_a_client or "HTTP_X_FORWARDED_PROTO" in environ
    # ProxyFix reads only X-Forwarded-For, and only if it has an address for every hop.
    return names_a_client and addresses_forwarded(environ) < hops
