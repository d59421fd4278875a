"""Adds whether a list keeps going during a member's vacations."""

import sqlalchemy as sa
from alembic import op

revision = "0055"
down_revision = "0054"


def upgrade() -> None:
    op.add_column(
        "members",
        sa.Column("work_goes_on", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
