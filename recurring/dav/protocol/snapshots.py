"""Ctags and sync tokens, which tell a client whether a calendar has changed, and in what.

Both come from a snapshot: a stored map of a calendar's file names to their ETags. Snapshots are
taken when a client asks, so the tick keeps no change log. The newest one still stands if its
owners' revisions have not risen, or else if the rows that the calendar is made from are the same.
Only otherwise is the calendar listed.
"""

import hashlib
import json
import zlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.changes.revisions import revisions_seen_by
from recurring.dav.collections import Collection
from recurring.dav.entries import Entry, entries_in, entries_named
from recurring.dav.protocol.xml import DAV, Refusal
from recurring.dav.sources import sources_of
from recurring.forecast.freshness import freshness_tag, lists_behind
from recurring.storage import written_owners
from recurring.storage.db import session
from recurring.storage.writable import if_writable
from recurring.todos.caldav.synced import Resource, Snapshot, confirm_snapshots, outdate_snapshot

MOST_SNAPSHOTS = 50
_PREFIX = "urn:x-recurring:sync:"

Etags = dict[str, str]


class Marks(NamedTuple):
    """What a client is given for a calendar's present contents."""

    ctag: str
    token: str
    etags: Etags | None = None
    """The contents, if the calendar has just been listed."""


_NEWEST_IDS = (
    sa.select(sa.func.max(Snapshot.id))
    .where(visible_to(Snapshot, sa.bindparam("user")), Snapshot.slug.in_(sa.bindparam("slugs")))
    .group_by(Snapshot.slug)
)
_NEWEST = sa.select(
    Snapshot.id, Snapshot.slug, Snapshot.ctag, Snapshot.token, Snapshot.checked, Snapshot.sources
).where(Snapshot.id.in_(_NEWEST_IDS))
_IS_OF_THE_CALENDAR = visible_to(Snapshot, sa.bindparam("user")) & (
    Snapshot.slug == sa.bindparam("slug")
)
_HAS_THE_TOKEN = _IS_OF_THE_CALENDAR & (Snapshot.token == sa.bindparam("token"))
_ETAGS = sa.select(Snapshot.etags).where(_HAS_THE_TOKEN).limit(1)
_ITS_IDS = sa.select(Snapshot.id).where(_IS_OF_THE_CALENDAR)
_OLDEST = _ITS_IDS.order_by(Snapshot.id.desc()).offset(MOST_SNAPSHOTS - 1)
# Deletes the oldest snapshots, and any earlier one with this token.
_MAKE_ROOM = sa.delete(Snapshot).where(
    Snapshot.id.in_(_OLDEST) | Snapshot.id.in_(sa.select(Snapshot.id).where(_HAS_THE_TOKEN))
)


class _Present:
    """How some of an account's calendars stand now, beside their newest snapshots."""

    def __init__(self, collections: Sequence[Collection], now: datetime) -> None:
        user = collections[0].user
        self._now = now
        self.revisions = revisions_seen_by(user)
        self._behind = lists_behind(user, now)
        self.newest = _newest(user, [each.slug for each in collections])

    def tag(self, collection: Collection) -> str:
        """Returns a tag that changes with any write by the calendar's owner. It costs no query."""
        # Include the account's own revision even for a shared list, because hiding a closed to-do
        # changes the listing for that account only.
        owner_ids = (collection.user.id, collection.owner_id)
        return self._tag({id: self.revisions.get(id) for id in owner_ids}, collection)

    def sources(self, collections: Sequence[Collection]) -> dict[str, str]:
        """Returns, by slug, a tag that changes only with the rows that a calendar is made from."""
        rows = sources_of(collections, self._now)
        return {
            each.slug: self._tag((each.list_id, rows[each.list_id]), each) for each in collections
        }

    def is_checked(self, collection: Collection) -> bool:
        """Says whether a calendar's owner has written nothing since its snapshot was checked."""
        newest = self.newest.get(collection.slug)
        return newest is not None and newest.checked == self.tag(collection)

    def _tag(self, stored: object, collection: Collection) -> str:
        is_behind = collection.list_id in self._behind
        return freshness_tag(stored, collection.calendar, self._now, is_behind=is_behind)


def marks_of(collections: Sequence[Collection], now: datetime) -> dict[str, Marks]:
    """Returns the marks of one account's calendars, by slug. It commits what it had to store."""
    present = _Present(collections, now)
    marks = {slug: Marks(each.ctag, each.token) for slug, each in present.newest.items()}
    in_doubt = [each for each in collections if not present.is_checked(each)]
    sources = present.sources(in_doubt)
    confirmed = {}
    for each in in_doubt:
        newest = present.newest.get(each.slug)
        if newest and newest.sources == sources[each.slug]:
            confirmed[newest.id] = present.tag(each)
        else:
            marks[each.slug] = _take_snapshot(each, present, sources[each.slug], now)
    if confirmed:
        with if_writable():
            confirm_snapshots(confirmed)
            session.commit()
    return marks


def _take_snapshot(collection: Collection, present: _Present, sources: str, now: datetime) -> Marks:
    etags = {name: entry.etag for name, entry in entries_in(collection, now).items()}
    newest = present.newest.get(collection.slug)
    token = newest.token if newest else ""
    if not (newest and newest.sources and _etags_at(collection, token) == etags):
        token = _token_after(token, collection, etags)
    marks = Marks(present.tag(collection), token, etags)
    # After a write between the two reads, the sources may not be those of this listing.
    is_of_one_moment = revisions_seen_by(collection.user) == present.revisions
    _store(collection, marks, sources if is_of_one_moment else None, now)
    return marks


def changes_since(
    collection: Collection, token: str, now: datetime
) -> tuple[str, Mapping[str, Entry | None]]:
    """Returns a new token and the changed entries by file name, with None for a removed file."""
    marks = marks_of([collection], now)[collection.slug]
    if marks.token == token:
        return token, {}
    old = _etags_at(collection, token) if token else {}
    new = marks.etags if marks.etags is not None else _etags_at(collection, marks.token)
    if old is None or new is None:
        raise Refusal(403, "That sync token is too old. Start again.", f"{DAV}valid-sync-token")

    changed = [name for name, etag in new.items() if etag != old.get(name)]
    found = dict(entries_named(collection, changed, now))
    told = {name: etag for name, etag in new.items() if name not in found}
    told |= {name: entry.etag for name, entry in found.items() if entry}
    if told != new:
        # A file has changed again since the snapshot. A token must name just what its client holds.
        marks = Marks(marks.ctag, _token_after(marks.token, collection, told), told)
        _store(collection, marks, None, now)
    return marks.token, dict.fromkeys(old.keys() - new.keys()) | found


def note_listed(collection: Collection, now: datetime) -> None:
    """Renews the marks if a client that has just listed the calendar saw more than they stand for.

    Otherwise a to-do that came after the client read its ctag, and then went, would stay there.
    """
    present = _Present([collection], now)
    newest = present.newest.get(collection.slug)
    if newest is None or newest.sources is None or present.is_checked(collection):
        return
    if newest.sources != present.sources([collection])[collection.slug]:
        with if_writable():
            outdate_snapshot(newest.id)
            session.commit()


def note_written(collection: Collection) -> None:
    """Renews the marks after a PUT, even if it changed nothing here, so its client reads again."""
    written_owners.note([collection.owner_id], Resource)
    if newest := _newest(collection.user, [collection.slug]).get(collection.slug):
        outdate_snapshot(newest.id)


def note_not_stored(collection: Collection, name: str) -> None:
    """Has the next sync report as removed a file that a client holds, but that was never stored."""
    newest = _newest(collection.user, [collection.slug]).get(collection.slug)
    if newest is None:
        return
    etags = (_etags_at(collection, newest.token) or {}) | {name: ""}
    # A client with an older token is told to list the calendar again, which serves as well.
    ids = _snapshots_of(collection).with_only_columns(Snapshot.id).where(Snapshot.id != newest.id)
    older = sa.delete(Snapshot).where(Snapshot.id.in_(ids))
    session.execute(older, execution_options={"synchronize_session": False})
    session.execute(sa.update(Snapshot).filter_by(id=newest.id).values(etags=_packed(etags)))


def _packed(etags: Etags | None) -> bytes:
    return zlib.compress(json.dumps(etags, sort_keys=True).encode(), 1)


def _newest(user: User, slugs: list[str]) -> dict[str, sa.Row[*tuple[Any, ...]]]:
    rows = session.connection().execute(_NEWEST, {"user": user.id, "slugs": slugs})
    return {row.slug: row for row in rows}


def _etags_at(collection: Collection, token: str) -> Etags | None:
    """Returns the contents that a token names, or None if its snapshot has gone."""
    named = {"user": collection.user.id, "slug": collection.slug, "token": token}
    packed = session.scalar(_ETAGS, named)
    return json.loads(zlib.decompress(packed)) if packed else None


def _token_after(earlier: str, collection: Collection, etags: Etags) -> str:
    """Returns a new token. Some clients use it as a ctag, so an old one must not come again."""
    named = json.dumps([earlier, collection.slug, etags], sort_keys=True)
    return _PREFIX + hashlib.sha256(named.encode()).hexdigest()[:32]


def _store(collection: Collection, marks: Marks, sources: str | None, now: datetime) -> None:
    """Stores a snapshot, and commits. With no `sources`, it serves only as a token's contents."""
    named = {"slug": collection.slug, "token": marks.token}
    row = named | {
        "user_id": collection.user.id,
        "ctag": marks.ctag,
        "checked": marks.ctag if sources else None,
        "sources": sources,
        "etags": _packed(marks.etags),
        "created_at": now,
    }
    # If the snapshot cannot be stored, the token will be unknown once the calendar has changed, and
    # the client will be told to do a full sync.
    with if_writable():
        session.connection().execute(_MAKE_ROOM, named | {"user": collection.user.id})
        session.connection().execute(sa.insert(Snapshot), row)
        # Without this, SQLite's lock would be held while the answer is written.
        session.commit()


def _snapshots_of(collection: Collection) -> sa.Select[Snapshot]:
    return visible(Snapshot, collection.user).where(Snapshot.slug == collection.slug)
