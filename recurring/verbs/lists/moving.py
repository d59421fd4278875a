"""Moves tasks between lists, and so between owners (accounts and households)."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, owner_of
from recurring.accounts.user import Owner, User
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_calendar
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks import allowance, fields
from recurring.tasks.handovers import Handover
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.lists import owner_for


def move_task(user: User, task: Task, list_id: int | None, now: datetime) -> None:
    """Moves a task to a list, and reschedules it for that list's calendar.

    The caller must first have caught the task up on its past occurrences.
    """
    old_calendar = calendar_of(task)
    put_in_list(user, task, list_id, now)
    if calendar_of(task) != old_calendar and fields.workable(task):
        follow_calendar(NextRuns.of(task, now), task, old_calendar)


def put_in_list(user: User, task: Task, list_id: int | None, now: datetime) -> None:
    """Sets a task's list, and its owner to match. The caller then works out its next run."""
    owner = session.get_one(Owner, owner_for(user, list_id))
    if task.id and allowance.answers_for(owner) != allowance.answers_for(owner_of(task)):
        allowance.require_room(allowance.task_count(owner))
    task.put_in(list_id)
    if owner.id != task.user_id:
        hand_over_tasks([task], owner, now)


def hand_over_tasks(tasks: list[Task], owner: Owner, now: datetime) -> None:
    """Gives tasks to another owner.

    Their signing and ping secrets are cleared. Only the runs of future occurrences move with them:
    past runs stay with the old owner.
    """
    saved = [task for task in tasks if task in session]
    handovers = [
        {
            "task_id": task.id,
            "user_id": task.user_id,
            "at": now,
            "day": calendar_of(task).today(now),
        }
        for task in saved
    ]
    bulk.insert_new(Handover, handovers, Handover.id)
    for task in tasks:
        task.user_id = owner.id
        task.signing_secret = None
        task.ping_secret = None
    ids = [task.id for task in saved]
    if ids:
        ahead = (among(Run.task_id, ids), Run.due_at > now, Run.target.is_(None))
        session.execute(sa.update(Run).where(*ahead).values(user_id=owner.id))
