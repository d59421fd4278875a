"""The connection to the database, and its session."""

import gc
import sqlite3
import sys
from collections.abc import Callable
from typing import cast

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session, SessionTransaction

from recurring.config import Settings
from recurring.config.sqlite import missing_sqlite_file
from recurring.i18n.alphabet import folded
from recurring.storage import schema_version
from recurring.storage.model import Base
from recurring.storage.session_state import Uncommitted, state_of
from recurring.storage.sqlite_lock import LOOK_FOR, PATIENCE, Connection

_SQLITE_OPTIONS = {
    "connect_args": {
        "timeout": PATIENCE,
        "isolation_level": "IMMEDIATE",
        "factory": Connection,
        # The daily pages, actions and syncs have more statements than the default of 128.
        "cached_statements": 256,
    },
    # A new connection parses the schema and each statement again, so there is one to keep for each
    # request and thread that can work at once. The one used last has the most still in memory.
    "pool_size": 12,
    "pool_use_lifo": True,
}
_POSTGRESQL_OPTIONS = {"connect_args": {"connect_timeout": 10}}


db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})
session = db.session
sa.event.listen(session, "after_begin", schema_version.check_at_begin)


@sa.event.listens_for(session, "before_commit")
def _check_a_write(committing: Session) -> None:
    committing.flush()
    if is_writing():
        schema_version.check_before_commit(committing)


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
    if file := missing_sqlite_file(url):
        file.touch(mode=0o600)
    app.config.update(
        SETTINGS=settings,
        SQLALCHEMY_DATABASE_URI=url,
        SQLALCHEMY_ENGINE_OPTIONS={
            # Users' text must not reach the log inside an error.
            "hide_parameters": True,
            "max_overflow": 10 + settings.concurrency,
            **(_SQLITE_OPTIONS if sqlite else _POSTGRESQL_OPTIONS),
        },
    )
    db.init_app(app)
    app.teardown_appcontext(lambda _: give_up(session.close))
    with app.app_context():
        schema_version.watch_engine(db.engine)
        if sqlite:
            sa.event.listen(db.engine, "connect", _prepare_sqlite)
        else:
            # It loads psycopg, which SQLite's commands need not wait for.
            from recurring.storage import prepared

            prepared.watch_engine(db.engine)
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
    # SQLite's own `lower` knows only ASCII, and the tag "école" is also "École".
    connection.create_function("lower", 1, lambda text: text and text.lower(), deterministic=True)
    connection.create_function("folded", 1, lambda text: text and folded(text), deterministic=True)


def on_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def is_writing() -> bool:
    """Returns whether this transaction has taken a lock."""
    connection = session.connection()
    if on_sqlite():
        return cast(sqlite3.Connection, connection.connection.dbapi_connection).in_transaction
    return state_of(session).locking_transaction is connection.get_transaction()


def count(model: type[Base], *conditions: sa.ColumnElement[bool]) -> int:
    """Returns how many rows of the model meet all the conditions."""
    query = sa.select(sa.func.count()).select_from(model).where(*conditions)
    return session.scalars(query).one()
