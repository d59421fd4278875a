"""Channels, the outbox, each to-do's next reminder, and the site's key for Web Push."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from cryptography.hazmat.primitives.asymmetric import ec

revision = "0005"
down_revision = "0004"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_columns()
    _add_owned(
        "channels",
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("url", sa.Text()),
        sa.Column("secrets", sa.JSON(), nullable=False),
        sa.Column("kinds", sa.JSON(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("login_id", INTEGER),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("listening_since", sa.DateTime()),
        sa.Column("summary_day", sa.Date()),
        sa.Column("wake_at", sa.DateTime()),
        sa.Column("notice_id", INTEGER),
    )
    op.create_index("ix_channels_wake_at", "channels", ["wake_at"])
    _add_owned(
        "deliveries",
        sa.Column("channel_id", INTEGER),
        sa.Column("todo_id", INTEGER),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("occasion", sa.Text()),
        sa.Column("said", sa.Text()),
        sa.Column("part_of", INTEGER),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("result", sa.Text()),
        sa.Column("attempts", INTEGER, server_default="0", nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime()),
        sa.Column("sending_until", sa.DateTime()),
        sa.Column("tried_at", sa.DateTime()),
        sa.UniqueConstraint("channel_id", "occasion", name="uq_deliveries_channel_id_occasion"),
    )
    pending = sa.text("status = 'pending'")
    for name, column in (("ix_deliveries_due", "due_at"), ("ix_deliveries_pending", "channel_id")):
        op.create_index(
            name, "deliveries", [column], postgresql_where=pending, sqlite_where=pending
        )
    op.create_table(
        "reminders",
        sa.Column("id", INTEGER, autoincrement=False, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("held", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_reminders"),
        sa.ForeignKeyConstraint(["id"], ["todos.id"], name="fk_reminders_id", ondelete="CASCADE"),
    )
    op.create_index("ix_reminders_at", "reminders", ["at"])
    push_key = op.create_table(
        "push_key",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_push_key"),
    )
    number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    op.bulk_insert(push_key, [{"id": 1, "secret": f"{number:x}"}])


def _add_columns() -> None:
    for table in ("tasks", "todos"):
        op.add_column(table, sa.Column("remind_before", sa.Text()))
        op.add_column(table, sa.Column("nag_every", INTEGER))
    op.add_column("todos", sa.Column("snoozed_until", sa.DateTime()))
    op.add_column("tasks", sa.Column("reminders_set_at", sa.DateTime()))
    op.execute("UPDATE tasks SET reminders_set_at = schedule_set_at")
    op.add_column("users", sa.Column("summary_at", sa.Time(), server_default="08:00:00.000000"))
    for name in ("has_channel", "was_offered_channel"):
        op.add_column(
            "users", sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )


def _add_owned(table: str, *columns: Any) -> None:
    op.create_table(
        table,
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("user_id", INTEGER, nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=f"fk_{table}_user_id", ondelete="CASCADE"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(f"ix_{table}_user_id", table, ["user_id"])
