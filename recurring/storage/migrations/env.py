"""Alembic runs this file to migrate, on our connection or, from its own command, on a new one."""

from importlib import import_module

from alembic import context
from sqlalchemy import Connection

from recurring.config import load_settings
from recurring.storage.db import create_app, db
from recurring.storage.model import Base, is_modelled


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=Base.metadata,
        render_as_batch=True,
        include_name=is_modelled,
    )
    with context.begin_transaction():
        context.run_migrations()


given = context.config.attributes.get("connection")
if given:
    run(given)
else:
    # `alembic revision --autogenerate` compares against every model: these two load them all.
    import_module("recurring.restoring.ids")
    import_module("recurring.site")
    with create_app(load_settings()).app_context(), db.engine.begin() as own:
        run(own)
