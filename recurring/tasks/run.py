"""The log of runs: its model, its reasons in words, and its queries."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, calendar_of, is_shared, visible_to
from recurring.accounts.reach import Reach
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.i18n import N_, _
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.model import FRESH_IDS, Wall, partial_index
from recurring.storage.phrases import Worded
from recurring.tasks.attempts import Attempt, read_attempts
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.wording import Phrase, code_of

STATUSES = ("queued", "running", "succeeded", "failed", "skipped")
PING = Phrase("target.ping")
REASONS = {
    "outage": N_("Recurring was offline at the time."),
    "absence": N_("You had not opened Recurring for over 7 days."),
    "vacation": N_("You were on vacation."),
    "away": N_("The person it is for was away."),
    "travel": N_("Its time was passed over when your time zone changed."),
    "came_already": N_("It had come on an earlier day, before new holidays moved it to this one."),
    "late": N_("A later one was already due by then."),
    "still_open": N_("The one before it was still open."),
    "by_owner": N_("You skipped it."),
    "short": N_("The goal was not met. Nothing is carried over."),
    "merged": N_("Another run stands for this one too."),
    "queue_full": N_("Twenty late runs of this account were already waiting."),
    "too_many_waiting": N_("What it comes after had already set it off too many times."),
    "paused": N_("It was paused while this run waited."),
    "stopped": N_("It was stopped while this run waited."),
    "deleted": N_("The schedule had been deleted by then."),
    "changed": N_("It stopped being an automation while this run waited."),
    "dropped": N_("An admin took it out of the queue."),
    "unworkable": N_("Its schedule could not be worked out."),
    "timeout": N_("It reached its time limit, and was ended."),
    "interrupted": N_("Its worker stopped before it ended. It is not tried again."),
    "cancelled": N_("It was canceled, or its automation was deleted."),
    "silent": N_("No ping came in time."),
    "log": N_("The job added this to its log. It is neither a success nor a failure."),
    "private_address": N_("The URL leads to a private address."),
    "not_allowed": N_("Only admins can run scripts, and only enabled accounts can run anything."),
    "error": N_("It did not succeed."),
}
_WHEN_SHARED = REASONS | {
    "absence": N_("No member had opened Recurring for over 7 days."),
    # Translators: Why a chore of a shop or a household was skipped on some days.
    "vacation": N_("The place was closed, or everyone was away."),
    "travel": N_("Its time was passed over when the list’s time zone changed."),
    "by_owner": N_("A member skipped it."),
}


class Run(Owned):
    """What became of an occurrence, or of a stretch of them that did not run."""

    __tablename__ = "runs"
    __table_args__ = (
        sa.UniqueConstraint("task_id", "scheduled_for"),
        sa.Index(None, "status", "due_at"),
        sa.Index(None, "user_id", "status", "due_at"),
        # A task has one run going and one waiting, at most, on any number of machines.
        partial_index("uq_runs_running", "task_id", where="status = 'running'", unique=True),
        partial_index("uq_runs_queued", "task_id", where="status = 'queued'", unique=True),
        # The unique key has a task's other runs in order.
        partial_index("ix_runs_unscheduled", "task_id", "id", where="scheduled_for IS NULL"),
        # The queue in order. Without it, taking a run would sort all that are due in its minute.
        partial_index("ix_runs_queue", "status", "due_at", "task_id", where="status = 'queued'"),
        partial_index("ix_runs_retrying", "task_id", where="retry_at IS NOT NULL"),
        FRESH_IDS,
    )
    shareable = True
    recorded = ("task_id", "status", "reason", "due_at", "wall", "seen", "whole_day", "owes_turn")

    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"))
    # None when the owner asked for it by hand.
    scheduled_for: Mapped[datetime | None]
    # When it was scheduled for, or else asked for.
    due_at: Mapped[datetime]
    # The last occurrence of a skipped stretch.
    through: Mapped[datetime | None]
    # The local time that the schedule named.
    wall: Mapped[Wall | None]
    # `wall` and `through` in the owner's local time back then, so later travel does not shift them.
    # `seen` is None when it equals `wall`.
    seen: Mapped[Wall | None]
    seen_through: Mapped[Wall | None]
    # For a follower's run, the local time of its leader's occurrence, which fills placeholders.
    text_for: Mapped[Wall | None]
    # It was logged before its time: taken, skipped, or added early.
    ahead: Mapped[bool] = mapped_column(server_default=sa.false())
    # For an `ahead` run, whether the occurrence was all-day. Stored because the schedule may change
    # later. If None, the current schedule decides.
    whole_day: Mapped[bool | None]
    # The occurrence was taken early with an assignee. It uses up a turn when the tick passes it.
    owes_turn: Mapped[bool] = mapped_column(server_default=sa.false())
    status: Mapped[str]
    # A key of `REASONS`. Setting it on a running run asks the worker to end that run.
    reason: Mapped[str | None]
    created_at: Mapped[datetime]
    started_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    deadline_at: Mapped[datetime | None]
    # The last heartbeat from its worker.
    alive_at: Mapped[datetime | None]
    # These three hold nothing secret, so admins see them. Only the owner sees the output.
    target: Mapped[Worded | None]
    worker: Mapped[str | None]
    result: Mapped[Worded | None]
    output: Mapped[str | None]
    # When its next attempt may start. It is set only while the run is queued to retry, and the
    # columns that say how an attempt went are then empty.
    retry_at: Mapped[datetime | None]
    # The attempts before the one that those columns tell of (`tasks/attempts.py`).
    attempts: Mapped[str | None]

    @property
    def earlier_attempts(self) -> list[Attempt]:
        return read_attempts(self.attempts)

    @property
    def has_ended(self) -> bool:
        return self.status not in ("queued", "running")

    @property
    def duration(self) -> timedelta | None:
        if self.started_at and self.ended_at:
            return max(self.ended_at - self.started_at, timedelta())
        return None

    @property
    def is_ping(self) -> bool:
        return code_of(self.target) == PING.code

    @property
    def local(self) -> datetime | None:
        return self.seen or self.wall

    @property
    def why(self) -> str | None:
        """Its reason, in words."""
        return reason_in_words(self.reason, self) if self.reason else None

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        return reach.has_owner(row.user_id) & reach.has_row("tasks", row.task_id)


# Literals, so that the planner can see that the partial indexes apply.
QUEUED = Run.status == sa.literal_column("'queued'")
RUNNING = Run.status == sa.literal_column("'running'")
# A note is what a monitored job sent to `/log`. It is in the log, but is no run of the job.
IS_NO_NOTE = Run.reason.is_distinct_from("log")
RETRYING = Run.retry_at.is_not(None)


def reason_in_words(reason: str, about: Owned) -> str:
    """Returns a reason as it is told to the owner of a run or a task."""
    if is_shared(about):
        return _(_WHEN_SHARED[reason])
    return _(REASONS[reason])


def runs_of(task: Task) -> sa.Select[Run]:
    """Selects the task's runs, latest first."""
    return sa.select(Run).where(Run.task_id == task.id).order_by(Run.due_at.desc(), Run.id.desc())


def log_of(user: User, task: Task) -> sa.Select[Run]:
    """Selects the task's runs that the user may see. A run keeps the owner it had at the time."""
    # Refresh loaded objects, since a worker can change a run between two queries of one page.
    # Otherwise a run first loaded as queued could be returned as the running one with no
    # `started_at`.
    theirs = runs_of(task).where(visible_to(Run, user.id))
    return theirs.execution_options(populate_existing=True)


def run_by_hand(task: Task, now: datetime, status: str, reason: str | None = None) -> Run:
    """Logs a run that was not scheduled, and so has no occurrence."""
    run = Run(task_id=task.id, user_id=task.user_id, due_at=now, created_at=now)
    run.status = status
    run.reason = reason
    run.seen = calendar_of(task).local(now)
    run.started_at = now if status == "succeeded" else None
    run.ended_at = run.started_at
    session.add(run)
    return run


def run_of(todo: Todo) -> Run | None:
    """Returns the record of a to-do's occurrence, if it has one."""
    if not todo.task_id or not todo.scheduled_for:
        return None
    made_it = (Run.task_id == todo.task_id, Run.scheduled_for == todo.scheduled_for)
    return session.scalar(sa.select(Run).where(*made_it))


def drop_queued(reason: str, *which: sa.ColumnElement[bool]) -> list[tuple[int, datetime]]:
    """Marks these queued runs as skipped, and returns the task id and the time of each.

    A run that a worker has just taken is left to that worker, and one that waits to retry to
    `engine/waiting_runs.py`.
    """
    untried = (QUEUED, ~RETRYING, *which)
    recording.watch(Run, session.scalars(locked(sa.select(Run.id).where(*untried))).all())
    dropping = sa.update(Run).where(*untried).values(status="skipped", reason=reason)
    dropped = session.connection().execute(dropping.returning(Run.task_id, Run.due_at))
    return [(task_id, due_at) for task_id, due_at in dropped]
