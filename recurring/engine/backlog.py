"""Chooses the order in which a tick works through a very long backlog.

If tasks were taken strictly oldest first, each batch would touch rows from all over the table, and
the database would read and write every page many times. So the backlog is split into "stretches" of
consecutive ids, which are stored close together, and each stretch is worked oldest first.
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
# Tasks in a stretch: few enough to fit PostgreSQL's default buffers, and enough that many tasks in
# a batch have the same plan, which is then worked out once.
STRETCH = 50_000


class Backlog:
    """Suggests which tasks a tick should claim next. A tick's two threads share one instance.

    The suggestion is only a hint. A task that is left out, or that its batch does not reach, stays
    due and is claimed later.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._batches = deque[Sequence[int]]()
        self._times_asked = 0
        self._last_id = 0
        self._has_read_all = False

    def next_batch(self, now: datetime) -> Sequence[int] | None:
        """Returns the ids to claim next, or None if the caller should claim the oldest."""
        with self._lock:
            self._times_asked += 1
            is_long = self._times_asked > LONG_AFTER_BATCHES
            if is_long and not self._batches and not self._has_read_all:
                self._read_stretch(now)
            if not self._batches:
                return None
            return self._batches.popleft()

    def _read_stretch(self, now: datetime) -> None:
        """Reads the next stretch of due tasks by id, and cuts it into batches, oldest first."""
        due = sa.select(Task.id, Task.wake_at).where(Task.wake_at <= now, AWAKE)
        unread = due.where(Task.id > self._last_id)
        stretch = unread.order_by(Task.id).limit(STRETCH).subquery().c
        oldest_first = sa.select(stretch.id).order_by(stretch.wake_at, stretch.id)
        ids = session.connection().scalars(oldest_first).all()
        self._last_id = max(ids, default=0)
        self._has_read_all = len(ids) < STRETCH
        self._batches.extend(in_pieces(ids, batch.BATCH_SIZE))
