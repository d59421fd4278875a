"""What a monitor counts from, when its grace began again, and how far off its pings come."""

import sqlalchemy as sa
from alembic import op

revision = "0044"
down_revision = "0043"


def upgrade() -> None:
    number = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("tasks", sa.Column("counts_from", sa.DateTime()))
    op.add_column("tasks", sa.Column("grace_from", sa.DateTime()))
    op.add_column("tasks", sa.Column("ping_offset", number))
    op.add_column("tasks", sa.Column("ping_zone", sa.Text()))
