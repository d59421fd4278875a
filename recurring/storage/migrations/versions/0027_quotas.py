"""So many times a week or a month: a to-do's progress, and the periods that have ended."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("todos", sa.Column("progress", sa.Text()))
    op.add_column("todos", sa.Column("pressing_on", sa.Date()))
    of_task = sa.ForeignKey("tasks.id", name="fk_ended_periods_task_id", ondelete="CASCADE")
    op.create_table(
        "ended_periods",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("task_id", INTEGER, of_task, nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("wanted", INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_ended_periods"),
        sa.UniqueConstraint("task_id", "last_day", name="uq_ended_periods_task_id_last_day"),
    )
