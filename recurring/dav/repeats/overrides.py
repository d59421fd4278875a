"""Reads a recurring file's overrides, which skip or change single occurrences.

An EXDATE skips an occurrence. An extra VTODO with a RECURRENCE-ID changes an occurrence.
"""

from collections.abc import Iterator
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.dav.content import digest
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.merging import fields_for
from recurring.todos.fields import TodoFields
from recurring.transfer.formats.ical.values import When, dates_in, local

_LINES = {
    "title": "SUMMARY",
    "description": "DESCRIPTION",
    "flagged": "PRIORITY",
    "tags": "CATEGORIES",
}


class Override(NamedTuple):
    due: When
    """When the occurrence was to be due."""
    fields: TodoFields
    """The fields in which the occurrence differs from the series."""

    @property
    def digest(self) -> str:
        return digest(repr(tuple(self)))


def skips_in(incoming: Incoming) -> list[Override]:
    starts = dates_in(incoming.todo, "EXDATE")
    return [Override(_due_of(incoming, each), {"state": "skipped"}) for each in starts]


def overrides_in(user: User, incoming: Incoming) -> Iterator[Override]:
    for override in incoming.overrides:
        for start in dates_in(override.todo, "RECURRENCE-ID")[:1]:
            due = _due_of(incoming, start)
            changed = incoming.digests.differing(override.digests) & _given_in(override)
            if override.due not in (None, due):
                changed.add("due")
            if override.state != "open":
                changed.add("state")
            yield Override(due, fields_for(user, override, changed, None))


def _due_of(incoming: Incoming, start: When) -> When:
    """Converts an EXDATE or RECURRENCE-ID, which is a start time, to that occurrence's due time."""
    starts = [local(each, incoming.zone) for each in dates_in(incoming.todo, "DTSTART")]
    # The gap between start and due can be measured only if both are dates, or both have times.
    if starts and incoming.due and type(starts[0]) is type(incoming.due):
        return local(start, incoming.zone) + (incoming.due - starts[0])
    return local(start, incoming.zone)


def _given_in(override: Incoming) -> set[str]:
    """Returns the fields present in an override. Some clients omit those that are unchanged."""
    given = {name for name, line in _LINES.items() if line in override.todo}
    if override.alarms.before or override.alarms.nag_every:
        given.add("alarms")
    return given
