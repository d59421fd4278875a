"""Points and payouts, who did a to-do, and a member's colour and emoji."""

import sqlalchemy as sa
from alembic import op

revision = "0039"
down_revision = "0038"

_INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _rename_credited_id()
    # A to-do that was moved to another list kept the member of its old one.
    its_list = "SELECT list_id FROM members WHERE members.id = todos.done_by_id"
    op.execute(f"UPDATE todos SET done_by_id = NULL WHERE list_id <> ({its_list})")
    op.add_column("todos", sa.Column("points", _INTEGER))
    op.add_column("tasks", sa.Column("points", _INTEGER))
    op.add_column("lists", sa.Column("points_name", sa.Text()))
    op.add_column("members", sa.Column("colour", sa.Text()))
    op.add_column("members", sa.Column("emoji", sa.Text()))
    has_earned = sa.text("state = 'done' AND points > 0")
    op.create_index(
        "ix_todos_earned",
        "todos",
        ["done_by_id", "list_id", "closed_at", "points", "state"],
        postgresql_where=has_earned,
        sqlite_where=has_earned,
    )
    op.create_table(
        "payouts",
        sa.Column("id", _INTEGER, nullable=False),
        _reference("user_id", "users"),
        _reference("list_id", "lists"),
        _reference("member_id", "members"),
        sa.Column("points", _INTEGER, nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("paid_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("deleted_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_payouts"),
        sqlite_autoincrement=True,
    )
    for column in ("user_id", "list_id", "member_id"):
        op.create_index(f"ix_payouts_{column}", "payouts", [column])


def _reference(column: str, table: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", name=f"fk_payouts_{column}", ondelete="CASCADE")
    return sa.Column(column, _INTEGER, key, nullable=False)


def _rename_credited_id() -> None:
    """Renames the column, and its key in the record of changes, for Undo and the activity."""
    op.execute("ALTER TABLE todos RENAME COLUMN credited_id TO done_by_id")
    # A person's text cannot match, because its quotes are escaped.
    old = "'\"credited_id\":'"
    renamed = f"replace(CAST(fields AS TEXT), {old}, '\"done_by_id\":')"
    if op.get_bind().dialect.name == "postgresql":
        renamed = f"CAST({renamed} AS JSON)"
    has_it = "table_name = 'todos' AND CAST(fields AS TEXT) LIKE '%credited_id%'"
    op.execute(f"UPDATE edits SET fields = {renamed} WHERE {has_it}")
