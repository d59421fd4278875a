"""Whether an account has been offered its browser's clock, dates, week and holidays."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    offered: sa.Column[bool] = sa.Column(
        "was_offered_formats", sa.Boolean(), nullable=False, server_default=sa.false()
    )
    op.add_column("users", offered)
