"""The model of a task."""

from datetime import date, datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, defer, mapped_column
from sqlalchemy.orm.attributes import set_committed_value

from recurring.accounts.ownership import Owned
from recurring.accounts.reach import Reach
from recurring.schedule import Occurrence
from recurring.storage.db import session
from recurring.storage.expressions import if_short
from recurring.storage.model import FRESH_IDS, Base, Version, Wall, partial_index
from recurring.storage.phrases import Worded
from recurring.tasks.action import TODO, Action, recordable
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.turns import Turns, read_turns
from recurring.todos.checklist import texts_in
from recurring.todos.lists import TodoList
from recurring.wording import Phrase, code_of

# Spelled as in the partial index, which SQLite uses only on an exact match.
AWAKE: sa.ColumnElement[bool] = sa.literal_column("NOT dormant")
FAILING: sa.ColumnElement[bool] = sa.literal_column("health = 'failing'")
PUT_OFF: sa.ColumnElement[bool] = sa.literal_column("next_run_at < wake_at")


class Task(Owned):
    """A schedule and an action: making a to-do, sending a request, running a script, or waiting."""

    __tablename__ = "tasks"
    __table_args__ = (
        partial_index("ix_tasks_due", "wake_at", "id", where="wake_at IS NOT NULL AND NOT dormant"),
        # By these two, a request finds an owner's due tasks without reading the rest.
        sa.Index(None, "user_id", "wake_at"),
        partial_index("ix_tasks_put_off", "user_id", "next_run_at", where="next_run_at < wake_at"),
        partial_index("ix_tasks_list", "list_id", where="list_id IS NOT NULL"),
        partial_index("ix_tasks_leader", "after_task_id", where="after_task_id IS NOT NULL"),
        partial_index("ix_tasks_failing", "user_id", where="health = 'failing'"),
        partial_index(
            "uq_tasks_ping_secret", "ping_secret", where="ping_secret IS NOT NULL", unique=True
        ),
        FRESH_IDS,
    )
    recorded = TASK_FIELDS.recorded
    shareable = True

    version: Mapped[Version]
    title: Mapped[str]
    notes: Mapped[str] = mapped_column(default="")
    checklist: Mapped[str] = mapped_column(default="")
    needs_every_item: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    list_id: Mapped[int | None] = mapped_column(sa.ForeignKey(TodoList.id, ondelete="SET NULL"))
    schedule: Mapped[str]
    schedule_set_at: Mapped[datetime]
    # The schedule as cron lines, one per line. Empty if cron cannot express the schedule.
    cron: Mapped[str]
    # The task that it follows, copied from its schedule. It is no foreign key, since a follower
    # outlives its leader.
    after_task_id: Mapped[int | None]
    # A follower's occurrences, each with the completion that caused it (`occurrences/triggers.py`).
    triggers: Mapped[str | None]
    # The to-do that says that it was stopped for want of its leader.
    stop_notice_id: Mapped[int | None]
    # A pinned time zone. None follows the owner's zone.
    zone: Mapped[str | None]
    missed: Mapped[str] = mapped_column(default="auto")
    if_open: Mapped[str] = mapped_column(default="auto")
    days_early: Mapped[int] = mapped_column(default=0)
    # As "3 days" or "5 workdays".
    due_within: Mapped[str | None]
    flagged: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    tags: Mapped[str] = mapped_column(server_default="")
    # "Keep going while I'm away": a vacation drops none of its occurrences.
    essential: Mapped[bool] = mapped_column(default=False)
    remind_before: Mapped[str | None]
    nag_every: Mapped[int | None]
    escalate_after: Mapped[int | None]
    # What each of its to-dos is worth, in hundredths.
    points: Mapped[int | None]
    # Members' ids, with spaces between.
    turns: Mapped[str | None]
    turn_by: Mapped[str] = mapped_column(default="each", server_default="each")
    turn_progress: Mapped[str | None]
    # It is only for those in its turns, so its chores are dropped while they are away.
    personal: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    # The member who gets its to-dos when nobody else is here for them.
    cover_id: Mapped[int | None]
    # A to-do that arrives late sends no reminder that was due before this time.
    reminders_set_at: Mapped[datetime | None]
    # These two are copied from `action`, so that queries need not look inside JSON. `automation` is
    # true for monitors too. Only a monitor has a `grace`, in seconds.
    automation: Mapped[bool] = mapped_column(default=False)
    grace: Mapped[int | None]
    action: Mapped[Action] = mapped_column(sa.JSON, default=TODO)
    # How an automation writes `$date`: at first, as its owner did then. Null for other tasks.
    date_format: Mapped[str | None]
    signing_secret: Mapped[str | None]
    ping_secret: Mapped[str | None]
    ping_started_at: Mapped[datetime | None]
    # When a `/start` last began a monitor's grace again (`occurrences/grace.py`).
    grace_from: Mapped[datetime | None]
    # What "at least every" counts from, unless its schedule is newer: the last ping, or the last
    # time that it was resumed or restored.
    counts_from: Mapped[datetime | None]
    # How many minutes after their times a monitor's pings keep coming, and the time zone that would
    # explain that, if one would (`jobs/wrong_zone.py`).
    ping_offset: Mapped[int | None]
    ping_zone: Mapped[str | None]
    # "ok", "failing", or None before its first run.
    health: Mapped[str | None]
    # The latest problem, and the number of problems in a row.
    trouble: Mapped[str | None]
    troubles: Mapped[int] = mapped_column(default=0, server_default="0")
    stop_on_fail: Mapped[bool] = mapped_column(default=False)
    state: Mapped[str] = mapped_column(default="active")
    stopped_because: Mapped[Worded | None]
    # When it was paused or stopped.
    halted_at: Mapped[datetime | None]
    paused_until: Mapped[date | None]

    # When a tick must next look at the task. If None, ticks ignore it.
    wake_at: Mapped[datetime | None]
    # The pending occurrence: the first that is not yet handled, or the first after a pause.
    # A vacation may be going to drop it, so only the forecast says what comes next.
    next_run_at: Mapped[datetime | None]
    # Kept beside the instant, so that a change of zone only has to resolve it again.
    next_run_wall: Mapped[Wall | None]
    # The pending occurrence runs however late it is, whatever `missed` says.
    next_run_owed: Mapped[bool] = mapped_column(default=False)
    # What its next flexible to-do needs to know of the earlier ones, as JSON. Set by `NextRuns`.
    next_todo: Mapped[str | None]
    # A cache of the occurrence records that a tick needs. Written by `occurrences/cache.py`.
    handled: Mapped[str | None]
    # Overdue, and set aside until its inactive owner returns.
    dormant: Mapped[bool] = mapped_column(default=False)
    # How much it writes on its busiest day, for the account's daily limit (see `output.py`). These
    # are not updated while the task does not count towards it. None if release 0.1.0 saved it.
    daily_todos: Mapped[int | None]
    daily_bytes: Mapped[int | None]

    created_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]
    # When its deletion was last undone. The time that it spent deleted is caught up like an outage.
    restored_at: Mapped[datetime | None]

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        return cls.deleted_at.is_(None)

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        condition = reach.has_list(row.list_id)
        if reach.member_id is not None:
            member = " " + sa.cast(reach.member_id, sa.Text) + " "
            is_in_its_turns = (" " + row.turns + " ").contains(member)
            condition &= is_in_its_turns | (row.cover_id == reach.member_id)
        if reach.task_id is not None:
            condition &= row.id == reach.task_id
        return condition

    @classmethod
    def without_secrets(cls, changed: dict[str, list[Any]]) -> dict[str, list[Any]]:
        if "action" not in changed:
            return changed
        return changed | {"action": recordable(*changed["action"])}

    @property
    def cron_lines(self) -> list[str]:
        return self.cron.splitlines()

    @property
    def checklist_texts(self) -> list[str]:
        return texts_in(self.checklist)

    @property
    def pending(self) -> Occurrence | None:
        if self.next_run_at is None or self.next_run_wall is None:
            return None
        return Occurrence(self.next_run_at, self.next_run_wall)

    @property
    def kind(self) -> str:
        if self.grace:
            return "monitor"
        if self.automation:
            return "automation"
        return "task"

    @property
    def ping_path(self) -> str | None:
        return f"/ping/{self.ping_secret}" if self.grace else None

    @property
    def its_turns(self) -> Turns:
        return read_turns(self.turns or "", self.turn_by, self.turn_progress)

    @property
    def turn_ids(self) -> list[int]:
        return list(self.its_turns.order)

    @property
    def is_personal(self) -> bool:
        """Whether `personal` has any effect, which it has not while the task is anyone's."""
        return bool(self.personal and self.turns)

    @property
    def may_come_early(self) -> bool:
        return bool(self.days_early) or self.remind_before not in (None, "", "0")

    @property
    def is_halted(self) -> bool:
        return self.state in ("paused", "stopped")

    @property
    def awaits_first_ping(self) -> bool:
        return code_of(self.stopped_because) == "stop.no_ping_yet"

    def await_first_ping(self, now: datetime) -> None:
        """Pauses a monitor until its first ping, since its job may not have the ping URL yet."""
        self.halt("paused", now, Phrase("stop.no_ping_yet"))

    def put_in(self, list_id: int | None) -> None:
        """Sets the task's list and clears its turns and cover, who are in the old list."""
        self.list_id = list_id
        self.cover_id = None
        self.turns = None
        self.turn_progress = None

    def clear_next_run(self) -> None:
        self.next_run_at = None
        self.next_run_wall = None
        self.next_run_owed = False
        self.wake_at = None
        self.handled = None
        self.dormant = False

    def halt(self, state: str, now: datetime, because: Phrase | None = None) -> None:
        """Sets the state to "paused" or "stopped", keeping any earlier `halted_at`."""
        self.state = state
        self.stopped_because = because
        self.halted_at = self.halted_at or now
        self.paused_until = None
        self.clear_next_run()


IN_TROUBLE = FAILING | (Task.state == "stopped")
OF_KIND = {
    "todo": Task.automation.is_(False),
    "automation": Task.automation & Task.grace.is_(None),
    "monitor": Task.grace.is_not(None),
}


class OfTask(Base):
    """A row that has a `task_id`, and so belongs to that task's owner."""

    __abstract__ = True
    recorded = ("task_id",)

    @classmethod
    def owner_id(cls) -> sa.ScalarSelect[int]:
        return sa.select(Task.user_id).where(Task.id == cls.__table__.c.task_id).scalar_subquery()


def many_tasks(query: sa.Select[Task], *in_full: sa.ColumnElement[bool]) -> list[Task]:
    """Returns the query's tasks, with long notes and checklists loaded lazily.

    This bounds memory: 2,000 tasks can have 560 MB of text. Tasks that meet any `in_full` condition
    have their text loaded at once.
    """
    short = query.add_columns(*if_short(Task.notes, Task.checklist, or_if=in_full))
    found = session.execute(short.options(defer(Task.notes), defer(Task.checklist))).all()
    for task, notes, checklist in found:
        if notes is not None:
            set_committed_value(task, "notes", notes)
            set_committed_value(task, "checklist", checklist)
    return [row[0] for row in found]
