"""What each CalDAV client was given of a to-do, for those that drop the file's own line for it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.credentials.tokens import Token
from recurring.storage import bulk
from recurring.storage.db import Base, Id, locked, session
from recurring.storage.paging import in_pieces

KEPT_FOR = timedelta(days=2 * 366)
_MOST_VERSIONS = 4


class Version(NamedTuple):
    given: int
    """When the client was first given it, as a Unix time."""
    modified: int
    """The time that the file itself bore."""
    base: str


class Reading(Base):
    __tablename__ = "dav_readings"
    __table_args__ = (sa.UniqueConstraint("token_id", "uid"),)

    id: Mapped[Id]
    token_id: Mapped[int] = mapped_column(sa.ForeignKey(Token.id, ondelete="CASCADE"))
    uid: Mapped[str]
    # Oldest first. A client may read again between making a change and sending it.
    versions: Mapped[str]
    read_at: Mapped[datetime] = mapped_column(index=True)


def note_read(token: Token, by_uid: Mapping[str, Version], now: datetime) -> None:
    """Writes nothing if the client had them all."""
    known = dict[str, tuple[int, str]]()
    for uids in in_pieces(list(by_uid), 1000):
        its = sa.select(Reading.uid, Reading.id, Reading.versions)
        found = session.execute(its.where(Reading.token_id == token.id, Reading.uid.in_(uids)))
        known |= {uid: (id, versions) for uid, id, versions in found}
    new, changed = list[dict[str, Any]](), list[dict[str, Any]]()
    for uid, each in by_uid.items():
        version = ":".join(map(str, each))
        if uid not in known:
            new.append({"uid": uid, "token_id": token.id, "versions": version, "read_at": now})
        elif not (had := known[uid][1].split())[-1].endswith(f":{each.base}"):
            versions = " ".join([*had, version][-_MOST_VERSIONS:])
            changed.append({"id": known[uid][0], "versions": versions, "read_at": now})
    if (new or changed) and session.scalar(locked(sa.select(Token.id).where(Token.id == token.id))):
        bulk.insert_new(Reading, new, Reading.id)
        bulk.update(Reading, changed)


def versions_read_by(token: Token, uid: str) -> list[Version]:
    its = sa.select(Reading.versions).where(Reading.token_id == token.id, Reading.uid == uid)
    found = (each.split(":") for each in (session.scalar(its) or "").split())
    return [Version(int(given), int(modified), base) for given, modified, base in found]


def forget_old_readings(now: datetime) -> None:
    session.execute(sa.delete(Reading).where(Reading.read_at < now - KEPT_FOR))
