"""What an alert says of a job, and the channels that ask for its output."""

import sqlalchemy as sa
from alembic import op

revision = "0048"
down_revision = "0047"


def upgrade() -> None:
    op.add_column(
        "channels",
        sa.Column("with_output", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    list_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("deliveries", sa.Column("job_list_id", list_id, nullable=True))
    op.add_column("deliveries", sa.Column("how", sa.Text(), nullable=True))
    op.add_column("deliveries", sa.Column("output", sa.Text(), nullable=True))
