"""What lets CalDAV pass over unchanged calendars and old to-dos, and forget old readings."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"

_NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("dav_snapshots", sa.Column("checked", sa.Text(), nullable=True))
    op.add_column("dav_snapshots", sa.Column("sources", sa.Text(), nullable=True))
    op.add_column("tokens", sa.Column("readings_checked_at", sa.DateTime(), nullable=True))
    absences = sa.Column("absences", _NUMBER, nullable=False, server_default="0")
    op.add_column("dav_readings", absences)

    op.add_column(
        "dav_resources",
        sa.Column("repeated", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    resources = sa.table("dav_resources", sa.column("repeated", sa.Boolean), sa.column("sent"))
    has_a_series = sa.cast(resources.c.sent, sa.Text).contains('"series": {')
    op.execute(resources.update().where(has_a_series).values(repeated=True))
    _index("ix_dav_resources_repeated", "dav_resources", ["id"], "repeated")
    _index("ix_todos_key", "todos", ["occurrence_key"], "occurrence_key IS NOT NULL")
    _index("ix_tasks_owners_due", "tasks", ["user_id", "wake_at"], "NOT automation")
    _index("ix_tasks_put_off", "tasks", ["user_id", "next_run_at"], "next_run_at < wake_at")


def _index(name: str, table: str, columns: list[str], condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, postgresql_where=where, sqlite_where=where)
