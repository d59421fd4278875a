"""The day on which an owner's week starts."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    week_starts = sa.Column("week_starts", sa.Text(), nullable=False, server_default="monday")
    op.add_column("users", week_starts)
