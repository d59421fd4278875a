"""The only door to the network.

It is built on http.client, which follows no redirects and reads no proxy settings, because it
must hold the socket: to dial only the address that it checked, and to close it at the time limit.
"""

import socket
import ssl
import struct
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cache
from http.client import (
    CONTINUE,
    HTTPConnection,
    HTTPException,
    HTTPMessage,
    HTTPResponse,
    IncompleteRead,
)
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from recurring.config import Network
from recurring.net.addresses import PRIVATE, ascii_host, may_dial

_GLANCE = 0.05
_AT_ONCE = struct.pack("ii", 1, 0)
_tls = cache(ssl.create_default_context)


class Request(NamedTuple):
    method: str
    url: str
    headers: Mapping[str, str]
    body: bytes


class Failure(NamedTuple):
    reason: str
    """`timeout`, `given_up`, `private_address` or `error`."""
    said: str
    """It quotes neither the URL nor the answer."""


@dataclass
class Answer:
    """As much as came. It is whole only if there is no `failure`."""

    status: int = 0
    headers: HTTPMessage = field(default_factory=HTTPMessage)
    body: bytes = b""
    size: int = 0
    """Of the whole body, which is read to its end even if only its start is kept."""
    failure: Failure | None = None


def send(
    request: Request,
    allowed: Sequence[Network],
    seconds: float,
    keep: int,
    give_up: Callable[[], object] = lambda: False,
) -> Answer:
    """Returns within `seconds`, or once `give_up` says so, with the connection closed."""
    exchange = _Exchange(request, allowed, time.monotonic() + seconds, keep)
    # In a thread, since neither a name lookup nor a server that drips bytes can be timed out.
    thread = threading.Thread(target=exchange.run, daemon=True)
    thread.start()
    ended = None
    while thread.is_alive() and not ended:
        if time.monotonic() >= exchange.deadline:
            ended = Failure("timeout", "no whole answer came in time")
        elif give_up():
            ended = Failure("given_up", "it was given up")
        else:
            thread.join(_GLANCE)
    exchange.hang_up(ended is not None)
    answer = exchange.answer
    return Answer(answer.status, answer.headers, answer.body, answer.size, ended or answer.failure)


class _Response(HTTPResponse):
    def _read_status(self) -> tuple[str, int, str]:
        """http.client reads on past a 100, but takes a 102 or a 103 for the answer."""
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, CONTINUE if 101 < status < 200 else status, reason


class _Exchange:
    def __init__(
        self, request: Request, allowed: Sequence[Network], deadline: float, keep: int
    ) -> None:
        self._request, self._allowed, self.deadline, self._keep = request, allowed, deadline, keep
        self._lock = threading.Lock()
        self._handle: socket.socket | None = None
        self._hung_up = False
        self.answer = Answer(failure=Failure("error", "the request could not be made"))

    def run(self) -> None:
        try:
            self.answer.failure = self._exchange()
        except ssl.SSLCertVerificationError as error:
            self.answer.failure = Failure("error", f"bad certificate: {error.verify_message}")
        except IncompleteRead:
            self.answer.failure = Failure("error", "the answer was cut short")
        except OSError as error:
            self.answer.failure = Failure("error", error.strerror or "the connection failed")
        except (HTTPException, ValueError):
            # Their messages quote the URL or the answer.
            self.answer.failure = Failure("error", "the answer was not valid HTTP")

    def hang_up(self, is_early: bool) -> None:
        with self._lock:
            self._hung_up = True
            if self._handle:
                with closing(self._handle), suppress(OSError):
                    if is_early:
                        # Only a reset stops a server that is waiting to send more.
                        self._handle.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _AT_ONCE)
                    self._handle.shutdown(socket.SHUT_RDWR)

    def _exchange(self) -> Failure | None:
        method, address, headers, body = self._request
        url = urlsplit(address)
        secure, host = url.scheme == "https", ascii_host(url.hostname or "")
        usual_port = 443 if secure else 80
        port = url.port or usual_port
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        addresses = [ip for each in found if may_dial(ip := str(each[4][0]), self._allowed)]
        if not addresses:
            return Failure("private_address", PRIVATE)
        with closing(HTTPConnection(host, port)) as connection:
            connection.default_port, connection.response_class = usual_port, _Response
            connection.sock = self._dial(addresses, port)
            if secure:
                connection.sock = _tls().wrap_socket(connection.sock, server_hostname=host)
            path = (url.path or "/") + (f"?{url.query}" if url.query else "")
            target = quote(path, safe="%/:?@!$&'()*+,;=[]~")
            connection.request(method, target, body or None, headers)
            with connection.getresponse() as response:
                self._read(response)
        return None

    def _read(self, response: HTTPResponse) -> None:
        answer = self.answer
        answer.status, answer.headers = response.status, response.headers
        while chunk := response.read1(65536):
            answer.body += chunk[: self._keep - len(answer.body)]
            answer.size += len(chunk)
        if response.length:
            raise IncompleteRead(b"")

    def _dial(self, addresses: list[str], port: int) -> socket.socket:
        address, *others = addresses
        try:
            # An address that never answers must leave time for the next.
            patience = max(self.deadline - time.monotonic(), 0) / len(addresses) + 1
            dialled = socket.create_connection((address, port), timeout=patience)
        except OSError:
            if others and not self._hung_up:
                return self._dial(others, port)
            raise
        dialled.settimeout(None)
        with self._lock:
            if self._hung_up:
                dialled.close()
                raise ConnectionAbortedError
            # A copy, which stays ours when TLS takes the socket over.
            self._handle = dialled.dup()
        return dialled
