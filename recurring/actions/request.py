"""Sending an HTTP request. This is the only door to the network.

It is built on http.client, which follows no redirects and reads no proxy settings, because it
must hold the socket: to dial only the address that it checked, and to close it at the time limit.
"""

import base64
import hmac
import json
import socket
import ssl
import threading
import uuid
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from urllib.parse import quote, urlsplit

from recurring import clock
from recurring.actions.addresses import may_dial
from recurring.actions.job import GLANCE, OUTPUT_LIMIT, Job, Outcome, within_limit
from recurring.config import Network

_tls = cache(ssl.create_default_context)


def send_request(job: Job, allowed: Sequence[Network]) -> Outcome:
    exchange = _Exchange(job, allowed)
    # In a thread, since neither a name lookup nor a server that drips bytes can be timed out.
    thread = threading.Thread(target=exchange.run, daemon=True)
    thread.start()
    ended = None
    while thread.is_alive() and not (ended := job.must_end()):
        thread.join(GLANCE)
    exchange.hang_up()
    outcome = ended or exchange.outcome
    return outcome._replace(output=_without_secrets(exchange.body.decode(errors="replace"), job))


def signature(secret: str, id: str, timestamp: int, body: bytes) -> str:
    """As Standard Webhooks specifies."""
    key = base64.b64decode(secret.removeprefix("whsec_"))
    digest = hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")
    return "v1," + base64.b64encode(digest).decode()


class _Exchange:
    def __init__(self, job: Job, allowed: Sequence[Network]) -> None:
        self._job, self._allowed = job, allowed
        self._url = urlsplit(job.fill(job.action["url"]))
        self._lock = threading.Lock()
        self._handle: socket.socket | None = None
        self._hung_up = False
        self.outcome = Outcome("error", "the request could not be made")
        self.body = b""

    def run(self) -> None:
        try:
            self.outcome = self._exchange()
        except ssl.SSLCertVerificationError as error:
            self.outcome = Outcome("error", f"bad certificate: {error.verify_message}")
        except OSError as error:
            self.outcome = Outcome("error", error.strerror or "the connection failed")
        except (HTTPException, ValueError):
            # Their messages quote the URL or the answer.
            self.outcome = Outcome("error", "the answer was not valid HTTP")

    def hang_up(self) -> None:
        with self._lock:
            self._hung_up = True
            if self._handle:
                with closing(self._handle), suppress(OSError):
                    self._handle.shutdown(socket.SHUT_RDWR)

    def _exchange(self) -> Outcome:
        secure, host = self._url.scheme == "https", str(self._url.hostname)
        usual_port = 443 if secure else 80
        port = self._url.port or usual_port
        found = (
            str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        )
        addresses = [address for address in found if may_dial(address, self._allowed)]
        if not addresses:
            return Outcome("private_address", "the address is not allowed")
        with closing(HTTPConnection(host, port)) as connection:
            connection.default_port = usual_port
            connection.sock = self._dial(addresses, port)
            if secure:
                connection.sock = _tls().wrap_socket(connection.sock, server_hostname=host)
            body = self._job.fill(self._job.action["body"]).encode()
            path = (self._url.path or "/") + (f"?{self._url.query}" if self._url.query else "")
            target = quote(path, safe="%/:?@!$&'()*+,;=[]~")
            connection.request(
                self._job.action["method"], target, body or None, self._headers(body)
            )
            with connection.getresponse() as answer:
                while len(self.body) < OUTPUT_LIMIT and (chunk := answer.read1(OUTPUT_LIMIT)):
                    self.body += chunk
                redirect = ", and redirects are not followed" if answer.status // 100 == 3 else ""
                reason = None if answer.status // 100 == 2 else "error"
                return Outcome(reason, f"HTTP {answer.status}{redirect}")

    def _dial(self, addresses: list[str], port: int) -> socket.socket:
        address, *others = addresses
        try:
            # An address that never answers must leave time for the next.
            patience = max(self._job.seconds_left, 0) / len(addresses) + 1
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

    def _headers(self, body: bytes) -> dict[str, str]:
        job, id, now = self._job, f"run_{uuid.uuid4().hex}", int(clock.now().timestamp())
        given = {k: job.fill(v) for k, v in job.action["headers"].items() if v is not None}
        usual = {"User-Agent": "Recurring"} | ({"Content-Type": _kind_of(body)} if body else {})
        return {
            **{k: v for k, v in usual.items() if k.lower() not in map(str.lower, given)},
            **given,
            "Idempotency-Key": id,
            "webhook-id": id,
            "webhook-timestamp": str(now),
            "webhook-signature": signature(job.signing_secret, id, now, body),
        }


def _kind_of(body: bytes) -> str:
    with suppress(ValueError, RecursionError):
        json.loads(body)
        return "application/json"
    return "text/plain; charset=utf-8"


def _without_secrets(output: str, job: Job) -> str:
    """A server that echoes a request must not make its header values readable."""
    for name, value in job.action["headers"].items():
        if value and name.lower() not in ("accept", "content-type", "user-agent"):
            for secret in (job.fill(value), job.fill(value).split()[-1]):
                output = output.replace(secret, "[hidden]") if len(secret) >= 6 else output
    return within_limit(output)
