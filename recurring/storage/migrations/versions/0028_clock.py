"""Whether an owner reads the 12-hour or the 24-hour clock."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("users", sa.Column("clock", _INTEGER, nullable=False, server_default="24"))
