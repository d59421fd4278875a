"""Writing the payouts that an import brings."""

from collections import Counter
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.changes import recording
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.points.balances import EARNED_BY_MEMBER, balances_of
from recurring.todos.points.payout import Payout, carried_over
from recurring.transfer.importing.new_lists import NewLists
from recurring.transfer.importing.saving.inserting import insert
from recurring.transfer.importing.saving.lists import RealIds


def with_points_already(lists: NewLists) -> set[int]:
    """Returns those of the user's existing members who have ever earned or been paid anything."""
    if not lists.own_members:
        return set()
    has_any = sa.exists().where(EARNED_BY_MEMBER) | sa.exists().where(Payout.member_id == Member.id)
    query = sa.select(Member.id).where(among(Member.id, lists.own_members), has_any)
    return set(session.scalars(query))


def save_payouts(lists: NewLists, real: RealIds, had_points: set[int], now: datetime) -> None:
    """Gives each member the payouts that they lack, and the balance that the file says they had.

    Call it once the to-dos are saved. What the missing ones had earned is carried over, except for
    those who `had_points` before the import: the file cannot say what their balance should be.
    """
    new = {real.members[-number]: each for number, each in enumerate(lists.members, 1)}
    members = {
        id: each for id, each in (new | lists.own_members).items() if each.balance is not None
    }
    if not members:
        return
    earned = balances_of(members)
    places = sa.select(Member.id, Member.list_id, Member.owner_id())
    rows = []
    for id, list_id, owner_id in session.execute(places.where(among(Member.id, members))):
        member = members[id]
        assert member.balance is not None
        payouts = list(member.payouts)
        paid = sum(each["points"] for each in payouts)
        missing = member.balance + paid - earned[id]
        if missing and id not in had_points:
            payouts.append(carried_over(missing, now))
        whose = {"member_id": id, "list_id": list_id, "user_id": owner_id}
        rows += [each | whose for each in payouts]
    rows = _not_yet_saved(rows, had_points)
    ids = insert(Payout, rows)
    # The others go with their list when the import is undone.
    own = [id for id, row in zip(ids, rows, strict=True) if row["member_id"] in lists.own_members]
    recording.added(Payout, own)


def _not_yet_saved(rows: list[dict[str, Any]], member_ids: set[int]) -> list[dict[str, Any]]:
    """Leaves out the payouts that these members have, or had and took back."""
    if not member_ids:
        return rows
    query = sa.select(Payout.member_id, Payout.points, Payout.created_at)
    found = session.execute(query.where(among(Payout.member_id, member_ids)))
    saved = Counter((id, points, int(at.timestamp())) for id, points, at in found)
    new = []
    for row in rows:
        key = row["member_id"], row["points"], int(row["created_at"].timestamp())
        saved[key] -= 1
        if saved[key] < 0:
            new.append(row)
    return new
