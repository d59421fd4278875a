"""When each member is here, and what becomes of a task while its people are away."""

import sqlalchemy as sa
from alembic import op

revision = "0037"
down_revision = "0036"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("members", sa.Column("here", sa.Text()))
    op.add_column("members", sa.Column("away_from", sa.Date()))
    op.add_column("members", sa.Column("away_until", sa.Date()))
    op.add_column("members", sa.Column("sits_for_id", _INTEGER))
    op.add_column("members", sa.Column("former_user_id", _INTEGER))
    op.add_column(
        "tasks", sa.Column("personal", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("tasks", sa.Column("cover_id", _INTEGER))
