"""A new file that a client writes as its way of ticking a repeat of its own.

The `caldav` library saves a completed copy, and todoman the next instance. Each has a new UID, but
is an occurrence of the task that the client's first file made.
"""

from collections.abc import Iterator
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.credentials.tokens import Token
from recurring.dav.collections import Collection
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.merging import fields_for
from recurring.dav.putting.sent import RuleInSight, Sent, last_sent
from recurring.dav.repeats.client_series import ClientSeries
from recurring.storage.db import session
from recurring.todos.caldav.synced import Resource
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo


def join_its_series(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> ClientSeries | None:
    """Counts the tick that a new file stands for. Returns its series, or None if it has none."""
    is_a_copy = incoming.state == "done" and not incoming.rule
    is_the_next = incoming.state == "open" and bool(incoming.rule)
    if not (is_a_copy or is_the_next):
        return None
    files = list(_with_its_title(token, collection, incoming, now))
    for series, sent, _ in files:
        # A copy has its original's date, which the client may have put anywhere.
        if is_a_copy and sent.rule and sent.version.due == incoming.digests.due:
            series.change_occurrence(_as_a_tick(token, incoming, sent))
            return series
    for series, sent, uid in files:
        occurrence = series.occurrence_due(incoming.due)
        if not (occurrence and series.stands_at):
            continue
        if is_a_copy:
            series.stand_at(occurrence)
            series.change_occurrence(_as_a_tick(token, incoming, sent))
            return series
        if series.has_rule(incoming.rule) and occurrence > series.stands_at:
            sight = RuleInSight.of(token, uid, sent, is_current=False, now=now)
            # vdirsyncer may hold the completed file back, as a conflict with what we made of it.
            if sight.is_unread or sight.is_just_read:
                series.change_occurrence({"state": "done"})
            series.stand_at(occurrence)
            series.change_task(incoming, _typed(token, incoming, sent), has_new_place=False)
            return series
    return None


def _with_its_title(
    token: Token, collection: Collection, incoming: Incoming, now: datetime
) -> Iterator[tuple[ClientSeries, Sent, str]]:
    """Yields the client's repeating files of that title whose task is still there, newest first."""
    written = sa.select(Resource.uid, Resource.todo_id, Resource.sent).join(Todo)
    repeating = written.where(collection.holds(Todo), Todo.not_deleted(), Todo.task_id.is_not(None))
    for row in session.execute(repeating.order_by(Resource.id.desc())).all():
        sent = last_sent(token, row.sent)
        if not (sent and sent.series and sent.version.title == incoming.digests.title):
            continue
        series = ClientSeries.resume(token.user, session.get_one(Todo, row.todo_id), sent, now)
        if series.task:
            yield series, sent, row.uid or ""


def _typed(token: Token, incoming: Incoming, original: Sent) -> TodoFields:
    """Returns what was changed in the new file before it was first sent."""
    changed = original.version.differing(incoming.digests) & {"description", "flagged"}
    return fields_for(token.user, incoming, changed, None)


def _as_a_tick(token: Token, incoming: Incoming, original: Sent) -> TodoFields:
    tick = fields_for(token.user, incoming, {"state"}, None)
    return _typed(token, incoming, original) | tick
