"""A run's failed attempts, and when it is tried again."""

import sqlalchemy as sa
from alembic import op

revision = "0045"
down_revision = "0044"


def upgrade() -> None:
    op.add_column("runs", sa.Column("retry_at", sa.DateTime(), nullable=True))
    op.add_column("runs", sa.Column("attempts", sa.Text(), nullable=True))
    waits = sa.text("retry_at IS NOT NULL")
    op.create_index(
        "ix_runs_retrying", "runs", ["task_id"], postgresql_where=waits, sqlite_where=waits
    )
