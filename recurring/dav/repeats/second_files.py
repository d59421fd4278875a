"""Handles clients that complete an occurrence of their recurring to-do by writing a new file.

The `caldav` library saves a completed copy, and todoman saves the next instance. This "second file"
has a new UID, and may reach us before or after the original's own change. It is read as one more
write of the original, so it makes no to-do or task of its own.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.credentials.tokens import Token
from recurring.dav.collections import Collection
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.last_write import LastWrite, last_write
from recurring.dav.putting.merging import fields_for
from recurring.dav.repeats.client_series import ClientSeries
from recurring.dav.repeats.client_view import ClientView
from recurring.storage.db import session
from recurring.todos.caldav.synced import REPEATED, Resource
from recurring.todos.todo import Todo

# todoman copies no alarms, so their absence from a second file is no edit.
_COPIED = {"title", "description", "flagged", "tags"}


class _Original(NamedTuple):
    """A recurring file that this client wrote and that became a task."""

    series: ClientSeries
    last: LastWrite
    uid: str


def is_completed_copy(incoming: Incoming) -> bool:
    """Says whether a file is done and has no RRULE, like the completed file of such a pair."""
    return incoming.state == "done" and not incoming.rule


def join_series(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> ClientSeries | None:
    """If a new file is a second file, applies it to its series and returns that, else None."""
    if is_completed_copy(incoming):
        original = _original_of_copy(token, collection, incoming, now)
        tick = "state"
    elif incoming.state == "open" and incoming.rule:
        original = _original_of_next(token, collection, incoming, now)
        tick = "due"
    else:
        return None
    if original is None:
        return None
    typed = original.last.version.differing(incoming.digests) & _COPIED
    fields = fields_for(token.user, incoming, typed | {tick}, None)
    original.series.apply(incoming, fields, has_new_place=False, view=ClientView())
    return original.series


def _original_of_copy(
    token: Token, collection: Collection, copy: Incoming, now: datetime
) -> _Original | None:
    """Returns a completed copy's original, with its cursor at the copy's occurrence."""
    originals = list(_originals(token, collection, copy, now))
    # A copy has the original's due date, which the user may have moved off the schedule.
    for each in originals:
        if each.last.rule and each.last.version.due == copy.digests.due:
            return each
    for each in originals:
        if occurrence := each.series.cursor.occurrence_due(copy.due):
            each.series.cursor.move_to(occurrence)
            return each
    return None


def _original_of_next(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> _Original | None:
    """Returns the original that `incoming` is a later instance of."""
    for each in _originals(token, collection, incoming, now):
        series, last, uid = each
        # A client that shows the original as an open, plain to-do cannot have made its next
        # instance. Its user has typed a new repeat with the same title.
        view = ClientView.of(token, uid, last, is_current=False, now=now)
        may_repeat_it = view.has_not_fetched or view.fetched_in_this_sync or not last.rule
        if (may_repeat_it or _is_clone_of(last, incoming)) and series.is_continued_by(incoming):
            return each
    return None


def _originals(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> Iterator[_Original]:
    """Yields this client's repeats that `incoming` may have been made from, newest first."""
    has_a_task = sa.exists().where(
        Todo.id == Resource.todo_id, Todo.not_deleted(), Todo.task_id.is_not(None)
    )
    with_a_task = (
        sa.select(Resource)
        .where(REPEATED, has_a_task.where(collection.holds(Todo)))
        .options(sa.orm.load_only(Resource.uid, Resource.todo_id, Resource.sent))
        .order_by(Resource.id.desc())
    )
    for resource in session.scalars(with_a_task).all():
        last = last_write(token, resource)
        if last is None or not last.series:
            continue
        if last.version.title != incoming.digests.title and not _is_clone_of(last, incoming):
            continue
        first = session.get_one(Todo, resource.todo_id)
        series = ClientSeries.resume(token.user, first, last, now)
        if series.cursor.task:
            yield _Original(series, last, resource.uid or "")


def _is_clone_of(last: LastWrite, incoming: Incoming) -> bool:
    """Says whether a file has the DTSTAMP of an earlier write, though it was saved after it.

    todoman copies DTSTAMP to the next instance, so that is known even if it was renamed. Files that
    were only made or uploaded in the same second share a DTSTAMP too, but were not saved later.
    """
    saved_at = incoming.changed_at
    if not (saved_at and last.stamp) or incoming.stamp != last.stamp:
        return False
    return saved_at.timestamp() > max(last.stamp, last.at)
