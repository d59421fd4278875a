"""Occurrences' keys, and what CalDAV clients leave with us."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_OTHER_TABLES = {"user_id": "users", "todo_id": "todos", "task_id": "tasks", "list_id": "lists"}


def upgrade() -> None:
    op.add_column("todos", sa.Column("occurrence_key", sa.Text()))
    op.add_column("users", sa.Column("synced_at", sa.DateTime()))
    installation = _add_table("installation", sa.Column("name", sa.Text(), nullable=False))
    op.bulk_insert(installation, [{"id": 1, "name": secrets.token_hex(8)}])
    _add_table(
        "dav_resources",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("todo_id", INTEGER),
        sa.Column("task_id", INTEGER),
        sa.Column("uid", sa.Text()),
        sa.Column("name", sa.Text()),
        sa.Column("kept", sa.Text(), nullable=False),
        sa.Column("puts", INTEGER, nullable=False),
        sa.Column("sent", sa.JSON(), nullable=False),
        sa.UniqueConstraint("key", name="uq_dav_resources_key"),
        indexed=("todo_id", "task_id", "uid", "name"),
    )
    _add_table(
        "dav_hidden",
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("todo_id", INTEGER, nullable=False),
        sa.Column("closed_at", sa.DateTime()),
        sa.Column("token_id", INTEGER, nullable=False),
        sa.Column("was_open", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("user_id", "todo_id", name="uq_dav_hidden_user_id_todo_id"),
        indexed=("todo_id",),
    )
    _add_table(
        "dav_calendars",
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("list_id", INTEGER),
        sa.Column("slug", sa.Text()),
        sa.Column("properties", sa.JSON(), nullable=False),
        sa.UniqueConstraint("user_id", "list_id", name="uq_dav_calendars_user_id_list_id"),
        indexed=("list_id",),
    )
    _add_table(
        "dav_snapshots",
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("ctag", sa.Text(), nullable=False),
        sa.Column("etags", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    op.create_index("ix_dav_snapshots_user_id_slug", "dav_snapshots", ["user_id", "slug"])


def _add_table(name: str, *parts: Any, indexed: tuple[str, ...] = ()) -> sa.Table:
    keys = [
        sa.ForeignKeyConstraint(
            [part.name], [f"{other}.id"], name=f"fk_{name}_{part.name}", ondelete="CASCADE"
        )
        for part in parts
        if (other := _OTHER_TABLES.get(part.name))
    ]
    id = sa.Column("id", INTEGER, nullable=False)
    table = op.create_table(
        name, id, *parts, *keys, sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    )
    for column in indexed:
        op.create_index(f"ix_{name}_{column}", name, [column])
    return table
