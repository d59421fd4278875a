"""What each task would write in a day."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("tasks", sa.Column("daily_todos", INTEGER))
    op.add_column("tasks", sa.Column("daily_bytes", INTEGER))
