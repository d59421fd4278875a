"""Handles clients that complete an occurrence of their recurring to-do by writing a new file.

The `caldav` library saves a completed copy, and todoman saves the next instance. This "second file"
has a new UID and the same title as the original. Either file may reach us first. The second file is
joined to the original's series, so that it does not become a duplicate to-do.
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
from recurring.todos.caldav.synced import Resource
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo


class _Repeat(NamedTuple):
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
    """If a new file is a second file, records the completion and returns its series, else None."""
    if is_completed_copy(incoming):
        return _join_as_copy(token, collection, incoming, now)
    if incoming.state == "open" and incoming.rule:
        return _join_as_next(token, collection, incoming, now)
    return None


def hand_over(
    token: Token, collection: Collection, series: ClientSeries, original: Incoming, now: datetime
) -> None:
    """Deletes the completed original's task if its next instance has become a separate task.

    That happens when the user renamed the to-do and the next instance arrived first, so that its
    title matched no known series.
    """
    if series.task is None or not is_completed_copy(original):
        return
    for other, last, _ in _repeats_titled_like(token, collection, original, now):
        if other.task is series.task or not last.began_series:
            continue
        if following := series.continued_at(last.rule, other.first_due):
            series.end_before(following)
            return


def _join_as_copy(
    token: Token, collection: Collection, copy: Incoming, now: datetime
) -> ClientSeries | None:
    """Marks done the occurrence that a completed copy represents. Returns its series, or None."""

    def has_its_date(repeat: _Repeat) -> bool:
        return bool(repeat.last.rule) and repeat.last.version.due == copy.digests.due

    repeats = _repeats_titled_like(token, collection, copy, now)
    for repeat in sorted(repeats, key=has_its_date, reverse=True):
        series = repeat.series
        # A copy has the original's due date, which the user may have moved off the schedule.
        occurrence = series.stands_at if has_its_date(repeat) else series.occurrence_due(copy.due)
        if occurrence:
            series.stand_at(occurrence)
            tick = fields_for(token.user, copy, {"state"}, None)
            series.change_occurrence(_typed(token, copy, repeat.last) | tick)
            return series
    return None


def _join_as_next(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> ClientSeries | None:
    """Advances a series to the next instance that `incoming` represents. Returns it, or None."""
    for series, last, uid in _repeats_titled_like(token, collection, incoming, now):
        following = series.continued_at(incoming.rule, incoming.due)
        if following is None:
            continue
        # Mark the occurrence done now. vdirsyncer may never send the completed original, because it
        # conflicts with the version that we serve.
        view = ClientView.of(token, uid, last, is_current=False, now=now)
        if view.has_not_fetched or view.fetched_in_this_sync:
            series.change_occurrence({"state": "done"})
        series.stand_at(following)
        series.note_due(incoming.due)
        series.change_task(incoming, _typed(token, incoming, last))
        return series
    return None


def _repeats_titled_like(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> Iterator[_Repeat]:
    """Yields this client's series that have the file's title and a live task, newest first."""
    with_a_task = (
        sa.select(Resource)
        .join(Todo)
        .where(collection.holds(Todo), Todo.not_deleted(), Todo.task_id.is_not(None))
        .options(sa.orm.load_only(Resource.uid, Resource.todo_id, Resource.sent))
        .order_by(Resource.id.desc())
    )
    for resource in session.scalars(with_a_task).all():
        last = last_write(token, resource)
        if last is None or not last.series or last.version.title != incoming.digests.title:
            continue
        first = session.get_one(Todo, resource.todo_id)
        series = ClientSeries.resume(token.user, first, last, now)
        if series.task:
            yield _Repeat(series, last, resource.uid or "")


def _typed(token: Token, incoming: Incoming, original: LastWrite) -> TodoFields:
    """Returns the fields that the user edited in the second file, compared with the original."""
    changed = original.version.differing(incoming.digests) & {"description", "flagged", "tags"}
    return fields_for(token.user, incoming, changed, None)
