"""Notifies a member when another member assigns them a to-do."""

from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.listeners import listeners
from recurring.storage import bulk
from recurring.storage.db import session


def tell_assignees(giver: User, member_ids: Mapping[int, int], now: datetime) -> None:
    """Notifies each to-do's new assignee, unless they are the `giver` or have no account.

    `member_ids` maps each to-do's id to its assignee's member id.
    """
    if not member_ids:
        return
    others = (bulk.among(Member.id, member_ids.values()), Member.user_id != giver.id)
    found = session.execute(sa.select(Member.id, Member.user_id).where(*others))
    accounts = {member_id: user_id for member_id, user_id in found if user_id}
    by_account = listeners(set(accounts.values()), "assigned")
    rows = []
    for todo_id, member_id in member_ids.items():
        if member_id not in accounts:
            continue
        for user_id, channel_id, _ in by_account[accounts[member_id]]:
            row = new_delivery("assigned", user_id, channel_id, now, todo_id, said=giver.name)
            rows.append(row)
    post(rows)
