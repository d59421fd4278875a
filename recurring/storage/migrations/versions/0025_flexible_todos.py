"""Flexible to-dos, and what a task knows of the next one that it will make."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column(
        "todos", sa.Column("flexible", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("todos", sa.Column("last_done_on", sa.Date()))
    op.add_column("todos", sa.Column("counted_from", sa.Date()))
    op.add_column("tasks", sa.Column("next_todo", sa.Text()))
