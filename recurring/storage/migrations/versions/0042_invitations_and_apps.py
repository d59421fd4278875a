"""An invitation's access and further lists, and which tokens are the passwords of apps."""

import sqlalchemy as sa
from alembic import op

revision = "0042"
down_revision = "0041"


def upgrade() -> None:
    op.add_column(
        "list_invitations", sa.Column("access", sa.Text(), server_default="write", nullable=False)
    )
    op.add_column("list_invitations", sa.Column("part_of", sa.Text(), nullable=True))
    op.create_index("ix_list_invitations_part_of", "list_invitations", ["part_of"])
    op.add_column(
        "tokens", sa.Column("for_app", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.execute(
        """UPDATE tokens SET for_app = true
        WHERE NOT "full" AND access = 'write' AND lists IS NULL"""
    )
