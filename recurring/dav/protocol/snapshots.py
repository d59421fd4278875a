"""Sync tokens. Each names a stored map of file names to ETags, which costs the tick nothing."""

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

MOST_KEPT = 50
_PREFIX = "urn:x-recurring:sync:"


def current_token(collection: Collection, now: datetime) -> str:
    ctag = ctag_of(collection, now)
    same = session.scalar(_of(collection).where(Snapshot.ctag == ctag).limit(1))
    return same.token if same else _keep(collection, ctag, entries_in(collection, now), now)


def changes_since(
    collection: Collection, token: str, now: datetime
) -> tuple[str, Mapping[str, Entry | None]]:
    """The new token, and each file that has changed: None if it has gone."""
    ctag, before = ctag_of(collection, now), dict[str, str]()
    if token:
        known = session.scalar(_of(collection).where(Snapshot.token == token).limit(1))
        if known is None:
            raise Refusal(403, "That sync token is too old. Start again.", f"{DAV}valid-sync-token")
        if known.ctag == ctag:
            return token, {}
        before = json.loads(zlib.decompress(known.etags))
    entries = entries_in(collection, now)
    changed = {name: each for name, each in entries.items() if each.etag != before.get(name)}
    return _keep(collection, ctag, entries, now), dict.fromkeys(
        before.keys() - entries.keys()
    ) | changed


def _keep(collection: Collection, ctag: str, entries: Mapping[str, Entry], now: datetime) -> str:
    """Commits. The ctag was read first, so a change in between only makes the next poll compare."""
    etags = json.dumps({name: entries[name].etag for name in sorted(entries)}).encode()
    token = _PREFIX + hashlib.sha256(collection.slug.encode() + etags).hexdigest()[:32]
    _store(collection, token, ctag, etags, now)
    return token


@if_writable()
def _store(collection: Collection, token: str, ctag: str, etags: bytes, now: datetime) -> None:
    """Commits. A client whose token could not be stored is later asked to start again."""
    its = _of(collection).with_only_columns(Snapshot.id)
    newest_first = its.order_by(Snapshot.id.desc()).offset(MOST_KEPT - 1)
    spent = Snapshot.id.in_(newest_first) | Snapshot.id.in_(its.where(Snapshot.token == token))
    session.execute(
        sa.delete(Snapshot).where(spent), execution_options={"synchronize_session": False}
    )
    about = {"user_id": collection.user.id, "slug": collection.slug, "created_at": now}
    session.execute(
        sa.insert(Snapshot).values(**about, token=token, ctag=ctag, etags=zlib.compress(etags, 1))
    )
    # Or SQLite's lock would be held while the answer is written.
    session.commit()


def _of(collection: Collection) -> sa.Select[Snapshot]:
    return visible(Snapshot, collection.user).where(Snapshot.slug == collection.slug)
