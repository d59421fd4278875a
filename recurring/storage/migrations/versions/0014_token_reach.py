"""What a token reaches and what it made, and channels that are suspended."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column(
        "tokens", sa.Column("full", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    for table in ("channels", "feeds", "list_invitations"):
        op.add_column(table, sa.Column("token_id", INTEGER))
    op.add_column("channels", sa.Column("suspended", sa.Text()))
    op.add_column("channels", sa.Column("link_salt", sa.Text()))
