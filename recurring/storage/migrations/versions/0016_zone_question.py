"""A browser that may be hiding its time zone asks before it moves the account."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("logins", sa.Column("zone_asked_in", sa.Text(), nullable=True))
