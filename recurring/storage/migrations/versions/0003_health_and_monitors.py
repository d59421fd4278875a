"""Tasks' health, flag and time to be done in; monitors; and the lease on a run."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for column in (
        sa.Column("health", sa.Text()),
        sa.Column("trouble", sa.Text()),
        sa.Column("troubles", INTEGER, server_default="0", nullable=False),
        sa.Column("due_within", sa.Text()),
        sa.Column("flagged", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("grace", INTEGER),
        sa.Column("ping_secret", sa.Text()),
        sa.Column("ping_started_at", sa.DateTime()),
    ):
        op.add_column("tasks", column)
    for name, column_name, where, unique in (
        ("uq_tasks_ping_secret", "ping_secret", "ping_secret IS NOT NULL", True),
        ("ix_tasks_failing", "user_id", "health = 'failing'", False),
    ):
        only = sa.text(where)
        op.create_index(
            name, "tasks", [column_name], unique=unique, postgresql_where=only, sqlite_where=only
        )
    op.add_column("runs", sa.Column("alive_at", sa.DateTime()))

    op.execute("UPDATE runs SET alive_at = started_at WHERE status = 'running'")
    op.execute("UPDATE todos SET notice = FALSE WHERE notice AND task_id IS NULL")
    op.execute(
        """UPDATE tasks SET health = (
            SELECT CASE WHEN status = 'succeeded' THEN 'ok' ELSE 'failing' END FROM runs
            WHERE task_id = tasks.id AND status IN ('succeeded', 'failed')
            ORDER BY due_at DESC, id DESC LIMIT 1
        ) WHERE automation"""
    )
    op.execute("UPDATE tasks SET trouble = 'failed', troubles = 1 WHERE health = 'failing'")
    # Any other notice with no success since is about a dropped run.
    op.execute(
        """UPDATE tasks SET health = 'failing', trouble = 'outage', troubles = 1
        WHERE automation AND trouble IS NULL AND EXISTS (
            SELECT 1 FROM todos WHERE task_id = tasks.id AND notice AND NOT EXISTS (
                SELECT 1 FROM runs WHERE runs.task_id = tasks.id AND status = 'succeeded'
                AND ended_at > todos.created_at
            )
        )"""
    )
