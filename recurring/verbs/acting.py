"""The steps that verbs share: locking, recording the change, and handling due tasks around it.

A verb validates its input, is given the acting user and the current time, and leaves the commit to
its caller.

This module uses three terms for a task that has work waiting:

- Due: `wake_at` has passed, so a tick would handle the task now.
- Behind: due, or `next_run_at` has passed. The two differ when a task sleeps past its next
  occurrence. For example, a daily chore does not wake until its owner's vacation ends, so during
  the vacation it is behind but not due.
- Overdue: already due just before the verb makes its change, so not due because of the change.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.judging import already_judged
from recurring.accounts.members import is_resting
from recurring.accounts.ownership import lock, owner_of
from recurring.accounts.user import Owner, User
from recurring.changes import recording
from recurring.engine.catch_up import handle_due, settle
from recurring.engine.followers.lost_leaders import Links
from recurring.engine.quotas.recounting import counting_todos, follow_change
from recurring.engine.taken_turns import TakenTurns
from recurring.engine.waiting_runs import end_overtaken
from recurring.jobs.health import keep_notices_current
from recurring.storage import written_owners
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.output import WRITING, Basis, Room, check_daily_limit
from recurring.tasks.run import Run
from recurring.tasks.task import Task, many_tasks


def begin(actor: User, now: datetime, owner: Owner | None = None) -> None:
    """Locks the account and its shared lists, and starts recording the change for Undo.

    The account is the `actor`'s own, unless an admin is acting on that of another `owner`.
    """
    lock(owner or actor)
    recording.begin(actor, now)


@contextmanager
def changing(
    now: datetime, *which: sa.ColumnElement[bool], catch_up: bool = True, check_limit: bool = True
) -> Iterator[list[Task]]:
    """Locks and yields the tasks that match `which`, for a verb to change inside the block.

    Before the block, if `catch_up` is set, tasks that are behind are caught up under their old
    settings. Otherwise the change could lose past occurrences, or apply to them retroactively. This
    work is not recorded, because the tick would have done it anyway.

    After the block, any to-dos that the change itself has made due are added. They are recorded as
    part of the change, so Undo removes them too.

    `check_limit` enforces the limit on how much an account's tasks may write in a day. A change
    that cannot increase their output may turn it off.

    Raises Forbidden unless the actor has `write` for the tasks, or the caller is `already_judged`.
    """
    query = locked(sa.select(Task).where(*which).order_by(Task.id))
    # The limit check needs the notes and checklists of the tasks that write to-dos, so load those
    # now. The limit itself keeps that text small.
    with_text = [WRITING] if check_limit else []
    tasks = many_tasks(query, *with_text)
    if catch_up:
        behind = [task.id for task in tasks if _is_behind(task, now)]
        if behind:
            with recording.suspended(), already_judged():
                if any(task.automation for task in tasks):
                    end_overtaken(now, among(Run.task_id, behind))
                settle(behind, now)
            tasks = many_tasks(query, *with_text)
    overdue = {task.id for task in tasks if _is_due(task, now)}
    before = {}
    if check_limit:
        before = {task: Basis.of(task) for task in tasks}
    # Raise the revision of each task's owner even if none of their rows is written. A to-do that
    # was moved to another owner still affects its task's forecast.
    written_owners.note(task.user_id for task in tasks)
    taken_turns = TakenTurns(tasks)
    links = Links(tasks)
    were_counting = counting_todos(tasks)
    yield tasks
    with already_judged():
        followers = links.check(now)
        check_daily_limit(before)
        follow_change(tasks, now, were_counting)
        # Leave out the overdue tasks, which exist only when `catch_up` is off. The change did not
        # cause their backlog, and handling it here would record it as part of the change, so Undo
        # would erase those to-dos. The next tick or read handles them instead.
        add_what_is_due([task for task in tasks if task.id not in overdue], now)
        if followers:
            with recording.suspended():
                add_what_is_due([task for task in followers if task.id not in overdue], now)
        taken_turns.follow(now)
        keep_notices_current(tasks, now)


def save_new_task(task: Task, room: Room) -> None:
    """Saves a new task. Raises if its account would exceed its task or daily output limit."""
    room.take(task)
    session.add(task)
    session.flush()


def add_what_is_due(tasks: Sequence[Task], now: datetime) -> None:
    """Adds the to-dos that are due from these tasks now, without waiting for the next tick."""
    due = [task for task in tasks if _is_due(task, now) and not task.automation]
    # Skip inactive accounts, even when an admin or the CLI made the change.
    awake = {owner.id for owner in set(map(owner_of, due)) if not is_resting(owner, now)}
    ids = [task.id for task in due if task.user_id in awake]
    if ids:
        handle_due(ids, now)
        # The tasks were updated in bulk. Reload them in one query, rather than one query each.
        many_tasks(sa.select(Task).where(among(Task.id, ids)))


def _is_due(task: Task, now: datetime) -> bool:
    """Says whether a tick would handle the task now."""
    return task.wake_at is not None and task.wake_at <= now


def _is_behind(task: Task, now: datetime) -> bool:
    """Says whether the task is due, or is sleeping past an occurrence (as in a vacation)."""
    return _is_due(task, now) or (task.next_run_at is not None and task.next_run_at <= now)
