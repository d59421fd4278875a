"""A task's past pauses."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.storage.model import Id
from recurring.tasks.task import OfTask, Task


class Pause(OfTask):
    """A pause or a stop that is over. It explains a gap in a task's history."""

    __tablename__ = "pauses"

    id: Mapped[Id]
    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"), index=True)
    # "paused", "stopped", or "away" for a quota's days in a vacation that was then ended early.
    state: Mapped[str]
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime]
