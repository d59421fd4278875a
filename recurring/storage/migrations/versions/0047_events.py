"""Events on webhooks."""

import sqlalchemy as sa
from alembic import op

revision = "0047"
down_revision = "0046"


def upgrade() -> None:
    op.add_column("deliveries", sa.Column("about", sa.Text(), nullable=True))
    op.add_column("deliveries", sa.Column("facts", sa.Text(), nullable=True))
    op.add_column(
        "channels",
        sa.Column("wants_events", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    asks = sa.text("wants_events")
    op.create_index(
        "ix_channels_events", "channels", ["user_id"], postgresql_where=asks, sqlite_where=asks
    )
