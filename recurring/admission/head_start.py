"""Lets a short request finish before the next begins, on SQLite.

Python runs one thread at a time, so requests that overlap all finish late. One that holds SQLite's
write lock then holds it several times as long, and a busy site runs out of lock before it runs
out of processor. On PostgreSQL, overlapping pays, since a request often waits for the database.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

from recurring.storage.db import on_sqlite

SECONDS = 0.05
"""The longest that a request keeps the next one waiting. Daily pages and actions take less."""
_KEY = "recurring.head_start"


def install(app: Flask) -> None:
    with app.app_context():
        if not on_sqlite():
            return
    answer = app.wsgi_app
    head_start = HeadStart()

    def answer_in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_KEY] = head_start
        head_start.take()
        try:
            return answer(environ, start_response)
        finally:
            head_start.give_up()

    app.wsgi_app = answer_in_turn  # type: ignore[method-assign]


def let_the_next_begin() -> None:
    """Ends this request's head start. Call it before a wait."""
    if _KEY in request.environ:
        request.environ[_KEY].give_up()


class HeadStart:
    """A lock that its holder loses after `seconds`."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._door = threading.Lock()
        self._has_ended = threading.Event()
        self._ends_at = 0.0
        self._own = threading.local()

    def take(self) -> None:
        """Waits for the head start that is under way to end, and begins this thread's."""
        with self._door:
            self._has_ended.wait(self._ends_at - time.monotonic())
            self._has_ended = self._own.has_ended = threading.Event()
            self._ends_at = time.monotonic() + self._seconds

    def give_up(self) -> None:
        """Ends this thread's head start, and never a later one."""
        self._own.has_ended.set()
