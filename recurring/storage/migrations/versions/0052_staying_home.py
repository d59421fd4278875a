"""Adds the days on which an account has said that it is not joining others' vacations."""

import sqlalchemy as sa
from alembic import op

revision = "0052"
down_revision = "0051"


def upgrade() -> None:
    op.add_column("users", sa.Column("staying_home", sa.Text(), nullable=True))
