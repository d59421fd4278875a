"""The model of a to-do."""

from datetime import UTC, date, datetime, time
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.members import Member
from recurring.accounts.ownership import Owned
from recurring.accounts.reach import Reach
from recurring.storage.expressions import unindexed
from recurring.storage.model import FRESH_IDS, Version, Wall, partial_index
from recurring.storage.phrases import Worded
from recurring.todos.checklist import Item, count_unticked, items_in
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.lists import TodoList

STATES = ("open", "done", "skipped", "missed")
LONG_AGO = datetime(1, 1, 2, tzinfo=UTC)
_GONE_AT = "coalesce(closed_at, deleted_at)"
_IS_A_GONE_REPEAT = f"task_id IS NOT NULL AND {_GONE_AT} IS NOT NULL"
_IS_CLOSED = "state <> 'open' AND deleted_at IS NULL"
_IS_DONE_BY_HAND = "state = 'done' AND task_id IS NULL AND deleted_at IS NULL"
_HAS_EARNED = "state = 'done' AND points > 0"
_NOT_INDEXED = "search_text_id IS NULL AND state <> 'open' AND deleted_at IS NULL"

# The `passed_from_id` of a to-do that was anyone's.
ANYONE = 0


class Todo(Owned):
    """One item on a list. Only `store.py` writes it."""

    __tablename__ = "todos"
    __table_args__ = (
        # Each occurrence makes at most one to-do. Deleted to-dos keep their rows, so they still
        # block a duplicate.
        sa.UniqueConstraint("task_id", "scheduled_for"),
        # A to-do that is deleted keeps its state, so "open" alone would gather those for ever.
        sa.Index("ix_todos_owner", "user_id", "state", "deleted_at", "closed_at"),
        partial_index("ix_todos_open", "task_id", where="state = 'open' AND deleted_at IS NULL"),
        partial_index("ix_todos_gone", "task_id", sa.text(_GONE_AT), where=_IS_A_GONE_REPEAT),
        partial_index("ix_todos_closed", "user_id", "state", "id", where=_IS_CLOSED),
        partial_index("ix_todos_by_hand", "list_id", "closed_at", where=_IS_DONE_BY_HAND),
        partial_index("uq_todos_notice", "task_id", where="notice", unique=True),
        partial_index("ix_todos_key", "occurrence_key", where="occurrence_key IS NOT NULL"),
        partial_index("ix_todos_after", "after_todo_id", where="after_todo_id IS NOT NULL"),
        partial_index("ix_todos_list", "list_id", where="list_id IS NOT NULL"),
        partial_index("ix_todos_text", "search_text_id", "id", where="search_text_id IS NOT NULL"),
        partial_index("ix_todos_not_indexed", "user_id", "id", where=_NOT_INDEXED),
        # It has every column that a balance needs, so that adding one up reads no to-do.
        partial_index(
            "ix_todos_earned",
            *("done_by_id", "list_id", "closed_at", "points", "state"),
            where=_HAS_EARNED,
        ),
        FRESH_IDS,
    )
    recorded = TODO_FIELDS.recorded
    shareable = True
    recorded_together = frozenset(("due_date", "due_time"))
    remarked_on = frozenset(("state", "checklist"))

    version: Mapped[Version]
    # A notice's title and notes are phrases until a person rewrites them.
    title: Mapped[Worded]
    notes: Mapped[Worded] = mapped_column(server_default="")
    checklist: Mapped[str] = mapped_column(server_default="")
    needs_every_item: Mapped[bool] = mapped_column(server_default=sa.false())
    flagged: Mapped[bool] = mapped_column(server_default=sa.false())
    tags: Mapped[str] = mapped_column(server_default="")
    list_id: Mapped[int | None] = mapped_column(sa.ForeignKey(TodoList.id, ondelete="SET NULL"))
    # Its place in the manual order. None until it is moved, and its id is used instead.
    position: Mapped[float | None]
    state: Mapped[str] = mapped_column(server_default="open")
    # Local, with no zone: a to-do due on Monday stays on Monday when its owner travels.
    due_date: Mapped[date | None]
    due_time: Mapped[time | None]
    # The day it joins Today, if not its due date: later when snoozed, earlier when it comes early.
    shows_on: Mapped[date | None]
    # When a snooze ends. The to-do reminds at that time, and not before.
    snoozed_until: Mapped[datetime | None]
    # It can be done on any day up to its due date, and is not overdue after that.
    flexible: Mapped[bool] = mapped_column(server_default=sa.false())
    # For a flexible chore, when its task was last done, and the day that its window counts from.
    last_done_on: Mapped[date | None]
    counted_from: Mapped[date | None]
    # For a quota's open to-do, its `QuotaProgress`, and the day from which it stands with today's
    # to-dos. `engine/quotas/recounting.py` works both out afresh after every change.
    progress: Mapped[str | None]
    pressing_on: Mapped[date | None]
    remind_before: Mapped[str | None]
    nag_every: Mapped[int | None]
    escalate_after: Mapped[int | None]
    # What whoever does it earns, in hundredths.
    points: Mapped[int | None]
    # The id of a member of its list. None means that anyone may do it.
    assignee_id: Mapped[int | None]
    # Whose it was before it passed to its task's cover, or 0 if it was anyone's.
    passed_from_id: Mapped[int | None]
    task_id: Mapped[int | None] = mapped_column(sa.ForeignKey("tasks.id", ondelete="SET NULL"))
    scheduled_for: Mapped[datetime | None]
    # The local time of its occurrence, which fills its placeholders unless it has a `text_for`.
    filled_for: Mapped[Wall | None]
    # For a follower's to-do, the local time of its leader's occurrence, and the leader's to-do.
    text_for: Mapped[Wall | None]
    after_todo_id: Mapped[int | None]
    # Its occurrence's key, which also identified it while it was only forecast. Never changes.
    occurrence_key: Mapped[str | None]
    # For a notice, open or closed, its subject: "task", "leader", "channel" or "backup".
    notice_about: Mapped[str | None]
    # True while this is the open notice for its subject.
    notice: Mapped[bool] = mapped_column(server_default=sa.false())
    # A person has written on it or moved it, so no fold may hide it.
    edited: Mapped[bool] = mapped_column(server_default=sa.false())
    created_at: Mapped[datetime]
    # When a person last changed anything about it.
    touched_at: Mapped[datetime | None]
    closed_at: Mapped[datetime | None]
    # When word that it was closed reached the server: `closed_at` itself, unless well after it.
    # None if it was backdated, since its time of day is then made up.
    arrived_at: Mapped[datetime | None]
    # The name of the person or the link that pressed the button.
    closed_by: Mapped[str | None]
    # The same as a key, from `access.presser_for`. With `tick`, only that one can take it back.
    presser: Mapped[str | None]
    # The member whom it counts for, and who earns its points.
    done_by_id: Mapped[int | None]
    deleted_at: Mapped[datetime | None]
    # Its key in the file that it was imported from, so that a second import skips it.
    import_key: Mapped[str | None]
    # Its text in the search index. The upkeep sets it once it is closed, and `store` clears it.
    search_text_id: Mapped[int | None]

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        return cls.deleted_at.is_(None)

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        condition = reach.has_list(row.list_id)
        if reach.member_id is not None:
            condition &= row.assignee_id == reach.member_id
        if reach.task_id is not None:
            condition &= unindexed(row.task_id) == reach.task_id
        return condition

    @classmethod
    def is_open(cls) -> sa.ColumnElement[bool]:
        # A literal, so that the planner can see that the partial index applies.
        return (cls.state == sa.literal_column("'open'")) & cls.not_deleted()

    @classmethod
    def remarks(cls, before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, list[Any]]:
        """Returns, for the record, how many items were unticked when the to-do became done."""
        if after.get("state") != "done":
            return {}
        # `before` has no state if the state did not change.
        if before and before.get("state", "done") == "done":
            return {}
        unticked = count_unticked(after["checklist"])
        if not unticked:
            return {}
        return {"unticked": [None, unticked]}

    @property
    def due(self) -> str | None:
        return due_text(self.due_date, self.due_time)

    @property
    def items(self) -> list[Item]:
        return items_in(self.checklist)

    @property
    def is_gone(self) -> bool:
        """Closed or deleted."""
        return self.state != "open" or self.deleted_at is not None

    @property
    def has_lapsed(self) -> bool:
        """Missed because the next one fell due, and not because a person said so."""
        return self.state == "missed" and self.closed_by is None

    @property
    def has_earned(self) -> bool:
        """Its points are in a member's balance, which they would leave if it left their list."""
        return self.state == "done" and bool(self.points and self.done_by_id and self.list_id)

    @property
    def place(self) -> float:
        return self.id if self.position is None else self.position


def key_of(id: int, occurrence_key: str | None) -> str:
    """Returns the key that identifies a to-do to other apps. Its UID is this plus a site suffix."""
    return occurrence_key or f"todo-{id}"


def is_showing(todo: Any, today: date) -> bool:
    """Returns whether a to-do's day has come and it is not snoozed. Takes a `Todo` or a row."""
    return bool((todo.shows_on or todo.due_date or today) <= today)


def due_text(day: date | None, hour: time | None) -> str | None:
    """Returns a due date in ISO 8601, with its time if it has one."""
    if day is None:
        return None
    if hour is None:
        return day.isoformat()
    return f"{day.isoformat()}T{hour.isoformat('minutes')}"


# By the index of lists, a search for a list's open or latest to-dos would read its whole past.
LIST_ID = unindexed(Todo.list_id)
# Closed, but not in the search index. It is spelt so that the planner sees its partial index apply.
NOT_INDEXED = sa.and_(
    Todo.search_text_id.is_(None), Todo.state != sa.literal_column("'open'"), Todo.not_deleted()
)
# Done, and worth something. It too is spelt for its partial index.
HAS_EARNED = (Todo.state == sa.literal_column("'done'")) & (Todo.points > sa.literal_column("0"))
# The name of the member whom it counts for, if it is still in their list.
DONE_BY = (
    sa.select(Member.name)
    .where(Member.id == Todo.done_by_id, unindexed(Member.list_id) == Todo.list_id)
    .correlate_except(Member)
    .scalar_subquery()
)
PLACE = sa.func.coalesce(Todo.position, Todo.id)
SHOWS_ON = sa.func.coalesce(Todo.shows_on, Todo.due_date)
# When it was closed or deleted. An index has each task's to-dos in this order.
GONE_AT = sa.func.coalesce(Todo.closed_at, Todo.deleted_at)
TODAY = sa.bindparam("today", type_=sa.Date)


def is_in_list(list_id: int | sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """Returns the condition for a list's to-dos, for a query of only its open or latest ones."""
    return unindexed(Todo.list_id) == list_id


def on_today(today: sa.ColumnElement[date]) -> sa.ColumnElement[bool]:
    """Returns the SQL condition that a to-do is on Today.

    A to-do with no date is on Today if it is in no list or is flagged.
    """
    return (today >= SHOWS_ON) | (SHOWS_ON.is_(None) & (Todo.list_id.is_(None) | Todo.flagged))


def is_on_today(todo: Any, today: date) -> bool:
    """Says what `on_today` says, of a `Todo` or a row that has been read."""
    if todo.shows_on or todo.due_date:
        return is_showing(todo, today)
    return todo.list_id is None or bool(todo.flagged)
