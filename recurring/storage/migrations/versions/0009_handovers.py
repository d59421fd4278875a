"""When each task changed owners."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    of_task = sa.ForeignKey("tasks.id", name="fk_handovers_task_id", ondelete="CASCADE")
    of_owner = sa.ForeignKey("users.id", name="fk_handovers_user_id", ondelete="SET NULL")
    op.create_table(
        "handovers",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("task_id", INTEGER, of_task, nullable=False),
        sa.Column("user_id", INTEGER, of_owner),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_handovers"),
    )
    op.create_index("ix_handovers_task_id", "handovers", ["task_id"])
