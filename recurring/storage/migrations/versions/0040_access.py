"""What members and tokens may do, and which credential made each tick and change."""

import sqlalchemy as sa
from alembic import op

revision = "0040"
down_revision = "0039"


def upgrade() -> None:
    for table in ("members", "tokens"):
        op.add_column(table, sa.Column("access", sa.Text(), nullable=False, server_default="write"))
    op.add_column("tokens", sa.Column("lists", sa.Text()))
    op.add_column("tokens", sa.Column("expires_at", sa.DateTime()))
    for table in ("todos", "changes"):
        op.add_column(table, sa.Column("presser", sa.Text()))
