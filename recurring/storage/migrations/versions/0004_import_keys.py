"""What each imported to-do was known by in its file."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("todos", sa.Column("import_key", sa.Text()))
