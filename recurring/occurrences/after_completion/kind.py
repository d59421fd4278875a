"""What each kind of after-completion task must say."""

from abc import ABC, abstractmethod
from datetime import date, datetime
from typing import Any

from recurring.occurrences.after_completion.earlier import Earlier
from recurring.schedule import Occurrence, Place, Schedule
from recurring.tasks.task import Task

Facts = dict[str, Any]
"""What a task's next to-do needs that only a query can give. It is stored as JSON."""


class Kind(ABC):
    """Says when a task's next occurrence is, and what its to-do is like."""

    @abstractmethod
    def next_occurrence(
        self, task: Task, earlier: Earlier, not_before: datetime
    ) -> Occurrence | None:
        """Returns what a task with no open to-do waits for, or None if its schedule has ended.

        The task may be unsaved, and then has no id.
        """

    def facts(self, task: Task, earlier: Earlier) -> Facts:
        """Returns the facts for a flexible task's next to-do.

        They are stored in `Task.next_todo`, so that the tick and the forecast need no query.
        """
        return {}

    def todo_values(
        self, schedule: Schedule, place: Place, day: date, facts: Facts
    ) -> dict[str, Any]:
        """Returns the `due_date` of a flexible to-do for `day`, and any `NOT_FLEXIBLE` columns.

        It runs no query. `facts` may be empty, or may have been found for an earlier day.
        """
        return {"due_date": day}
