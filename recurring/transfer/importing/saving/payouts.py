"""Writing the payouts of the members whom an import has added."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.todos.points.balances import balances_of
from recurring.todos.points.payout import Payout, carried_over
from recurring.transfer.importing.new_lists import NewLists
from recurring.transfer.importing.saving.inserting import insert
from recurring.transfer.importing.saving.lists import RealIds


def save_payouts(lists: NewLists, real: RealIds, now: datetime) -> None:
    """Gives each new member their payouts, and the balance that the file says they had.

    Call it once the to-dos are saved. What the missing ones had earned is carried over.
    """
    members = {
        real.members[-number]: each
        for number, each in enumerate(lists.members, 1)
        if each.balance is not None
    }
    if not members:
        return
    earned = balances_of(members)
    places = sa.select(Member.id, Member.list_id, Member.owner_id())
    rows = []
    for id, list_id, owner_id in session.execute(places.where(bulk.among(Member.id, members))):
        member = members[id]
        assert member.balance is not None
        payouts = list(member.payouts)
        paid = sum(each["points"] for each in payouts)
        if missing := member.balance + paid - earned[id]:
            payouts.append(carried_over(missing, now))
        whose = {"member_id": id, "list_id": list_id, "user_id": owner_id}
        rows += [each | whose for each in payouts]
    insert(Payout, rows)
