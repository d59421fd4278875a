"""When a sitter's link was ended, so that ticks made before then can still be saved."""

import sqlalchemy as sa
from alembic import op

revision = "0054"
down_revision = "0053"


def upgrade() -> None:
    op.add_column("list_links", sa.Column("ended_at", sa.DateTime(), nullable=True))
