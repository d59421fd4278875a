"""The format of the `$date` that an automation sends. Those that exist keep their owner's."""

import sqlalchemy as sa
from alembic import op

revision = "0053"
down_revision = "0052"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("date_format", sa.Text()))
    op.execute(
        "UPDATE tasks SET date_format = (SELECT date_format FROM users WHERE id = tasks.user_id) "
        "WHERE automation AND grace IS NULL"
    )
