"""The account that an invitation to a list is addressed to."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("list_invitations", sa.Column("invitee_id", _ID, nullable=True))
    op.create_index("ix_list_invitations_invitee_id", "list_invitations", ["invitee_id"])
