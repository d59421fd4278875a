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
from sqlalchemy.orm import DeclarativeBase, Session, mapped_column
from sqlalchemy.orm.attributes import flag_modified
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from recurring.config import Settings
from recurring.storage import schema_version
from recurring.storage.sqlite_lock import LOOK_FOR, PATIENCE, Connection

Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])


class Instant(sa.TypeDecorator[datetime]):
    """Stored as UTC with no offset, since SQLite would drop one without converting."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        # Several times quicker than `replace`.
        return value and datetime.combine(value, value.time(), UTC)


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
    """Columns that `remarks` reads, in a row that had any of them written."""

    owner_columns: ClassVar[tuple[str, ...]] = ("user_id",)
    """A write raises the revisions of the owners that these columns name, if the table has them."""

    bookkeeping: ClassVar[frozenset[str]] = frozenset()
    """Columns that a mere read writes to an object, and that therefore raise no revision."""

    @classmethod
    def owner_id(cls) -> sa.SQLColumnExpression[int]:
        return cls.__table__.c.user_id

    @classmethod
    def remarks(cls, before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, list[Any]]:
        """What else the record should say of an edit, in the form of more columns."""
        return {}

    @classmethod
    def without_secrets(cls, changed: dict[str, list[Any]]) -> dict[str, list[Any]]:
        """What the record may hold of each column's value before and after."""
        return changed


class _ByteLength(FunctionElement[int]):
    """Of text. Neither database has to decode it for this."""

    type = sa.Integer()
    inherit_cache = True


@compiles(_ByteLength)
def _spell_byte_length(element: _ByteLength, compiler: SQLCompiler, **options: Any) -> str:
    spelling = (
        "length(CAST({} AS BLOB))" if compiler.dialect.name == "sqlite" else "octet_length({})"
    )
    return spelling.format(compiler.process(element.clauses, **options))


def size_of(*columns: sa.SQLColumnExpression[str]) -> sa.ColumnElement[int]:
    """In bytes."""
    return reduce(operator.add, map(_ByteLength, columns))


def if_short(
    *columns: sa.SQLColumnExpression[str], or_if: Iterable[sa.ColumnElement[bool]] = ()
) -> list[sa.Case[str]]:
    """Each is NULL in a row where they are long together, so that many rows fit in memory."""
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
    """As `column.in_(few)`. PostgreSQL would make that a join, and may then read a whole table."""
    return _OneOf(column, few).as_comparison(1, 2)


class _OneOf(FunctionElement[bool]):
    inherit_cache = True


@compiles(_OneOf)
def _spell_one_of(element: _OneOf, compiler: SQLCompiler, **options: Any) -> str:
    column, few = (compiler.process(each, **options) for each in element.clauses)
    is_sqlite = compiler.dialect.name == "sqlite"
    return f"{column} IN {few}" if is_sqlite else f"{column} = ANY (ARRAY {few})"


db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})
session = db.session
sa.event.listen(session, "after_begin", schema_version.check_at_begin)


@sa.event.listens_for(session, "before_commit")
def _check_a_write(committing: Session) -> None:
    committing.flush()
    committing.info["was_writing"] = _is_writing()
    if committing.info["was_writing"]:
        schema_version.check_before_commit(committing)


def create_app(settings: Settings) -> Flask:
    """An application with a database and no pages, which is all that commands and workers need."""
    # A batch makes thousands of short-lived rows, and by default a sixth of a tick goes on
    # searching them for cycles.
    gc.set_threshold(50_000)
    # A thread gives up the interpreter for each row that it reads, and by default waits 5 ms to
    # get it back from one that is computing.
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
            "connect_args": {
                "timeout": PATIENCE,
                "isolation_level": "IMMEDIATE",
                "factory": Connection,
            }
            if sqlite
            # PgBouncer, in transaction mode, would lose a prepared statement.
            else {"connect_timeout": 10, "prepare_threshold": None},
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
    """A connection that has been lost has nothing left to roll back, which is no error."""
    try:
        end_transaction()
    except DBAPIError:
        session().invalidate()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute(f"PRAGMA busy_timeout = {LOOK_FOR * 1000:.0f}")
    # SQLite's own knows only ASCII, and a search for "école" should find "École".
    connection.create_function("lower", 1, lambda text: text and text.lower(), deterministic=True)


def on_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def locked(query: Query, *, skip: bool = False) -> Query:
    """Makes `query` read its rows afresh and hold them until the commit.

    With `skip` it passes over rows that others hold. SQLite has one lock for all rows.
    """
    _begin_writing()
    held = query.with_for_update(skip_locked=skip, key_share=True)
    return held.execution_options(populate_existing=True)


def advisory_lock(subject: str) -> None:
    """Waits until no other transaction has named `subject`: a lock for what has no row."""
    _begin_writing()
    if not on_sqlite():
        session.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(subject.encode()))))


def _begin_writing() -> None:
    if _is_writing():
        return
    connection = session.connection()
    if on_sqlite():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        session.info["limited"] = connection.get_transaction()
        # A frozen process must not hold its locks for ever. A session's own setting would not
        # follow it through PgBouncer.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")


def _is_writing() -> bool:
    """Whether this transaction has taken a lock."""
    connection = session.connection()
    if on_sqlite():
        return cast(sqlite3.Connection, connection.connection.dbapi_connection).in_transaction
    return session.info.get("limited") is connection.get_transaction()


def flush_alike(things: Iterable[Base]) -> None:
    """In one statement. The session would start another wherever a row's changed columns differ."""
    changed = {}
    for thing in things:
        before = sa.inspect(thing).committed_state
        if names := {name for name, old in before.items() if old != getattr(thing, name)}:
            changed[thing] = names
    for name in set().union(*changed.values()):
        for thing in changed:
            flag_modified(thing, name)
    session.flush()


def count(model: type[Base], *conditions: sa.ColumnElement[bool]) -> int:
    return session.scalar(sa.select(sa.func.count()).select_from(model).where(*conditions)) or 0
