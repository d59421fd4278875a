"""What each CalDAV client was last given."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    of_token = sa.ForeignKey("tokens.id", name="fk_dav_readings_token_id", ondelete="CASCADE")
    op.create_table(
        "dav_readings",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("token_id", INTEGER, of_token, nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("versions", sa.Text(), nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_dav_readings"),
        sa.UniqueConstraint("token_id", "uid", name="uq_dav_readings_token_id_uid"),
    )
    op.create_index("ix_dav_readings_read_at", "dav_readings", ["read_at"])
