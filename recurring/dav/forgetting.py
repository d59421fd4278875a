"""Forgets what a client read and wrote of files that it no longer holds.

A client drops a file once the file has left its calendar. A phone can be offline for months, and
may list before it sends, so time alone does not show that it has. What counts instead is that the
client has listed a calendar in several different weeks since.
"""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import lock, visible_to
from recurring.dav.alarms import are_only_defaults
from recurring.dav.collections import collections_of
from recurring.dav.entries import entries_in
from recurring.dav.finding import our_keys
from recurring.dav.putting.last_write import last_write, writes_of_others
from recurring.storage.db import session
from recurring.storage.paging import in_pieces
from recurring.storage.writable import if_writable
from recurring.todos.caldav.readings import count_absences, forget_readings
from recurring.todos.caldav.synced import Resource, shrink_resources
from recurring.todos.todo import Todo

_CHECKED_EVERY = timedelta(days=7)
_AT_ONCE = 1000


@if_writable()
def forget_what_it_dropped(token: Token, now: datetime) -> None:
    """Once a week, checks the files that a client was given against its calendars, and commits."""
    if not _is_due(token, now):
        return
    # The calendars are listed before the lock is taken, since that is most of the work.
    listings = (entries_in(each, now) for each in collections_of(token.user))
    held = {entry.uid for entries in listings for entry in entries.values()}
    lock(token.user)
    lock(token)
    # A client may sync several calendars at once.
    if _is_due(token, now):
        token.readings_checked_at = now
        for piece in in_pieces(count_absences(token, held), _AT_ONCE):
            _forget(token, dict(piece))
    session.commit()


def _is_due(token: Token, now: datetime) -> bool:
    return abs(now - (token.readings_checked_at or token.created_at)) >= _CHECKED_EVERY


def _forget(token: Token, reading_ids: dict[str, int]) -> None:
    """Deletes these readings, which are by UID, and the client's last writes of their files."""
    uid_by_key = our_keys(reading_ids)
    # Only visible to-dos' resources are rewritten, since the account's lock guards no others.
    is_in_reach = sa.exists().where(Todo.id == Resource.todo_id, visible_to(Todo, token.user_id))
    is_named = Resource.key.in_(uid_by_key) | Resource.uid.in_(reading_ids)
    shrunk = []
    for resource, may_write in session.execute(
        sa.select(Resource, is_in_reach).where(is_named)
    ).all():
        last = last_write(token, resource)
        if last and last.series:
            # Without its reading, the client would seem never to have fetched its repeat, and so
            # still to show the rule.
            reading_ids.pop(resource.uid or uid_by_key[resource.key], None)
        elif last and may_write:
            shrunk.append(_without_its_traces(token, resource))
    forget_readings(reading_ids.values())
    shrink_resources(shrunk)


def _without_its_traces(token: Token, resource: Resource) -> dict[str, Any]:
    """Returns a resource's row without the client's last write, or alarms that nobody chose."""
    row = {each.name: getattr(resource, each.name) for each in Resource.__table__.c}
    row["sent"] = writes_of_others(token, resource)
    alarms = resource.alarms.get(str(token.user_id), "")
    if alarms and are_only_defaults(alarms):
        row["alarms"] = {
            id: each for id, each in resource.alarms.items() if id != str(token.user_id)
        }
    return row
