"""Notifies a member when another member assigns them a to-do, or a follower adds one for them."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.listeners import listeners
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.todo import Todo


def tell_assignees(giver: User, member_ids: Mapping[int, int], now: datetime) -> None:
    """Notifies each to-do's new assignee, unless they are the `giver` or have no account.

    `member_ids` maps each to-do's id to its assignee's member id.
    """
    if not member_ids:
        return
    theirs = aliased(Member)
    name_in_the_list = sa.select(theirs.name).where(
        theirs.list_id == Member.list_id, theirs.user_id == giver.id
    )
    _tell(member_ids, name_in_the_list.scalar_subquery(), now, Member.user_id != giver.id)


def tell_of_followers(todo_ids: Collection[int], task_ids: Collection[int], now: datetime) -> None:
    """Notifies the assignees of whichever of these new to-dos belong to these followers."""
    if not (todo_ids and task_ids):
        return
    theirs = (among(Todo.id, todo_ids), among(Todo.task_id, task_ids))
    found = session.execute(sa.select(Todo.id, Todo.assignee_id).where(*theirs))
    member_ids = {todo_id: member_id for todo_id, member_id in found if member_id}
    if member_ids:
        _tell(member_ids, sa.null(), now)


def _tell(
    member_ids: Mapping[int, int],
    givers_name: sa.ColumnElement[Any],
    now: datetime,
    *which: sa.ColumnElement[bool],
) -> None:
    """Queues a message for each assignee who has an account and meets the conditions."""
    query = sa.select(Member.id, Member.user_id, givers_name.label("giver")).where(
        among(Member.id, member_ids.values()), Member.user_id.is_not(None), *which
    )
    assignees = {each.id: each for each in session.execute(query)}
    by_account = listeners({each.user_id for each in assignees.values()}, "assigned")
    rows = []
    for todo_id, member_id in member_ids.items():
        assignee = assignees.get(member_id)
        if assignee is None:
            continue
        for user_id, channel_id, _ in by_account[assignee.user_id]:
            row = new_delivery("assigned", user_id, channel_id, now, todo_id, said=assignee.giver)
            rows.append(row)
    post(rows)
