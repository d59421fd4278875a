"""The database connection, its column types, and locking that is alike on both databases."""

import gc
import operator
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar, cast

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import DeclarativeBase, Session, SessionTransaction, mapped_column
from sqlalchemy.orm.attributes import flag_modified
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from recurring.config import Settings
from recurring.storage import schema_version
from recurring.storage.session_state import Uncommitted, state_of
from recurring.storage.sqlite_lock import LOOK_FOR, PATIENCE, Connection

Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])

_SQLITE_OPTIONS = {"timeout": PATIENCE, "isolation_level": "IMMEDIATE", "factory": Connection}
# Nothing is prepared, because PgBouncer in transaction mode would lose a prepared statement.
_POSTGRESQL_OPTIONS = {"connect_timeout": 10, "prepare_threshold": None}


class Instant(sa.TypeDecorator[datetime]):
    """An aware datetime. It is stored as UTC with no offset, which SQLite would silently drop."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        if value is None:
            return None
        # `combine` is several times quicker than `replace`, and this runs for each value read.
        return datetime.combine(value, value.time(), UTC)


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


class _ByteLength(FunctionElement[int]):
    """The length of a text in bytes, which neither database has to decode the text for."""

    type = sa.Integer()
    inherit_cache = True


@compiles(_ByteLength)
def _compile_byte_length(element: _ByteLength, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"length(CAST({text} AS BLOB))"
    return f"octet_length({text})"


def size_of(*columns: sa.SQLColumnExpression[str]) -> sa.ColumnElement[int]:
    """Returns an expression for the total length of these text columns, in bytes."""
    return reduce(operator.add, map(_ByteLength, columns))


def if_short(
    *columns: sa.SQLColumnExpression[str], or_if: Iterable[sa.ColumnElement[bool]] = ()
) -> list[sa.Case[str]]:
    """Returns an expression for each column that is NULL if together they exceed 2,000 bytes.

    This bounds the memory that many rows take. A row that meets any of `or_if` is read whole.
    """
    is_read = sa.or_(size_of(*columns) <= sa.literal_column("2000"), *or_if)
    return [sa.case((is_read, each)) for each in columns]


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    condition = sa.text(where)
    return sa.Index(
        name, *columns, unique=unique, postgresql_where=condition, sqlite_where=condition
    )


def one_of(
    column: sa.SQLColumnExpression[int], few: sa.ScalarSelect[int]
) -> sa.ColumnElement[bool]:
    """Returns the condition `column IN few`, for a subquery that gives only a few ids.

    PostgreSQL would plan a plain IN as a join, and may then read a whole table.
    """
    return _OneOf(column, few).as_comparison(1, 2)


class _OneOf(FunctionElement[bool]):
    inherit_cache = True


@compiles(_OneOf)
def _compile_one_of(element: _OneOf, compiler: SQLCompiler, **options: Any) -> str:
    column, few = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN {few}"
    return f"{column} = ANY (ARRAY {few})"


db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})
session = db.session
sa.event.listen(session, "after_begin", schema_version.check_at_begin)


@sa.event.listens_for(session, "before_commit")
def _check_a_write(committing: Session) -> None:
    committing.flush()
    is_writing = _is_writing()
    if is_writing:
        schema_version.check_before_commit(committing)
    state_of(committing).is_committing_a_write = is_writing and _has_changed_rows()


@sa.event.listens_for(session, "after_begin")
def _count_changed_rows(_session: Session, _transaction: object, connection: sa.Connection) -> None:
    driver = connection.connection.dbapi_connection
    if isinstance(driver, sqlite3.Connection):
        connection.info["changes_at_begin"] = driver.total_changes


def _has_changed_rows() -> bool:
    """Returns False for a SQLite transaction that only took the lock, which a full disk allows."""
    connection = session.connection()
    driver = connection.connection.dbapi_connection
    if isinstance(driver, sqlite3.Connection):
        return bool(driver.total_changes > connection.info.get("changes_at_begin", 0))
    return True


@sa.event.listens_for(session, "after_transaction_end")
def _forget_uncommitted(ended: Session, transaction: SessionTransaction) -> None:
    if transaction.parent is None:
        state_of(ended).uncommitted = Uncommitted()


def create_app(settings: Settings) -> Flask:
    """Returns an application with a database and no pages, which commands and workers use."""
    # Collect garbage less often. A batch makes thousands of short-lived rows, and with the default
    # threshold a sixth of a tick is spent searching them for cycles.
    gc.set_threshold(50_000)
    # A thread releases the GIL for each row that it reads, and by default waits 5 ms to get it back
    # from a CPU-bound thread.
    sys.setswitchinterval(0.0005)
    app = Flask("recurring")
    url = settings.database_url
    sqlite = url.get_backend_name() == "sqlite"
    if sqlite and not Path(str(url.database)).exists():
        Path(str(url.database)).touch(mode=0o600)
    app.config.update(
        SETTINGS=settings,
        SQLALCHEMY_DATABASE_URI=url,
        SQLALCHEMY_ENGINE_OPTIONS={
            # Users' text must not reach the log inside an error.
            "hide_parameters": True,
            "max_overflow": 10 + settings.concurrency,
            "connect_args": _SQLITE_OPTIONS if sqlite else _POSTGRESQL_OPTIONS,
        },
    )
    db.init_app(app)
    app.teardown_appcontext(lambda _: give_up(session.close))
    with app.app_context():
        schema_version.watch_engine(db.engine)
        if sqlite:
            sa.event.listen(db.engine, "connect", _prepare_sqlite)
    return app


def give_up(end_transaction: Callable[[], None]) -> None:
    """Calls the session's `rollback` or `close`, and raises nothing if the connection is lost.

    A lost connection has nothing left to roll back, so it is only thrown away.
    """
    try:
        end_transaction()
    except DBAPIError:
        session().invalidate()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute(f"PRAGMA busy_timeout = {LOOK_FOR * 1000:.0f}")
    # SQLite's own `lower` knows only ASCII, and a search for "école" should find "École".
    connection.create_function("lower", 1, lambda text: text and text.lower(), deterministic=True)


def on_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def locked(query: Query, *, skip: bool = False) -> Query:
    """Returns the query, changed to read its rows afresh and lock them until the commit.

    With `skip` it passes over rows that others have locked. SQLite has one lock for all rows,
    which this call takes.
    """
    _begin_writing()
    locking = query.with_for_update(skip_locked=skip, key_share=True)
    return locking.execution_options(populate_existing=True)


def advisory_lock(subject: str) -> None:
    """Locks a name until the commit. It is for things that have no row to lock."""
    _begin_writing()
    if not on_sqlite():
        session.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(subject.encode()))))


def _begin_writing() -> None:
    """Readies the transaction to take locks, unless that has been done."""
    if _is_writing():
        return
    connection = session.connection()
    if on_sqlite():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        state_of(session).locking_transaction = connection.get_transaction()
        # A frozen process must not hold its locks for ever. The timeout is set per transaction,
        # because a session-level setting would not survive PgBouncer's pooling.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")


def _is_writing() -> bool:
    """Returns whether this transaction has taken a lock."""
    connection = session.connection()
    if on_sqlite():
        return cast(sqlite3.Connection, connection.connection.dbapi_connection).in_transaction
    return state_of(session).locking_transaction is connection.get_transaction()


def flush_alike(things: Iterable[Base]) -> None:
    """Flushes the changes to objects of one model with a single UPDATE.

    The session starts a new statement wherever a row's changed columns differ from the last
    row's, so every changed object is marked as having changed the same columns.
    """
    changed_things = []
    changed_columns: set[str] = set()
    for thing in things:
        before = sa.inspect(thing).committed_state
        names = {name for name, old in before.items() if old != getattr(thing, name)}
        if names:
            changed_things.append(thing)
            changed_columns |= names
    for name in changed_columns:
        for thing in changed_things:
            flag_modified(thing, name)
    session.flush()


def count(model: type[Base], *conditions: sa.ColumnElement[bool]) -> int:
    """Returns how many rows of the model meet all the conditions."""
    query = sa.select(sa.func.count()).select_from(model).where(*conditions)
    return session.scalars(query).one()
