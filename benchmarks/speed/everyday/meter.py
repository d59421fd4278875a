"""Counts what the server spends, and leaves out the work of whoever asks it."""

import resource
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import sqlalchemy as sa

from recurring.storage.db import db


@dataclass
class Cost:
    cpu_ms: float = 0
    statements: int = 0
    bytes: int = 0


class Meter:
    def __init__(self, site):
        self.cost = Cost()
        self.is_on = False
        self._backends = {}
        self._application = site.app.wsgi_app
        site.app.wsgi_app = self._serve
        with site.app.app_context():
            sa.event.listen(db.engine, "before_cursor_execute", self._note_statement)

    @contextmanager
    def on(self):
        """`cost` becomes that of the requests, and the `work`, that are done inside."""
        self.cost = Cost()
        self.is_on = True
        try:
            yield
        finally:
            self.is_on = False

    @contextmanager
    def work(self):
        """Adds the CPU time of this thread, of children that end, and of PostgreSQL."""
        self._backends = {}
        began = _own_seconds()
        yield
        seconds = _own_seconds() - began
        seconds += sum(_seconds_of(pid) - before for pid, before in self._backends.items())
        if self.is_on:
            self.cost.cpu_ms += 1000 * seconds

    def _serve(self, environ, start_response):
        with self.work():
            answer = self._application(environ, start_response)
            body = b"".join(answer)
            if hasattr(answer, "close"):
                answer.close()
        if self.is_on:
            self.cost.bytes += len(body)
        return [body]

    def _note_statement(self, connection, cursor, *rest):
        if not self.is_on:
            return
        self.cost.statements += 1
        if connection.dialect.name == "postgresql":
            pid = cursor.connection.info.backend_pid
            if pid not in self._backends:
                self._backends[pid] = _seconds_of(pid)


def _own_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.thread_time() + children.ru_utime + children.ru_stime


def _seconds_of(pid):
    """Linux has it in nanoseconds. Elsewhere it is rounded to some 10 ms."""
    if psutil.LINUX:
        return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9
    return sum(psutil.Process(pid).cpu_times()[:2])
