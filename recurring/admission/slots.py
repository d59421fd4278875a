"""Limits how many requests run at once, so that one account cannot stall the others.

A request needs a process slot to run and, once authenticated, one of its account's slots. A waiting
request holds only a thread, so the server has many more threads than slots.
"""

import ctypes
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, after_this_request, request
from werkzeug.exceptions import TooManyRequests

from recurring.admission.head_start import let_the_next_begin
from recurring.i18n import ngettext
from recurring.storage.db import give_up, on_sqlite, session

THREADS = 64
WORKING_FOR_AN_ACCOUNT = 2
OPEN_FOR_AN_ACCOUNT = 40
# glibc's `mallopt` parameter for the maximum number of malloc arenas.
_M_ARENA_MAX = -8
# Keys of the WSGI environment.
_ADMISSION = "recurring.admission"
_ACCOUNT = "recurring.account"


def install(app: Flask) -> None:
    """Wraps the application, so that only a few requests work at once."""
    # By default glibc gives each thread a malloc arena, which never shrinks from the size that its
    # largest request needed.
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    with app.app_context():
        # A working request takes a connection, and PostgreSQL has few of those. SQLite gets more
        # slots, because some of its requests are only waiting for the write lock.
        slots = 8 if on_sqlite() else 4
    app.wsgi_app = _Admission(app.wsgi_app, slots)  # type: ignore[method-assign]


def had_to_wait(account_id: int) -> bool:
    """Blocks until the account has a free slot, and returns whether it had to wait.

    Waiting closes the database session, so after True the caller must reload anything it had read.
    """
    if _ACCOUNT in request.environ:
        return False
    admission: _Admission = request.environ[_ADMISSION]
    return admission.line_up(account_id)


@contextmanager
def standing_aside() -> Iterator[None]:
    """Gives up the connection and the process slot, for a block that waits on another server.

    It closes the database session, so the caller must afterwards reload anything it had read.
    """
    admission: _Admission = request.environ[_ADMISSION]
    with admission.standing_aside():
        yield


@dataclass
class _Line:
    """One account's queue. `length` counts both its running and its waiting requests."""

    slots: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(WORKING_FOR_AN_ACCOUNT)
    )
    length: int = 0


class _Admission:
    """WSGI middleware that limits the working requests of the process, and of each account."""

    def __init__(self, app: WSGIApplication, slots: int) -> None:
        self._app = app
        self._process_slots = threading.Semaphore(slots)
        self._lines: dict[int, _Line] = {}
        self._lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_ADMISSION] = self
        with self._process_slots:
            try:
                return self._app(environ, start_response)
            finally:
                if _ACCOUNT in environ:
                    self._leave(environ.pop(_ACCOUNT))

    def line_up(self, account_id: int) -> bool:
        """Takes one of the account's slots, and returns whether it had to wait for one.

        Raises TooManyRequests if the account's line is full.
        """
        with self._lock:
            line = self._lines.setdefault(account_id, _Line())
            if line.length >= OPEN_FOR_AN_ACCOUNT:
                after_this_request(_add_retry_after)
                raise TooManyRequests(
                    ngettext(
                        "An account can have {count} request going at once. Try again shortly.",
                        "An account can have {count} requests going at once. Try again shortly.",
                        OPEN_FOR_AN_ACCOUNT,
                    )
                )
            line.length += 1
        request.environ[_ACCOUNT] = account_id
        if line.slots.acquire(blocking=False):
            return False
        with self.standing_aside():
            line.slots.acquire()
        return True

    @contextmanager
    def standing_aside(self) -> Iterator[None]:
        """Gives up the request's connection and its process slot, for other requests."""
        let_the_next_begin()
        give_up(session.close)
        self._process_slots.release()
        try:
            yield
        finally:
            self._process_slots.acquire()

    def _leave(self, account_id: int) -> None:
        with self._lock:
            line = self._lines[account_id]
            line.slots.release()
            line.length -= 1
            if not line.length:
                del self._lines[account_id]


def _add_retry_after(response: Response) -> Response:
    response.headers["Retry-After"] = "5"
    return response
