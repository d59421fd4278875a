"""An index by which the API pages through closed to-dos. A new to-do is open, and is not in it."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    where = sa.text("state <> 'open' AND deleted_at IS NULL")
    columns = ["user_id", "state", "id"]
    op.create_index("ix_todos_closed", "todos", columns, postgresql_where=where, sqlite_where=where)
