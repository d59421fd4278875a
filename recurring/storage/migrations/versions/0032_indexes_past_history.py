"""Indexes that lead to what is open, or was closed last, without passing through the history."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"

_GONE_AT = "coalesce(closed_at, deleted_at)"


def upgrade() -> None:
    op.drop_index("ix_todos_user_id_state_closed_at", "todos")
    op.create_index("ix_todos_owner", "todos", ["user_id", "state", "deleted_at", "closed_at"])
    op.drop_index("ix_todos_open", "todos")
    _index_where("state = 'open' AND deleted_at IS NULL", "ix_todos_open", "task_id")
    is_gone = f"task_id IS NOT NULL AND {_GONE_AT} IS NOT NULL"
    _index_where(is_gone, "ix_todos_gone", "task_id", sa.text(_GONE_AT))
    is_by_hand = "state = 'done' AND task_id IS NULL AND deleted_at IS NULL"
    _index_where(is_by_hand, "ix_todos_by_hand", "list_id", "closed_at")
    op.drop_index("ix_edits_user_id", "edits")
    op.create_index("ix_edits_user_id_id", "edits", ["user_id", "id"])


def _index_where(condition: str, name: str, *columns: str | sa.TextClause) -> None:
    where = sa.text(condition)
    op.create_index(name, "todos", list(columns), postgresql_where=where, sqlite_where=where)
