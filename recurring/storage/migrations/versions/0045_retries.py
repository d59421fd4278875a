"""A run's failed attempts, when it is tried again, and an index of the queue in its order."""

import sqlalchemy as sa
from alembic import op

revision = "0045"
down_revision = "0044"


def upgrade() -> None:
    op.add_column("runs", sa.Column("retry_at", sa.DateTime(), nullable=True))
    op.add_column("runs", sa.Column("attempts", sa.Text(), nullable=True))
    for name, columns, condition in (
        ("ix_runs_retrying", ["task_id"], "retry_at IS NOT NULL"),
        ("ix_runs_queue", ["status", "due_at", "task_id"], "status = 'queued'"),
    ):
        where = sa.text(condition)
        op.create_index(name, "runs", columns, postgresql_where=where, sqlite_where=where)
