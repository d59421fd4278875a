"""Sync tokens, for the sync-collection report.

A token identifies a snapshot: a stored map of a calendar's file names to their ETags. Changes are
found by comparing the snapshot with the current listing. Snapshots are taken when a client syncs,
so the tick keeps no change log.
"""

import hashlib
import json
import zlib
from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import visible
from recurring.dav.collections import Collection
from recurring.dav.entries import Entry, entries_in
from recurring.dav.protocol.ctags import ctag_of
from recurring.dav.protocol.xml import DAV, Refusal
from recurring.storage.db import session
from recurring.storage.writable import if_writable
from recurring.todos.caldav.synced import Snapshot

MOST_SNAPSHOTS = 50
_PREFIX = "urn:x-recurring:sync:"


def current_token(collection: Collection, now: datetime) -> str:
    ctag = ctag_of(collection, now)
    same = session.scalar(_snapshots_of(collection).where(Snapshot.ctag == ctag).limit(1))
    if same:
        return same.token
    return _take_snapshot(collection, ctag, entries_in(collection, now), now)


def changes_since(
    collection: Collection, token: str, now: datetime
) -> tuple[str, Mapping[str, Entry | None]]:
    """Returns a new token and the changed entries by file name, with None for a removed file."""
    # Read the ctag before the entries. A change between the two reads then leaves the snapshot with
    # an old ctag, which only costs the next sync a full comparison.
    ctag = ctag_of(collection, now)
    old_etags = dict[str, str]()
    if token:
        known = session.scalar(_snapshots_of(collection).where(Snapshot.token == token).limit(1))
        if known is None:
            raise Refusal(403, "That sync token is too old. Start again.", f"{DAV}valid-sync-token")
        if known.ctag == ctag:
            return token, {}
        old_etags = json.loads(zlib.decompress(known.etags))

    entries = entries_in(collection, now)
    gone = dict.fromkeys(old_etags.keys() - entries.keys())
    changed = {name: each for name, each in entries.items() if each.etag != old_etags.get(name)}
    return _take_snapshot(collection, ctag, entries, now), gone | changed


def _take_snapshot(
    collection: Collection, ctag: str, entries: Mapping[str, Entry], now: datetime
) -> str:
    """Stores the entries' ETags, commits, and returns their token."""
    etags = json.dumps({name: entries[name].etag for name in sorted(entries)}).encode()
    token = _PREFIX + hashlib.sha256(collection.slug.encode() + etags).hexdigest()[:32]
    insert = sa.insert(Snapshot).values(
        user_id=collection.user.id,
        slug=collection.slug,
        token=token,
        ctag=ctag,
        etags=zlib.compress(etags, 1),
        created_at=now,
    )
    # If the snapshot cannot be stored, the token will be unknown at the client's next sync, and the
    # client will be told to do a full sync.
    with if_writable():
        _make_room_for(collection, token)
        session.execute(insert)
        # Without this, SQLite's lock would be held while the answer is written.
        session.commit()
    return token


def _make_room_for(collection: Collection, token: str) -> None:
    """Deletes the oldest snapshots, and any earlier one with this token."""
    ids = _snapshots_of(collection).with_only_columns(Snapshot.id)
    oldest = ids.order_by(Snapshot.id.desc()).offset(MOST_SNAPSHOTS - 1)
    same = ids.where(Snapshot.token == token)
    spent = sa.delete(Snapshot).where(Snapshot.id.in_(oldest) | Snapshot.id.in_(same))
    session.execute(spent, execution_options={"synchronize_session": False})


def _snapshots_of(collection: Collection) -> sa.Select[Snapshot]:
    return visible(Snapshot, collection.user).where(Snapshot.slug == collection.slug)
