"""Which of a process's requests work, and which wait, so that one account cannot hold up the rest.

A waiting request keeps a thread and nothing else, so the server has many more threads than work.
"""

import ctypes
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, after_this_request, request
from werkzeug.exceptions import TooManyRequests

from recurring.storage.db import on_sqlite, session

THREADS = 64
WORKING_FOR_AN_ACCOUNT = 2
OPEN_FOR_AN_ACCOUNT = 40
_M_ARENA_MAX = -8
_ADMISSION, _ACCOUNT = "recurring.admission", "recurring.account"


def install(app: Flask) -> None:
    # Or glibc gives threads heaps of their own, and each keeps what its largest request used.
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    with app.app_context():
        # Each takes a connection, of which PostgreSQL has few. On SQLite some wait for the lock.
        working = 8 if on_sqlite() else 4
    app.wsgi_app = _Admission(app.wsgi_app, working)  # type: ignore[method-assign]


def had_to_wait(account_id: int) -> bool:
    """Returns when it is this request's turn. After a wait, all that it read must be read again."""
    if _ACCOUNT in request.environ:
        return False
    admission: _Admission = request.environ[_ADMISSION]
    return admission.line_up(account_id)


@dataclass
class _Line:
    turns: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(WORKING_FOR_AN_ACCOUNT)
    )
    length: int = 0


class _Admission:
    def __init__(self, app: WSGIApplication, working: int) -> None:
        self._app, self._working = app, threading.Semaphore(working)
        self._lines, self._lock = dict[int, _Line](), threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_ADMISSION] = self
        with self._working:
            try:
                return self._app(environ, start_response)
            finally:
                if _ACCOUNT in environ:
                    self._leave(environ.pop(_ACCOUNT))

    def line_up(self, account_id: int) -> bool:
        with self._lock:
            line = self._lines.setdefault(account_id, _Line())
            if line.length >= OPEN_FOR_AN_ACCOUNT:
                after_this_request(_say_when)
                raise TooManyRequests(
                    f"An account can have {OPEN_FOR_AN_ACCOUNT} requests going at once. "
                    "Try again shortly."
                )
            line.length += 1
        request.environ[_ACCOUNT] = account_id
        if line.turns.acquire(blocking=False):
            return False
        try:
            session.close()
        finally:
            self._working.release()
            line.turns.acquire()
            self._working.acquire()
        return True

    def _leave(self, account_id: int) -> None:
        with self._lock:
            line = self._lines[account_id]
            line.turns.release()
            line.length -= 1
            if not line.length:
                del self._lines[account_id]


def _say_when(response: Response) -> Response:
    response.headers["Retry-After"] = "5"
    return response
