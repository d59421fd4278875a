"""Links that open a list with no login."""

import sqlalchemy as sa
from alembic import op

revision = "0038"
down_revision = "0037"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _reference(column: str, table: str, nullable: bool) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", name=f"fk_list_links_{column}", ondelete="CASCADE")
    return sa.Column(column, _ID, key, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "list_links",
        sa.Column("id", _ID, nullable=False),
        _reference("user_id", "users", nullable=False),
        _reference("list_id", "lists", nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("access", sa.Text(), nullable=False),
        sa.Column("until", sa.Date()),
        _reference("member_id", "members", nullable=True),
        _reference("task_id", "tasks", nullable=True),
        sa.Column("last_used_at", sa.DateTime()),
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("token_id", _ID),
        sa.PrimaryKeyConstraint("id", name="pk_list_links"),
        sa.UniqueConstraint("secret_hash", name="uq_list_links_secret_hash"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_list_links_list_id", "list_links", ["list_id"])
    op.create_index("ix_list_links_user_id", "list_links", ["user_id"])
    has_task = sa.text("task_id IS NOT NULL")
    op.create_index(
        "ix_list_links_task",
        "list_links",
        ["task_id"],
        postgresql_where=has_task,
        sqlite_where=has_task,
    )
