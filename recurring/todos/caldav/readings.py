"""Remembers which versions of a to-do's file were served to each CalDAV client.

A "base" is the hashes of a to-do's fields as we served them, used to tell which fields a client
changed. The file carries the base in a line of its own, but some clients drop that line. For those
clients the base is looked up here.
"""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.credentials.tokens import Token
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.model import Base, Id
from recurring.storage.paging import in_pieces
from recurring.todos.caldav.synced import LONGEST_OFFLINE

_MOST_VERSIONS = 4
_MOST_ABSENCES = 3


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
    needs_no_access = True
    __table_args__ = (sa.UniqueConstraint("token_id", "uid"),)

    id: Mapped[Id]
    token_id: Mapped[int] = mapped_column(sa.ForeignKey(Token.id, ondelete="CASCADE"))
    uid: Mapped[str]
    # Space-separated `given:modified:base` entries, oldest first. Several are kept because a client
    # may read the file again between making a change and sending it.
    versions: Mapped[str]
    read_at: Mapped[datetime] = mapped_column(index=True)
    # How many weekly checks in a row have found the file in none of the client's calendars.
    absences: Mapped[int] = mapped_column(server_default="0")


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
        id, versions, absences = known[uid]
        if not versions.endswith(f":{version.base}"):
            versions = " ".join([*versions.split(), text][-_MOST_VERSIONS:])
        elif not absences:
            continue
        changed.append({"id": id, "versions": versions, "read_at": now, "absences": 0})
    if not new and not changed:
        return
    # The token may have been revoked since the request began.
    if session.scalar(locked(sa.select(Token.id).where(Token.id == token.id))):
        bulk.insert_new(Reading, new, Reading.id)
        bulk.update(Reading, changed)


def _readings_of(token: Token, uids: list[str]) -> dict[str, tuple[int, str, int]]:
    """Returns each reading's id, versions and absences, by UID."""
    readings = sa.select(Reading.uid, Reading.id, Reading.versions, Reading.absences)
    found = {}
    for piece in in_pieces(uids, 1000):
        query = readings.where(Reading.token_id == token.id, Reading.uid.in_(piece))
        for uid, id, versions, absences in session.execute(query):
            found[uid] = (id, versions, absences)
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


def count_absences(token: Token, held: set[str]) -> list[tuple[str, int]]:
    """Counts an absence for each UID that is not `held`. Returns spent readings' UIDs and ids."""
    readings = sa.select(Reading.id, Reading.uid, Reading.absences)
    changed = []
    spent = []
    for id, uid, before in session.execute(readings.where(Reading.token_id == token.id)):
        absences = 0 if uid in held else before + 1
        if absences >= _MOST_ABSENCES:
            spent.append((uid, id))
        elif absences != before:
            changed.append({"id": id, "absences": absences})
    bulk.update(Reading, changed)
    return spent


def forget_readings(ids: Collection[int]) -> None:
    bulk.delete(Reading, ids)


def forget_old_readings(now: datetime) -> None:
    session.execute(sa.delete(Reading).where(Reading.read_at < now - LONGEST_OFFLINE))
