"""An account keeps its former names, and a channel what it was added with."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("users", sa.Column("former_names", sa.Text(), nullable=True))
    op.add_column("channels", sa.Column("added_with", sa.Text(), nullable=True))
