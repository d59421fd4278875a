"""Remembers which versions of a to-do's file were served to each CalDAV client.

A "base" is the hashes of a to-do's fields as we served them, used to tell which fields a client
changed. The file carries the base in a line of its own, but some clients drop that line. For those
clients the base is looked up here.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.credentials.tokens import Token
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.model import Base, Id
from recurring.storage.paging import in_pieces

_LIFETIME = timedelta(days=2 * 366)
_MOST_VERSIONS = 4


class Version(NamedTuple):
    """One version of a file, as it was served to a client."""

    given: int
    """When this version was first served to the client, as a Unix time."""
    modified: int
    """The modification time written in the file, as a Unix time."""
    base: str


class Reading(Base):
    """The last few versions of one file that one client was given."""

    __tablename__ = "dav_readings"
    __table_args__ = (sa.UniqueConstraint("token_id", "uid"),)

    id: Mapped[Id]
    token_id: Mapped[int] = mapped_column(sa.ForeignKey(Token.id, ondelete="CASCADE"))
    uid: Mapped[str]
    # Space-separated `given:modified:base` entries, oldest first. Several are kept because a client
    # may read the file again between making a change and sending it.
    versions: Mapped[str]
    read_at: Mapped[datetime] = mapped_column(index=True)


def note_read(token: Token, by_uid: Mapping[str, Version], now: datetime) -> None:
    """Stores the versions served to a client, skipping any that it was also served last time."""
    known = _readings_of(token, list(by_uid))
    new = list[dict[str, Any]]()
    changed = list[dict[str, Any]]()
    for uid, version in by_uid.items():
        text = f"{version.given}:{version.modified}:{version.base}"
        if uid not in known:
            new.append({"uid": uid, "token_id": token.id, "versions": text, "read_at": now})
            continue
        id, earlier = known[uid]
        if not earlier.endswith(f":{version.base}"):
            latest = [*earlier.split(), text][-_MOST_VERSIONS:]
            changed.append({"id": id, "versions": " ".join(latest), "read_at": now})
    if not new and not changed:
        return
    # The token may have been revoked since the request began.
    if session.scalar(locked(sa.select(Token.id).where(Token.id == token.id))):
        bulk.insert_new(Reading, new, Reading.id)
        bulk.update(Reading, changed)


def _readings_of(token: Token, uids: list[str]) -> dict[str, tuple[int, str]]:
    """Returns each reading's id and versions, by UID."""
    readings = sa.select(Reading.uid, Reading.id, Reading.versions)
    found = {}
    for piece in in_pieces(uids, 1000):
        query = readings.where(Reading.token_id == token.id, Reading.uid.in_(piece))
        for uid, id, versions in session.execute(query):
            found[uid] = (id, versions)
    return found


def versions_read_by(token: Token, uid: str) -> list[Version]:
    """Returns the versions of a file that a client was given, oldest first."""
    query = sa.select(Reading.versions).where(Reading.token_id == token.id, Reading.uid == uid)
    stored = session.scalar(query) or ""
    versions = []
    for text in stored.split():
        given, modified, base = text.split(":")
        versions.append(Version(int(given), int(modified), base))
    return versions


def forget_old_readings(now: datetime) -> None:
    session.execute(sa.delete(Reading).where(Reading.read_at < now - _LIFETIME))
