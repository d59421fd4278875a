"""Creating and upgrading the database."""

from contextlib import suppress

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import OperationalError

from recurring.db import db, on_sqlite, session, take_turns


class WrongVersion(Exception):
    pass


def migrate() -> None:
    """All or nothing, and safe to start in several processes at once."""
    connection = session.connection()
    if on_sqlite():
        # Altering a table rebuilds it, and dropping the old one would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.detach()
    take_turns("migrations")
    config = _config()
    _stored_version(ScriptDirectory.from_config(config))
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    session.commit()


def require_current() -> None:
    scripts = ScriptDirectory.from_config(_config())
    if _stored_version(scripts) != scripts.get_current_head():
        raise WrongVersion("The database is not up to date. Run `recurring migrate`.")
    session.rollback()


def refuse_newer() -> None:
    """For a server about to fork. A database that is down is for the health check to report."""
    with suppress(OperationalError):
        _stored_version(ScriptDirectory.from_config(_config()))
    session.close()
    db.engine.dispose()


def _stored_version(scripts: ScriptDirectory) -> str | None:
    version = MigrationContext.configure(session.connection()).get_current_revision()
    if version and version not in {script.revision for script in scripts.walk_revisions()}:
        raise WrongVersion(f"The database (version {version}) is from a newer Recurring.")
    return version


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "recurring:migrations")
    return config
