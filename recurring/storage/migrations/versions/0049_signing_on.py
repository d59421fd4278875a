"""The ways to sign in besides a password, and the second step after one."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0049"
down_revision = "0048"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _create_table(name: str, *parts: Any) -> None:
    owner = sa.ForeignKey("users.id", name=f"fk_{name}_user_id", ondelete="CASCADE")
    op.create_table(
        name,
        sa.Column("id", _ID, nullable=False),
        sa.Column("user_id", _ID, owner, nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *parts,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        sqlite_autoincrement=True,
    )


def upgrade() -> None:
    op.add_column("logins", sa.Column("proved_at", sa.DateTime()))
    op.add_column("users", sa.Column("passkey_handle", sa.Text()))
    op.add_column(
        "users", sa.Column("email_trusted", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    _create_table(
        "identities",
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.UniqueConstraint("issuer", "subject", name="uq_identities_issuer_subject"),
    )
    _create_table(
        "passkeys",
        sa.Column("rp_id", sa.Text(), nullable=False),
        sa.Column("credential_id", sa.Text(), nullable=False),
        sa.Column("public_key", sa.Text(), nullable=False),
        sa.Column("sign_count", _ID, nullable=False),
        sa.Column("transports", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("last_used_at", sa.DateTime()),
        sa.UniqueConstraint("credential_id", name="uq_passkeys_credential_id"),
    )
    _create_table(
        "authenticators",
        sa.Column("sealed_key", sa.Text(), nullable=False),
        sa.Column("last_step", _ID, nullable=False),
        sa.Column("recovery_hashes", sa.Text(), nullable=False),
        sa.Column("wrong_codes", _ID, nullable=False),
        sa.Column("wrong_at", sa.DateTime()),
        sa.UniqueConstraint("user_id", name="uq_authenticators_user_id"),
    )
    _create_table(
        "sign_in_links",
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.UniqueConstraint("secret_hash", name="uq_sign_in_links_secret_hash"),
    )
    op.create_index("ix_identities_user_id", "identities", ["user_id"])
    op.create_index("ix_passkeys_user_id", "passkeys", ["user_id"])
