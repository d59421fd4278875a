"""What every verb does before and after its own work.

A verb validates, takes the actor and the time, and leaves the commit to its caller.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import is_resting
from recurring.accounts.ownership import lock, owner_of
from recurring.accounts.user import Owner, User
from recurring.changes import recording
from recurring.engine.catch_up import handle_due, settle
from recurring.jobs.health import keep_notices_current
from recurring.storage import bulk, written_owners
from recurring.storage.db import locked, session
from recurring.tasks.allowance import require_room, task_count
from recurring.tasks.output import WRITING, Basis, check_daily_limit, require_room_for, weigh
from recurring.tasks.task import Task, many_tasks


def begin(actor: User, now: datetime, owner: Owner | None = None) -> None:
    """Takes the locks of the account and its shared lists, and opens the record."""
    lock(owner or actor)
    recording.begin(actor, now)


@contextmanager
def changing(
    now: datetime, *which: sa.ColumnElement[bool], catch_up: bool = True, check_limit: bool = True
) -> Iterator[list[Task]]:
    """Locks and yields the tasks that a change bears on.

    With `catch_up`, what they had due is handled first, so that the change neither loses it nor
    reaches back to it. What the change itself makes due arrives as part of it, so that Undo takes
    that back too. A change that adds no output need not `check_limit` on a day's output.
    """
    query = locked(sa.select(Task).where(*which).order_by(Task.id))
    # Checking the limit needs the text of the tasks that write. The limit keeps that text small.
    with_text = [WRITING] if check_limit else []
    tasks = many_tasks(query, *with_text)
    if catch_up:
        behind = [task.id for task in tasks if _is_behind(task, now)]
        if behind:
            with recording.suspended():
                settle(behind, now)
            tasks = many_tasks(query, *with_text)
    overdue = {task.id for task in tasks if _is_due(task, now)}
    before = {}
    if check_limit:
        before = {task: Basis.of(task) for task in tasks}
    # A to-do that was moved to another owner still bears on its task's forecast.
    written_owners.note(task.user_id for task in tasks)
    yield tasks
    check_daily_limit(before)
    add_what_is_due([task for task in tasks if task.id not in overdue], now)
    keep_notices_current(tasks, now)


def admit(task: Task) -> None:
    """Saves a new task, if its account has room for it and for what it would write."""
    owner = owner_of(task)
    require_room(task_count(owner))
    require_room_for(weigh([task], owner.date_format), owner)
    session.add(task)
    session.flush()


def add_what_is_due(tasks: Sequence[Task], now: datetime) -> None:
    """Makes the to-dos that these tasks have due, without waiting for the next tick."""
    due = [task for task in tasks if _is_due(task, now) and not task.automation]
    # A command, or an admin, wakes no inactive account.
    awake = {owner.id for owner in set(map(owner_of, due)) if not is_resting(owner, now)}
    ids = [task.id for task in due if task.user_id in awake]
    if ids:
        handle_due(ids, now)
        # They were written in bulk, and each would otherwise be read again by itself.
        many_tasks(sa.select(Task).where(bulk.among(Task.id, ids)))


def _is_due(task: Task, now: datetime) -> bool:
    return task.wake_at is not None and task.wake_at <= now


def _is_behind(task: Task, now: datetime) -> bool:
    return _is_due(task, now) or (task.next_run_at is not None and task.next_run_at <= now)
