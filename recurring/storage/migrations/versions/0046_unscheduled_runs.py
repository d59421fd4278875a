"""An index of each task's runs that have no occurrence, so that its latest few can be read."""

import sqlalchemy as sa
from alembic import op

revision = "0046"
down_revision = "0045"


def upgrade() -> None:
    has_none = sa.text("scheduled_for IS NULL")
    op.create_index(
        "ix_runs_unscheduled",
        "runs",
        ["task_id", "id"],
        postgresql_where=has_none,
        sqlite_where=has_none,
    )
