"""Each owner has a number that rises with every write to anything of theirs."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "revisions",
        sa.Column("id", INTEGER, nullable=False, autoincrement=False),
        sa.Column("number", INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_revisions"),
    )
