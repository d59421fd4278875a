"""Several vacations, the holidays that next runs were worked out with, and a task's restoring."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("restored_at", sa.DateTime(), nullable=True))
    op.add_column("users", sa.Column("known_days_off", sa.Text(), nullable=True))
    op.add_column("users", sa.Column("vacations", sa.Text(), nullable=True))
    first = sa.column("away_from", sa.Date)
    last = sa.column("away_until", sa.Date)
    users = sa.table("users", sa.column("id"), sa.column("vacations"), first, last)
    connection = op.get_bind()
    planned = sa.select(users.c.id, first, last).where(first.is_not(None), last.is_not(None))
    for id, away_from, away_until in connection.execute(planned).all():
        its = users.update().where(users.c.id == id)
        connection.execute(its.values(vacations=f"{away_from}/{away_until}"))
    op.drop_column("users", "away_from")
    op.drop_column("users", "away_until")
    # The record of these names columns that have gone, so Undo would reverse only part of each.
    op.execute("UPDATE changes SET said = NULL")
