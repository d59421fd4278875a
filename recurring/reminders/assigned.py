"""Telling someone that another member has given them a to-do."""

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
    """`member_ids` is by to-do."""
    if not member_ids:
        return
    others = (bulk.among(Member.id, member_ids.values()), Member.user_id != giver.id)
    found = session.execute(sa.select(Member.id, Member.user_id).where(*others))
    accounts = {id: user_id for id, user_id in found if user_id}
    channels = listeners(set(accounts.values()), "assigned")
    post(
        [
            new_delivery("assigned", *each[:2], now, todo_id=todo_id, said=giver.name)
            for todo_id, member_id in member_ids.items()
            for each in channels[accounts.get(member_id, 0)]
        ]
    )
