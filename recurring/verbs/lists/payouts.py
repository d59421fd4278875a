"""Paying out a member's points, and taking a payout back."""

from datetime import datetime

from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import find, lock
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.messages import number
from recurring.invalid import Invalid, Missing, clean_line
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.todos.points.amounts import is_in_hundredths
from recurring.todos.points.payout import Payout
from recurring.verbs.acting import begin
from recurring.verbs.lists.members import member_ever_of

MOST_PAID = 1_000_000_000
NOTE_LIMIT = 200


def pay(
    user: User, todo_list: TodoList, member_id: int, points: float, note: str | None, now: datetime
) -> Payout:
    """Takes points off a member's balance, even if they have left. An advance can overdraw it."""
    begin(user, now)
    lock(user, todo_list)
    member = member_ever_of(todo_list, member_id)
    payer = next(each for each in members_of(todo_list.id) if each.user_id == user.id)
    payout = Payout(
        user_id=todo_list.user_id,
        list_id=todo_list.id,
        member_id=member.id,
        points=_clean_amount(points),
        note=clean_note(note),
        paid_by=payer.name,
        created_at=now,
    )
    session.add(payout)
    session.flush()
    return payout


def take_back(user: User, todo_list: TodoList, member: Member, id: int, now: datetime) -> Payout:
    """Deletes a payout, which gives the member its points again."""
    begin(user, now)
    payout = find(Payout, user, id)
    if payout.member_id != member.id:
        raise Missing
    lock(user, todo_list, payout)
    payout.deleted_at = now
    return payout


def clean_note(note: str | None) -> str:
    if note is None or not note.strip():
        return ""
    return clean_line("note", note, NOTE_LIMIT)


def _clean_amount(points: float) -> int:
    if not 0 < points <= MOST_PAID or not is_in_hundredths(points):
        message = _(
            "A payout must be a number from 0.01 to {most}, such as 5 or 0.50, with two decimals "
            "at most.",
            most=number(MOST_PAID),
        )
        raise Invalid("points", message)
    return round(points * 100)
