"""Works out members' balances. No balance is stored, so none can disagree with its history."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.todos.points.payout import Payout
from recurring.todos.todo import HAS_EARNED, Todo

# A deleted to-do still counts, so that tidying up costs nobody their pocket money.
EARNED_BY_MEMBER = HAS_EARNED & (Todo.done_by_id == Member.id) & (Todo.list_id == Member.list_id)
_PAID_TO_MEMBER = (Payout.member_id == Member.id) & Payout.not_deleted()
_EARNED = sa.select(sa.func.coalesce(sa.func.sum(Todo.points), 0)).where(EARNED_BY_MEMBER)
_PAID = sa.select(sa.func.coalesce(sa.func.sum(Payout.points), 0)).where(_PAID_TO_MEMBER)


class Line(NamedTuple):
    """One earning or payout in a member's history."""

    is_payout: bool
    id: int
    """The to-do's or the payout's."""
    at: datetime
    points: int
    """What it added to the balance, in hundredths."""
    text: str
    """The to-do's title, or the payout's note."""
    by: str | None
    """Who ticked it, or who paid."""
    is_deleted: bool


def balances_of(member_ids: Collection[int]) -> dict[int, int]:
    """Returns what each member has earned less what they were paid, in hundredths.

    It takes one statement, and reads no to-do: the earnings are added up in their index.
    """
    balance = _EARNED.scalar_subquery() - _PAID.scalar_subquery()
    query = sa.select(Member.id, balance).where(among(Member.id, member_ids))
    # PostgreSQL gives a sum as a decimal.
    return {id: int(total) for id, total in session.execute(query)}


def history_of(member: Member, number: int, size: int = PAGE_SIZE) -> Page[Line]:
    """Returns a page of all that makes up a member's balance, latest first."""
    earnings = sa.select(
        sa.false().label("is_payout"),
        Todo.id.label("id"),
        Todo.closed_at.label("at"),
        Todo.points,
        Todo.title,
        Todo.closed_by,
        Todo.deleted_at.is_not(None),
    ).where(HAS_EARNED, Todo.done_by_id == member.id, Todo.list_id == member.list_id)
    payouts = sa.select(
        sa.true(),
        Payout.id,
        Payout.created_at,
        -Payout.points,
        Payout.note,
        Payout.paid_by,
        sa.false(),
    ).where(Payout.member_id == member.id, Payout.not_deleted())
    lines: sa.CompoundSelect[*tuple[Any, ...]] = sa.union_all(earnings, payouts)
    lines = lines.order_by(sa.desc("at"), sa.desc("is_payout"), sa.desc("id"))
    found = session.execute(lines.offset((number - 1) * size).limit(size + 1)).all()
    return Page([Line(*each) for each in found[:size]], number, len(found) > size)
