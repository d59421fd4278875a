"""Sends HTTP requests. All of them go through here, so that every address is checked.

It is built on http.client, which follows no redirects and reads no proxy settings. That also
lets it own the socket, to dial only an address that it checked and to hang up at the time limit.
"""

import socket
import ssl
import struct
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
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
from recurring.net.addresses import ascii_host, default_port, may_dial, resolve
from recurring.wording import Phrase

_POLL_SECONDS = 0.05
# SO_LINGER turned on with no delay, which makes closing a socket send a reset.
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)
_tls = cache(ssl.create_default_context)


class Request(NamedTuple):
    method: str
    url: str
    headers: Mapping[str, str]
    body: bytes


class Failure(NamedTuple):
    """Why a complete response was not received."""

    reason: str
    """`timeout`, `given_up`, `private_address` or `error`."""
    said: str
    """The cause, as a `Phrase` or an OS error message. Never quotes the URL or the response."""


@dataclass
class Answer:
    """As much of the response as arrived. It is whole only if there is no `failure`."""

    status: int = 0
    headers: HTTPMessage = field(default_factory=HTTPMessage)
    body: bytes = b""
    size: int = 0
    """The length of the whole body, of which `body` may be only the start."""
    failure: Failure | None = None


def send(
    request: Request,
    allowed: Sequence[Network],
    seconds: float,
    keep: int,
    give_up: Callable[[], object] = lambda: False,
) -> Answer:
    """Sends the request, and returns the answer with the first `keep` bytes of its body.

    Returns within `seconds`, or as soon as `give_up` returns something true, and always with the
    connection closed. `allowed` are the private networks that it may reach.
    """
    exchange = _Exchange(request, allowed, time.monotonic() + seconds, keep)
    # The exchange runs in a thread, because a socket's timeout bounds neither a name lookup nor
    # a server that sends a byte at a time.
    thread = threading.Thread(target=exchange.run, daemon=True)
    thread.start()
    interruption = _wait_for(thread, exchange.deadline, give_up)
    exchange.hang_up(interruption is not None)
    # The caller gets a copy, because an interrupted thread may still write to the original.
    answer = replace(exchange.answer)
    if interruption:
        answer.failure = interruption
    return answer


def _wait_for(
    thread: threading.Thread, deadline: float, give_up: Callable[[], object]
) -> Failure | None:
    """Waits for the thread. Returns None if it ended, or a Failure on timeout or `give_up`."""
    while thread.is_alive():
        if time.monotonic() >= deadline:
            return Failure("timeout", Phrase("http.timeout"))
        if give_up():
            return Failure("given_up", Phrase("http.given_up"))
        thread.join(_POLL_SECONDS)
    return None


class _Response(HTTPResponse):
    def _read_status(self) -> tuple[str, int, str]:
        """Reads a status line, and reports each interim status as 100.

        http.client reads on past a 100, but would take a 102 or a 103 for the final answer.
        """
        version, status, reason = super()._read_status()  # type: ignore[misc]
        if 101 < status < 200:
            status = CONTINUE
        return version, status, reason


class _Exchange:
    """One request and its answer. One thread calls `run`, and another may `hang_up` at any time."""

    def __init__(
        self, request: Request, allowed: Sequence[Network], deadline: float, keep: int
    ) -> None:
        self._request = request
        self._allowed = allowed
        self.deadline = deadline
        self._keep = keep
        self._lock = threading.Lock()
        self._handle: socket.socket | None = None
        self._hung_up = False
        self.answer = Answer(failure=Failure("error", Phrase("http.not_made")))

    def run(self) -> None:
        try:
            self.answer.failure = self._exchange()
        except ssl.SSLCertVerificationError as error:
            said = Phrase("http.bad_certificate", error=error.verify_message)
            self.answer.failure = Failure("error", said)
        except IncompleteRead:
            self.answer.failure = Failure("error", Phrase("http.cut_short"))
        except OSError as error:
            cause = error.strerror or Phrase("http.connection_failed")
            self.answer.failure = Failure("error", cause)
        except (HTTPException, ValueError):
            # These errors' own messages quote the URL or the answer, which may be secret.
            self.answer.failure = Failure("error", Phrase("http.invalid"))

    def hang_up(self, is_early: bool) -> None:
        """Closes the connection, and prevents one that is still being dialled."""
        with self._lock:
            self._hung_up = True
            if self._handle is None:
                return
            with closing(self._handle), suppress(OSError):
                if is_early:
                    # Only a reset stops a server that is waiting to send more.
                    self._handle.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
                self._handle.shutdown(socket.SHUT_RDWR)

    def _exchange(self) -> Failure | None:
        request = self._request
        url = urlsplit(request.url)
        host = ascii_host(url.hostname or "")
        port = url.port or default_port(url.scheme)
        resolved = resolve(host, port, type=socket.SOCK_STREAM)
        addresses = [address for address in resolved if may_dial(address, self._allowed)]
        if not addresses:
            return Failure("private_address", Phrase("http.private_address"))

        path = url.path or "/"
        if url.query:
            path += f"?{url.query}"
        with closing(HTTPConnection(host, port)) as connection:
            # http.client leaves the default port out of the Host header.
            connection.default_port = default_port(url.scheme)
            connection.response_class = _Response
            connection.sock = self._dial(addresses, port)
            if url.scheme == "https":
                connection.sock = _tls().wrap_socket(connection.sock, server_hostname=host)
            target = quote(path, safe="%/:?@!$&'()*+,;=[]~")
            connection.request(request.method, target, request.body or None, request.headers)
            with connection.getresponse() as response:
                self._read(response)
        return None

    def _read(self, response: HTTPResponse) -> None:
        """Reads the response to its end, into `answer`."""
        answer = self.answer
        answer.status = response.status
        answer.headers = response.headers
        while chunk := response.read1(65536):
            room = self._keep - len(answer.body)
            answer.body += chunk[:room]
            answer.size += len(chunk)
        # `length` counts down the bytes that the server promised and has not yet sent.
        if response.length:
            raise IncompleteRead(b"")

    def _dial(self, addresses: list[str], port: int) -> socket.socket:
        """Returns a socket connected to the first of the addresses that answers."""
        address, *others = addresses
        try:
            # An address that never answers must leave time for the next.
            time_left = max(self.deadline - time.monotonic(), 0)
            timeout = time_left / len(addresses) + 1
            dialled = socket.create_connection((address, port), timeout=timeout)
        except OSError:
            if others and not self._hung_up:
                return self._dial(others, port)
            raise
        dialled.settimeout(None)
        with self._lock:
            if self._hung_up:
                dialled.close()
                raise ConnectionAbortedError
            # TLS takes the socket object over, so `hang_up` needs a duplicate of its own.
            self._handle = dialled.dup()
        return dialled
