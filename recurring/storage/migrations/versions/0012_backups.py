"""Notices of failed backups, and the ids that restores lost."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    of_admin = sa.ForeignKey("users.id", name="fk_backup_notices_user_id", ondelete="CASCADE")
    op.create_table(
        "backup_notices",
        sa.Column("user_id", INTEGER, of_admin, nullable=False),
        sa.Column("todo_id", INTEGER, nullable=False),
        sa.Column("failed_at", sa.DateTime(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_backup_notices"),
    )
    op.create_table(
        "lost_ids",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("first", INTEGER, nullable=False),
        sa.Column("last", INTEGER, nullable=False),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lost_ids"),
    )
