from importlib import import_module

from alembic import context
from sqlalchemy import Connection

from recurring.config import load_settings
from recurring.storage.db import Base, create_app, db


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    # `alembic revision --autogenerate` compares against every model: these two load them all.
    import_module("recurring.cli")
    import_module("recurring.site")
    with create_app(load_settings()).app_context(), db.engine.begin() as own:
        run(own)
