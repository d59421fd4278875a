"""Undo's work on members' names, colours, emoji and access, and on their payouts."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.changes.reversal import Reversal
from recurring.i18n import N_, _
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.lists import TodoList
from recurring.todos.points.payout import Payout
from recurring.verbs.lists import profiles
from recurring.verbs.lists.members import set_access
from recurring.verbs.undo.reach import rows_written
from recurring.verbs.undo.sentences import not_put_back

_LABELS = {"name": N_("Name"), "colour": N_("Color"), "emoji": N_("Emoji"), "access": N_("Access")}


def put_back_profiles(user: User, reversal: Reversal, now: datetime) -> list[str]:
    """Restores members' looks and access. Returns a sentence for each that could not be."""
    edits = reversal.edits(Member, "changed")
    ids = [id for id, edit in edits.items() if not _LABELS.keys().isdisjoint(edit.fields)]
    if not ids:
        return []
    present = sa.select(Member, TodoList).join(TodoList, TodoList.id == Member.list_id)
    present = present.where(among(Member.id, ids), Member.left_at.is_(None))
    found = session.execute(present.where(visible_to(TodoList, user.id))).all()
    left = []
    if len(found) < len(ids):
        left.append(_("That person is no longer in a list of yours."))
    for member, todo_list in found:
        before = reversal.before(member, _LABELS)
        for name in list(before):
            if reversal.is_overtaken(member, [name]):
                left.append(not_put_back(member.name, _LABELS[name]))
                del before[name]
        access = before.pop("access", None)
        if access:
            set_access(user, todo_list, member.id, access, now)
        profiles.change(user, todo_list, member.id, now, **before)
    return left


def put_back_payouts(user: User, reversal: Reversal, now: datetime) -> list[str]:
    """Takes back the payouts that the change made, and restores those that it took back."""
    made = rows_written(user, reversal, Payout, "added")
    taken_back = rows_written(user, reversal, Payout, "changed")
    for payout in made:
        payout.deleted_at = payout.deleted_at or now
    for payout in taken_back:
        payout.deleted_at = None
    if len(made) + len(taken_back) < len(reversal.edits(Payout)):
        return [_("That person is no longer in a list of yours.")]
    return []
