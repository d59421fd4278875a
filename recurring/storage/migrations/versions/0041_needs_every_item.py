"""Whether a to-do can be done only once every item of its checklist is."""

import sqlalchemy as sa
from alembic import op

revision = "0041"
down_revision = "0040"


def upgrade() -> None:
    for table in ("tasks", "todos"):
        column: sa.Column[bool] = sa.Column(
            "needs_every_item", sa.Boolean(), nullable=False, server_default=sa.false()
        )
        op.add_column(table, column)
