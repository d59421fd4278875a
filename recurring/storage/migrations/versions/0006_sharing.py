"""Households, members, invitations to lists, turns and assignees."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_columns()
    op.create_table(
        "list_invitations",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("list_id", INTEGER, nullable=False),
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_list_invitations"),
        sa.UniqueConstraint("secret_hash", name="uq_list_invitations_secret_hash"),
        _goes_with("list_invitations", "user_id", "users"),
        _goes_with("list_invitations", "list_id", "lists"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_list_invitations_list_id", "list_invitations", ["list_id"])
    members = op.create_table(
        "members",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("list_id", INTEGER, nullable=False),
        sa.Column("household_id", INTEGER),
        sa.Column("user_id", INTEGER),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner", sa.Boolean(), nullable=False),
        sa.Column("left_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.UniqueConstraint("list_id", "user_id", name="uq_members_list_id_user_id"),
        _goes_with("members", "list_id", "lists"),
        _goes_with("members", "household_id", "users"),
        _goes_with("members", "user_id", "users"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_members_user_id_household_id", "members", ["user_id", "household_id"])
    shared = sa.text("household_id IS NOT NULL")
    op.create_index(
        "ix_members_household",
        "members",
        ["household_id"],
        postgresql_where=shared,
        sqlite_where=shared,
    )
    lists = "SELECT lists.id, user_id, email FROM lists JOIN users ON users.id = user_id ORDER BY 1"
    owners = [
        {"list_id": id, "user_id": user_id, "name": email.partition("@")[0], "owner": True}
        for id, user_id, email in op.get_bind().execute(sa.text(lists))
    ]
    op.bulk_insert(members, owners)


def _add_columns() -> None:
    for table, column in (
        ("users", sa.Column("kind", sa.Text(), server_default="account", nullable=False)),
        ("users", sa.Column("chosen_name", sa.Text())),
        ("users", sa.Column("absences", sa.Text())),
        ("tasks", sa.Column("turns", sa.Text())),
        ("tasks", sa.Column("turn_by", sa.Text(), server_default="each", nullable=False)),
        ("tasks", sa.Column("turn_progress", sa.Text())),
        ("tasks", sa.Column("escalate_after", INTEGER)),
        ("todos", sa.Column("escalate_after", INTEGER)),
        ("todos", sa.Column("assignee_id", INTEGER)),
        ("todos", sa.Column("closed_by", sa.Text())),
        ("todos", sa.Column("credited_id", INTEGER)),
        ("edits", sa.Column("title", sa.Text())),
    ):
        op.add_column(table, column)


def _goes_with(table: str, column: str, other: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{other}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )
