"""The record of changes, versions, taken occurrences, and defaults that lose nothing."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_AT_ONCE = 200


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        # The old snapshots for Undo hold header values that their owners have cleared.
        op.execute("PRAGMA secure_delete = ON")
    op.drop_table("undos")
    _add_tables()
    # Columns are added and dropped in place: rebuilding a table in SQLite would lose its sequence.
    for table in ("tasks", "todos"):
        op.add_column(table, sa.Column("version", INTEGER, server_default="1", nullable=False))
    op.add_column("tasks", sa.Column("handled", sa.Text()))
    op.add_column("users", sa.Column("left_at", sa.DateTime()))
    for name in ("wall", "seen", "seen_through"):
        op.add_column("runs", sa.Column(name, sa.DateTime()))
    op.add_column(
        "runs", sa.Column("ahead", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.execute("UPDATE runs SET ahead = TRUE WHERE created_at < scheduled_for")
    op.add_column("runs", sa.Column("whole_day", sa.Boolean()))
    _give_runs_their_local_times()
    op.drop_column("tasks", "last_run_wall")
    op.add_column("lists", sa.Column("colour", sa.Text()))
    op.execute("UPDATE todos SET edited = TRUE WHERE due_date <> date(filled_for)")

    op.execute("UPDATE tasks SET missed = 'auto' WHERE missed = 'latest' AND NOT automation")
    # The next tick works out when these must really wake: those that a vacation was holding, those
    # that are paused until a day, and those that may have one to replace.
    op.execute(
        """UPDATE tasks SET wake_at = created_at WHERE deleted_at IS NULL AND (
            paused_until IS NOT NULL
            OR wake_at > next_run_at
            OR (state = 'active' AND if_open = 'replace' AND days_early > 0 AND wake_at IS NOT NULL)
        )"""
    )


def _add_tables() -> None:
    def owner(table: str, nullable: bool = False) -> sa.Column[int]:
        key = sa.ForeignKey("users.id", name=f"fk_{table}_user_id", ondelete="CASCADE")
        return sa.Column("user_id", INTEGER, key, nullable=nullable)

    op.create_table(
        "changes",
        sa.Column("id", INTEGER, nullable=False),
        owner("changes"),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("said", sa.Text()),
        sa.Column("undoes", INTEGER),
        sa.PrimaryKeyConstraint("id", name="pk_changes"),
        sa.UniqueConstraint("undoes", name="uq_changes_undoes"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_changes_user_id_at", "changes", ["user_id", "at"])
    of_change = sa.ForeignKey("changes.id", name="fk_edits_change_id", ondelete="SET NULL")
    op.create_table(
        "edits",
        sa.Column("id", INTEGER, nullable=False),
        owner("edits"),
        sa.Column("change_id", INTEGER, of_change),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("by_name", sa.Text(), nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("row_id", INTEGER, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_edits"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_edits_table_name_row_id", "edits", ["table_name", "row_id"])
    op.create_index("ix_edits_change_id", "edits", ["change_id"])
    op.create_index("ix_edits_user_id", "edits", ["user_id"])
    op.create_table(
        "answers",
        sa.Column("key", sa.Text(), nullable=False),
        owner("answers", nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("sealed", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_answers"),
    )
    op.create_index("ix_answers_user_id", "answers", ["user_id"])
    op.create_index("ix_answers_created_at", "answers", ["created_at"])
    of_task = sa.ForeignKey("tasks.id", name="fk_held_days_task_id", ondelete="CASCADE")
    op.create_table(
        "held_days",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("task_id", INTEGER, of_task, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_held_days"),
        sa.UniqueConstraint("task_id", "day", name="uq_held_days_task_id_day"),
    )


def _table(name: str, plain: str, times: str = "") -> sa.TableClause:
    timed = (sa.column(each, sa.DateTime()) for each in times.split())
    return sa.table(name, *map(sa.column, plain.split()), *timed)


def _give_runs_their_local_times() -> None:
    """A run's to-do knows the time that its owner saw. Otherwise today's zone has to serve."""
    users = _table("users", "id zone").c
    todos = _table("todos", "task_id", "scheduled_for filled_for")
    tasks = _table("tasks", "id user_id schedule zone handled", "next_run_at")
    runs = _table(
        "runs", "id task_id reason", "scheduled_for due_at through wall seen seen_through"
    )
    held_days = sa.table("held_days", sa.column("task_id"), sa.column("day", sa.Date()))
    made = (todos.c.task_id == runs.c.task_id) & (todos.c.scheduled_for == runs.c.scheduled_for)
    connection, after = op.get_bind(), 0
    owned = sa.select(tasks, users.zone.label("owners_zone")).where(users.id == tasks.c.user_id)
    owned = owned.where(tasks.c.id > sa.bindparam("after")).order_by(tasks.c.id).limit(_AT_ONCE)
    while some := {task.id: task for task in connection.execute(owned, {"after": after})}:
        after, times, held, handled = max(some), [], set(), defaultdict(list)
        logged = sa.select(runs, todos.c.filled_for).select_from(runs.outerjoin(todos, made))
        for run in connection.execute(logged.where(runs.c.task_id.in_(some))).all():
            task = some[run.task_id]
            named = re.search(r" in (\S+) time$", task.schedule)
            pinned = named[1] if named else task.zone
            wall = _local(run.due_at, pinned) if pinned else run.filled_for
            wall = wall or _local(run.due_at, task.owners_zone)
            # With no time in it, the schedule names whole days, which are seen as they are.
            is_timed = re.search(r"\d:\d|\*|minute|hour|^[\d,/-]+ |T\d{6}", task.schedule)
            seen_in = pinned if pinned and not is_timed else task.owners_zone
            seen = (is_timed and run.filled_for) or (
                _local(run.due_at, seen_in) if pinned else wall
            )
            through = run.through and _local(run.through, seen_in)
            times.append(
                {
                    "run": run.id,
                    "wall": wall,
                    "seen": None if seen == wall else seen,
                    "seen_through": through,
                }
            )
            if run.reason == "still_open":
                held |= {(task.id, each.date()) for each in (seen, through or seen)}
            if run.scheduled_for and task.next_run_at and run.scheduled_for > task.next_run_at:
                at = run.scheduled_for.replace(tzinfo=UTC)
                handled[task.id].append(f"{at.isoformat()}/{wall.isoformat()}")
        if times:
            connection.execute(sa.update(runs).where(runs.c.id == sa.bindparam("run")), times)
        if held:
            days = [{"task_id": task_id, "day": day} for task_id, day in sorted(held)]
            connection.execute(sa.insert(held_days), days)
        for id, pairs in handled.items():
            connection.execute(
                sa.update(tasks).where(tasks.c.id == id).values(handled=" ".join(pairs))
            )


def _local(utc: datetime, zone: str) -> datetime:
    try:
        local = utc.replace(tzinfo=UTC).astimezone(ZoneInfo(zone))
    except (ZoneInfoNotFoundError, ValueError):
        local = utc
    return local.replace(tzinfo=None, second=0, microsecond=0, fold=0)
