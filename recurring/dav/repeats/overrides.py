"""Applies a recurring file's overrides, which skip or change single occurrences.

An EXDATE skips an occurrence. An extra VTODO with a RECURRENCE-ID changes an occurrence.
"""

from collections.abc import Iterator
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.dav.content import digest
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.merging import fields_for
from recurring.dav.putting.notes import add_remark, remark_on_omitted
from recurring.dav.putting.trimming import MOST_OVERRIDES, OVERRIDES
from recurring.dav.repeats.cursor import Cursor
from recurring.todos.fields import TodoFields
from recurring.transfer.dates import day_of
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


def follow(cursor: Cursor, incoming: Incoming, followed: list[str] | None) -> list[str]:
    """Applies the overrides whose digests are not in `followed`, and returns the digests of all.

    Each is applied only once, so that a resent file cannot revert later changes. `followed` is None
    for a new series.
    """
    skips = _skips_in(incoming)
    given = {each.digest: each for each in (*skips, *_overrides_in(cursor.user, incoming))}
    if followed is None:
        # A new rule's EXDATEs are already in the task's schedule, so count them as applied. The
        # exception is an EXDATE for the first to-do, which exists already.
        first_day = cursor.first.filled_for and cursor.first.filled_for.date()
        followed = [each.digest for each in skips if day_of(each.due - cursor.lag) != first_day]

    new = [each for digest, each in given.items() if digest not in followed]
    for override in new[-MOST_OVERRIDES:]:
        _apply(cursor, override)
    if len(new) > MOST_OVERRIDES:
        add_remark(cursor.user, cursor.first, remark_on_omitted([OVERRIDES]), cursor.now)
    return list(given)


def _apply(cursor: Cursor, override: Override) -> None:
    occurrence = cursor.occurrence_due(override.due) if override.fields else None
    if occurrence is None:
        return
    fields = override.fields.copy()
    # Apps clear a completed occurrence by skipping it. Keep it as done, for the history.
    if fields.get("state") == "skipped" and cursor.is_done(occurrence):
        del fields["state"]
    cursor.change_at(occurrence, fields)


def _skips_in(incoming: Incoming) -> list[Override]:
    starts = dates_in(incoming.todo, "EXDATE")
    return [Override(_due_of(incoming, each), {"state": "skipped"}) for each in starts]


def _overrides_in(user: User, incoming: Incoming) -> Iterator[Override]:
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
