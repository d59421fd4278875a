"""Ensures that ids, versions and revisions lost in a restore are never reused.

The replaced database's counters may be unknown, and the same backup may have been restored before.
So the counters jump far ahead by a random amount, which needs neither a record nor a clock.
"""

import secrets
from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.changes import revisions
from recurring.storage.db import on_sqlite, session
from recurring.storage.model import Base, Id

# More ids than a site will ever allocate.
_LEAST_JUMP = 2**32
# The range of the random part of a jump, wide enough that two restores are unlikely to overlap.
# Even after 30,000 restores, ids stay below 2^53, the limit of JavaScript's exact integers.
_SPREAD = 2**38
_VERSION_SPREAD = 2**20


class LostIds(Base):
    """A range of ids whose rows were lost in a restore.

    Recorded so that a later restore does not mistake the missing rows for revoked access.
    """

    __tablename__ = "lost_ids"

    id: Mapped[Id]
    table_name: Mapped[str]
    first: Mapped[int]
    last: Mapped[int]
    # True if the replaced database was unreadable or not newer than the backup, so nothing is known
    # about what happened while these ids were allocated.
    unread: Mapped[bool]


def counters(connection: sa.Connection) -> dict[str, int]:
    """Returns the highest id that each table has given out."""
    if connection.dialect.name == "sqlite":
        query = "SELECT name, seq FROM sqlite_sequence"
    else:
        query = """
            SELECT regexp_replace(sequencename, '_id_seq$', ''), coalesce(last_value, 0)
            FROM pg_sequences WHERE schemaname = current_schema()
        """
    return dict(connection.execute(sa.text(query)).all())


def jump_ahead(known: Mapping[str, int]) -> int:
    """Moves all ids, versions and revisions far ahead. Returns the number that new ids follow.

    `known` holds the id counters of the replaced database.
    """
    own = counters(session.connection())
    highest = max([0, *own.values(), *known.values()])
    start = highest + _LEAST_JUMP + secrets.randbelow(_SPREAD)
    # A restored row may have had later versions, and clients may still hold those as ETags.
    versions = _VERSION_SPREAD + secrets.randbelow(_VERSION_SPREAD)
    for table in Base.metadata.tables.values():
        if table.dialect_options["sqlite"]["autoincrement"]:
            _count_from(table.name, start)
        if "version" in table.c:
            session.execute(table.update().values(version=table.c.version + versions))
    # `start` is above any lost revision: the jump exceeds the number of writes that any owner can
    # have made since the previous jump.
    revisions.jump_to(start)
    return start


def _count_from(table_name: str, start: int) -> None:
    """Makes the table's next id the one after `start`."""
    if on_sqlite():
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :name",
            "INSERT INTO sqlite_sequence (name, seq) VALUES (:name, :start)",
        ]
    else:
        statements = ["SELECT setval(pg_get_serial_sequence(:name, 'id'), :start)"]
    for statement in statements:
        session.execute(sa.text(statement), {"name": table_name, "start": start})
