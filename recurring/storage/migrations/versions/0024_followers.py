"""A task can follow another, whose occurrences then fill its to-dos and runs."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("tasks", sa.Column("after_task_id", _ID, nullable=True))
    op.add_column("tasks", sa.Column("triggers", sa.Text(), nullable=True))
    op.add_column("tasks", sa.Column("stop_notice_id", _ID, nullable=True))
    op.add_column("todos", sa.Column("text_for", sa.DateTime(), nullable=True))
    op.add_column("todos", sa.Column("after_todo_id", _ID, nullable=True))
    op.add_column("runs", sa.Column("text_for", sa.DateTime(), nullable=True))
    _index_where_set("ix_tasks_leader", "tasks", "after_task_id")
    _index_where_set("ix_todos_after", "todos", "after_todo_id")


def _index_where_set(name: str, table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], postgresql_where=is_set, sqlite_where=is_set)
