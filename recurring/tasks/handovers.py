"""The history of a task's owners.

A pause or a held day is shown only to those who can see the owner that the task had at the time.
"""

from collections import defaultdict
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, visible_to
from recurring.accounts.reach import Reach
from recurring.accounts.user import Owner, User
from recurring.storage.db import session
from recurring.tasks.task import Task


class Handover(Owned):
    """Records that a task changed owner by moving into or out of a shared list."""

    __tablename__ = "handovers"
    shareable = True

    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"), index=True)
    # The previous owner. The row outlives a deleted account, whose history must stay hidden.
    user_id: Mapped[int] = mapped_column(
        sa.ForeignKey(Owner.id, ondelete="SET NULL"), nullable=True
    )
    at: Mapped[datetime]
    day: Mapped[date]

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        return reach.has_owner(row.user_id)


class _Edge(NamedTuple):
    at: datetime
    day: date


_BEGINNING = _Edge(datetime.min.replace(tzinfo=UTC), date.min)


class Unseen(list[tuple[_Edge, _Edge]]):
    """The periods, in order, during which a task had an owner that the user cannot see."""

    def hides(self, day: date) -> bool:
        """Says whether any of that day falls in one of the stretches."""
        return any(start.day <= day <= end.day for start, end in self)

    def first_seen(self, moment: datetime) -> datetime:
        """Returns the earliest time at or after `moment` that is not hidden."""
        for start, end in self:
            if start.at <= moment < end.at:
                moment = end.at
        return moment

    def seen_part(self, first: datetime, last: datetime) -> tuple[datetime, datetime] | None:
        """Returns a span with its hidden ends cut off, or None if all of it is hidden."""
        for start, end in reversed(self):
            if start.at < last <= end.at:
                last = start.at
        first = self.first_seen(first)
        if first > last:
            return None
        return first, last


def unseen_by(user: User, *which: sa.ColumnElement[bool]) -> defaultdict[int, Unseen]:
    """Returns, by task id, the stretches of these tasks' past that are hidden from the user."""
    query = sa.select(Handover.task_id, Handover.at, Handover.day, visible_to(Handover, user.id))
    found = defaultdict[int, Unseen](Unseen)
    latest: dict[int, _Edge] = {}
    in_order = query.join(Task).where(*which).order_by(Handover.id)
    for task_id, at, day, is_seen in session.execute(in_order):
        if not is_seen:
            found[task_id].append((latest.get(task_id, _BEGINNING), _Edge(at, day)))
        latest[task_id] = _Edge(at, day)
    return found
