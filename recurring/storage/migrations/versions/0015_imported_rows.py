"""What each imported row said, so that a later import can tell what has changed in it."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _goes_with(name: str, table: str, nullable: bool) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", name=f"fk_imported_rows_{name}", ondelete="CASCADE")
    return sa.Column(name, INTEGER, key, nullable=nullable)


def upgrade() -> None:
    op.create_table(
        "imported_rows",
        sa.Column("id", INTEGER, nullable=False),
        _goes_with("user_id", "users", nullable=False),
        _goes_with("task_id", "tasks", nullable=True),
        _goes_with("todo_id", "todos", nullable=True),
        sa.Column("key", sa.Text()),
        sa.Column("digests", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_imported_rows"),
        sqlite_autoincrement=True,
    )
    for name in ("user_id", "task_id", "todo_id"):
        op.create_index(f"ix_imported_rows_{name}", "imported_rows", [name])
