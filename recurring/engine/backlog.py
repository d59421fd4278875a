"""The order in which a very long backlog is worked.

Oldest first, each batch would touch rows from all over the table, and the database would read and
write every page many times. So it is taken in stretches of rows that were stored together.
"""

import threading
from collections import deque
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring.engine import batch
from recurring.storage.db import session
from recurring.storage.paging import in_pieces
from recurring.tasks.task import AWAKE, Task

LONG_AFTER_BATCHES = 10
# Few enough for PostgreSQL's default buffers, and enough for a batch's tasks to share their plans.
STRETCH = 50_000


class Backlog:
    """Only a hint: a task that it leaves out, or that its batch does not reach, is still due."""

    def __init__(self) -> None:
        self._lock, self._batches = threading.Lock(), deque[Sequence[int]]()
        self._asked, self._after, self._is_through = 0, 0, False

    def next_batch(self, now: datetime) -> Sequence[int] | None:
        """The ids to claim next, or None to claim the oldest."""
        with self._lock:
            self._asked += 1
            if self._asked > LONG_AFTER_BATCHES and not (self._batches or self._is_through):
                self._read_stretch(now)
            return self._batches.popleft() if self._batches else None

    def _read_stretch(self, now: datetime) -> None:
        due = sa.select(Task.id, Task.wake_at).where(Task.wake_at <= now, AWAKE)
        stretch = due.where(Task.id > self._after).order_by(Task.id).limit(STRETCH).subquery().c
        oldest_first = sa.select(stretch.id).order_by(stretch.wake_at, stretch.id)
        ids = session.connection().scalars(oldest_first).all()
        self._after, self._is_through = max(ids, default=0), len(ids) < STRETCH
        self._batches.extend(in_pieces(ids, batch.BATCH_SIZE))
