"""A deleted list keeps its row, so that Undo can bring back the same one."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("lists", sa.Column("deleted_at", sa.DateTime(), nullable=True))
