"""One row of a Record."""

from datetime import date, datetime
from typing import NamedTuple

from recurring.todos.todo import STATES, Todo

ROW_STATES = (*STATES, "deleted", "moved", "unknown")


class Row(NamedTuple):
    local: datetime
    """Its day and time, in the zone that the task's owner had then."""
    is_timed: bool
    state: str
    at: datetime | None = None
    """Its occurrence's instant. An extra to-do has none."""
    todo: Todo | None = None
    """Its to-do, without its text, if it has one that the reader may see."""
    done_by: str | None = None
    """The member whom it counts for."""
    reason: str | None = None
    """If it has no to-do, a key of a run's `REASONS`."""
    why: str | None = None

    @property
    def day(self) -> date:
        return self.local.date()
