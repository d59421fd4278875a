"""Actions that arrive late: their receipts, and when a to-do's tick arrived."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("todos", sa.Column("arrived_at", sa.DateTime()))
    of_user = sa.ForeignKey("users.id", name="fk_receipts_user_id", ondelete="CASCADE")
    op.create_table(
        "receipts",
        sa.Column("user_id", _INTEGER, of_user, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("change_id", _INTEGER),
        sa.Column("todo_id", _INTEGER),
        sa.PrimaryKeyConstraint("user_id", "key", name="pk_receipts"),
    )
    op.create_index("ix_receipts_created_at", "receipts", ["created_at"])
