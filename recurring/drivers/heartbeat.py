"""Tracks which clock processes are alive.

A starting process uses this to tell whether the site has restarted or it is joining live peers.
"""

import os
import socket
import uuid
from datetime import datetime, timedelta

import psutil
import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring import clock
from recurring.engine.tick import record_tick
from recurring.outages import lock_clock_state
from recurring.storage.db import session
from recurring.storage.model import Base
from recurring.storage.writable import if_writable

BEAT_EVERY = timedelta(seconds=10)
DEAD_AFTER = 3 * BEAT_EVERY


class ClockProcess(Base):
    """A process that runs the clock, and when it last showed that it was alive."""

    __tablename__ = "clock_processes"

    id: Mapped[str] = mapped_column(primary_key=True)
    command: Mapped[str]
    host: Mapped[str]
    pid: Mapped[int]
    started_at: Mapped[datetime]
    seen_at: Mapped[datetime]

    def is_alive(self, now: datetime) -> bool:
        return abs(now - self.seen_at) < DEAD_AFTER

    def was_killed(self) -> bool:
        """Returns whether the process ran on this machine, and is known to be gone."""
        if self.host != socket.gethostname():
            return False
        # A restarted container reuses pids, so a row with our own pid is from a dead predecessor.
        return self.pid == os.getpid() or not psutil.pid_exists(self.pid)


class Heartbeat:
    """Maintains this process's row among the clock processes."""

    def __init__(self, command: str) -> None:
        self._id = uuid.uuid4().hex
        self._command = command
        self._started_at = clock.now()
        self._beat_at = self._started_at
        self._has_started = False

    @if_writable()
    def start(self) -> None:
        """Records this process, forgets dead ones, and records a restart if no other is alive.

        On a full disk it does nothing, and a later `beat` tries again.
        """
        lock_clock_state()
        now = clock.now()
        alone = True
        for other in session.scalars(sa.select(ClockProcess)).all():
            if other.is_alive(now) and not other.was_killed():
                alone = False
            else:
                session.delete(other)
        self._write(now)
        if alone:
            record_tick(restart=True)
        session.commit()
        self._has_started = True

    def is_due(self) -> bool:
        return abs(clock.now() - self._beat_at) >= BEAT_EVERY

    def beat(self) -> None:
        """Records that this process is alive."""
        now = clock.now()
        self._beat_at = now
        if not self._has_started:
            self.start()
            return
        self._write(now)
        session.commit()

    def stop(self) -> None:
        session.execute(sa.delete(ClockProcess).where(ClockProcess.id == self._id))
        session.commit()

    def _write(self, now: datetime) -> None:
        self._beat_at = now
        session.merge(
            ClockProcess(
                id=self._id,
                command=self._command,
                host=socket.gethostname(),
                pid=os.getpid(),
                started_at=self._started_at,
                seen_at=now,
            )
        )
