"""Identifies what a row on a page refers to: an existing to-do or a future occurrence."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from recurring.accounts.ownership import find
from recurring.changes.receipts import receipt_for
from recurring.i18n import _
from recurring.invalid import YEARS, Invalid, Missing
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import late, occurrences
from recurring.web.htmx.form_values import ids_in
from recurring.web.offline.queued import KEY, arrival
from recurring.web.visitor import me, now

_OCCURRENCE = re.compile(r"([0-9]{1,18})@([0-9]{1,18})")
_ADDED = re.compile(f"new-({KEY.pattern})")
_TOO_LATE = datetime(YEARS.stop, 1, 1, tzinfo=UTC).timestamp()


class Pick(NamedTuple):
    """A reference to a to-do or to a future occurrence.

    If `at` is None, `id` is a to-do's id and `older` has the ids of the repeats folded behind it.
    Otherwise `id` is a task's id and `at` is the Unix time of the occurrence.
    """

    id: int
    at: int | None = None
    older: Sequence[int] = ()
    is_its_own: bool = False
    """Whether the browser showed the to-do before the server had it."""

    @classmethod
    def read(cls, text: str) -> "Pick":
        """Parses a row's checkbox value: to-do ids (`12,11,10`) or task@time (`5@1772478000`).

        A to-do that was added by an earlier action in the browser's queue is `new-` and its key.
        """
        if found := _OCCURRENCE.fullmatch(text):
            return cls(int(found[1]), int(found[2]))
        if found := _ADDED.fullmatch(text):
            receipt = receipt_for(me(), found[1])
            if not (receipt and receipt.todo_id):
                raise Invalid("pick", _("That line did not become a single to-do."))
            return cls(receipt.todo_id, is_its_own=True)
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
        return occurrences.look_at(me(), find(Task, me(), self.id), self.instant(), now())

    def take(self) -> Todo:
        """Returns the to-do, creating it first if this is a future occurrence."""
        if self.at is None:
            return self.look()
        return occurrences.take(me(), find(Task, me(), self.id), self.instant(), now())

    def instant(self) -> datetime:
        if self.at is None or self.at >= _TOO_LATE:
            raise Missing
        return datetime.fromtimestamp(self.at, UTC)


def times_of(picks: Sequence[Pick]) -> list[occurrences.Time]:
    """Returns the occurrences among the picks."""
    times = []
    for pick in picks:
        with suppress(Missing):
            times.append((pick.id, pick.instant()))
    return times


def as_they_now_are(picks: Sequence[Pick]) -> Sequence[Pick]:
    """Returns what stands for the picks by now, if their action has waited in a queue.

    One that has gone is left out, and it is an error if all have.
    """
    if not (picks and arrival()):
        return picks
    times = times_of(picks)
    unchanged = late.still_coming(me(), times, now()) if times else set()
    found = []
    for pick in picks:
        with suppress(Missing):
            is_as_shown = pick.at is None or (pick.id, pick.instant()) in unchanged
            found.append(pick if is_as_shown else _stand_in_for(pick))
    if not found:
        raise Missing
    return found


def _stand_in_for(pick: Pick) -> Pick:
    found = late.find_occurrence(me(), pick.id, pick.instant(), now())
    if isinstance(found, Todo):
        return Pick(found.id)
    return Pick(pick.id, int(found.timestamp()))
