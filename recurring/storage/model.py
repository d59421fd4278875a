"""What every model is built from: the base class, and column types that suit both databases."""

from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, mapped_column


class Instant(sa.TypeDecorator[datetime]):
    """An aware datetime. It is stored as UTC with no offset, which SQLite would silently drop."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC).replace(tzinfo=None)

    def result_processor(self, dialect: sa.Dialect, coltype: object) -> Any:
        # This runs for each value read, to which `process_result_value` would add a call.
        parse = self.impl_instance.result_processor(dialect, coltype)

        def in_utc(value: Any) -> datetime | None:
            if value is None:
                return None
            naive: Any = parse(value) if parse else value
            # `combine` is several times quicker than `replace`.
            return datetime.combine(naive, naive.time(), UTC)

        return in_utc


Id = Annotated[int, mapped_column(primary_key=True)]
# Counts a row's writes, whether they go through an object or in bulk.
Version = Annotated[
    int, mapped_column(server_default="1", onupdate=sa.literal_column("version") + 1)
]
# A local date and time, with no zone.
Wall = Annotated[datetime, mapped_column(sa.DateTime)]
# Without this SQLite hands a deleted row's id to the next one, and old links find the wrong thing.
FRESH_IDS = {"sqlite_autoincrement": True}


class Base(DeclarativeBase):
    """The base of every model. Its class attributes configure how changes to it are recorded."""

    metadata = sa.MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        datetime: Instant,
        str: sa.Text,
        int: sa.BigInteger().with_variant(sa.Integer, "sqlite"),
    }

    recorded: ClassVar[tuple[str, ...] | None] = None
    """The columns that the record of changes follows. With None, it ignores the table."""

    recorded_together: ClassVar[frozenset[str]] = frozenset()
    """Columns that make one value, so that none is recorded without the others."""

    remarked_on: ClassVar[frozenset[str]] = frozenset()
    """Columns that `remarks` needs. All are read for a row if any of them is written."""

    shareable: ClassVar[bool] = False
    """Whether a row's `user_id` can be a household."""

    list_column: ClassVar[str] = "list_id"
    """The column that names a row's list, if the table has it."""

    needs_no_access: ClassVar[bool] = False
    """Whether its rows only keep track of requests, so that any access may write them."""

    owner_columns: ClassVar[tuple[str, ...]] = ("user_id",)
    """A write raises the revisions of the owners that these columns name, if the table has them."""

    bookkeeping: ClassVar[frozenset[str]] = frozenset()
    """Columns that are updated even by read-only requests, and so do not raise a revision."""

    @classmethod
    def owner_id(cls) -> sa.SQLColumnExpression[int]:
        """Returns the expression for the id of a row's owner."""
        return cls.__table__.c.user_id

    @classmethod
    def remarks(cls, before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, list[Any]]:
        """Returns extra facts to record about an edit, as pseudo-columns of [before, after]."""
        return {}

    @classmethod
    def without_secrets(cls, changed: dict[str, list[Any]]) -> dict[str, list[Any]]:
        """Returns `changed`, which has [before, after] by column, with any secrets removed."""
        return changed


def partial_index(
    name: str, *columns: str | sa.TextClause, where: str, unique: bool = False
) -> sa.Index:
    condition = sa.text(where)
    return sa.Index(
        name, *columns, unique=unique, postgresql_where=condition, sqlite_where=condition
    )


def is_modelled(name: str | None, *_: object) -> bool:
    """Returns False for the database's own text index and its tables, which no model describes."""
    return not (name or "").startswith("search_trigrams")
