"""Whose a to-do was before it passed to its task's cover."""

import sqlalchemy as sa
from alembic import op

revision = "0043"
down_revision = "0042"


def upgrade() -> None:
    member_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("todos", sa.Column("passed_from_id", member_id, nullable=True))
