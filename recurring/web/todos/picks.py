"""Identifies what a row on a page refers to: an existing to-do or a future occurrence."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.invalid import YEARS, Invalid, Missing
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import occurrences
from recurring.web.htmx.form_values import ids_in
from recurring.web.visitor import me, now

_OCCURRENCE = re.compile(r"([0-9]{1,18})@([0-9]{1,18})")
_TOO_LATE = datetime(YEARS.stop, 1, 1, tzinfo=UTC).timestamp()


class Pick(NamedTuple):
    """A reference to a to-do or to a future occurrence.

    If `at` is None, `id` is a to-do's id and `older` has the ids of the repeats folded behind it.
    Otherwise `id` is a task's id and `at` is the Unix time of the occurrence.
    """

    id: int
    at: int | None = None
    older: Sequence[int] = ()

    @classmethod
    def read(cls, text: str) -> "Pick":
        """Parses a row's checkbox value: to-do ids (`12,11,10`) or task@time (`5@1772478000`)."""
        if found := _OCCURRENCE.fullmatch(text):
            return cls(int(found[1]), int(found[2]))
        if ids := ids_in(text):
            return cls(ids[0], older=ids[1:])
        raise Invalid("pick", _("That is not a to-do."))

    @property
    def url(self) -> str:
        return f"/todos/{self.id}" if self.at is None else f"/tasks/{self.id}/at/{self.at}"

    def look(self) -> Todo:
        """Returns the to-do. For a future occurrence, returns an unsaved preview of its to-do."""
        if self.at is None:
            return find(Todo, me(), self.id)
        return occurrences.look_at(me(), find(Task, me(), self.id), self._instant(), now())

    def take(self) -> Todo:
        """Returns the to-do, creating it first if this is a future occurrence."""
        if self.at is None:
            return self.look()
        return occurrences.take(me(), find(Task, me(), self.id), self._instant(), now())

    def _instant(self) -> datetime:
        if self.at is None or self.at >= _TOO_LATE:
            raise Missing
        return datetime.fromtimestamp(self.at, UTC)
