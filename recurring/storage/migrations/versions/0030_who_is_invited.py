"""Who each invitation is for, and the mail that carries it."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_UNSENT = "SELECT id FROM deliveries WHERE status = 'pending' AND type = 'invitation'"
_INVITE = """
    INSERT INTO invitations (user_id, secret_hash, created_at, meant_for, delivery_id)
    SELECT user_id, :secret_hash, created_at, said, id FROM deliveries WHERE id = :id
"""


def upgrade() -> None:
    op.add_column("invitations", sa.Column("meant_for", sa.Text(), nullable=True))
    op.add_column("invitations", sa.Column("delivery_id", _ID, nullable=True))
    op.add_column("list_invitations", sa.Column("meant_for", sa.Text(), nullable=True))
    # A mail that is still in the outbox now takes its address from its invitation.
    connection = op.get_bind()
    for id in connection.scalars(sa.text(_UNSENT)).all():
        connection.execute(sa.text(_INVITE), {"id": id, "secret_hash": secrets.token_hex(32)})
        connection.execute(sa.text("UPDATE deliveries SET said = NULL WHERE id = :id"), {"id": id})
