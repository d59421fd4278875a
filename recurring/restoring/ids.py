"""Making sure that no id, version or revision that a restore lost is given out again.

How far the lost database had counted may be unknown, and the same backup may have been restored
before. So counting starts again at a random place far ahead, which needs no record and no clock.
"""

import secrets
from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.changes import revisions
from recurring.storage.db import Base, Id, on_sqlite, session

# More than a site gives out in its life.
_LEAST_JUMP = 2**32
# Wide enough that two restores do not meet. Ids stay below 2^53, which JavaScript can hold,
# for 30,000 restores in a row.
_SPREAD = 2**38
_VERSION_SPREAD = 2**20


class LostIds(Base):
    """A range of ids whose rows a restore lost. A later restore must not take them for revoked."""

    __tablename__ = "lost_ids"

    id: Mapped[Id]
    table_name: Mapped[str]
    first: Mapped[int]
    last: Mapped[int]
    # The replaced database could not be read, so nothing is known of the time that these span.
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
    """Moves all ids and versions far ahead, and returns the number that ids now count on from.

    `known` are the counters of the replaced database.
    """
    own = counters(session.connection())
    highest = max([0, *own.values(), *known.values()])
    start = highest + _LEAST_JUMP + secrets.randbelow(_SPREAD)
    # A row that the backup holds may have had later versions, and someone may have their ETags.
    versions = _VERSION_SPREAD + secrets.randbelow(_VERSION_SPREAD)
    for table in Base.metadata.tables.values():
        if table.dialect_options["sqlite"]["autoincrement"]:
            _count_from(table.name, start)
        if "version" in table.c:
            session.execute(table.update().values(version=table.c.version + versions))
    # Since the last jump, no owner has had as many writes as this one is long.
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
