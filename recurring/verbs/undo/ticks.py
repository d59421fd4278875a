"""Decides whether someone who may only tick may undo a change of theirs."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.access import access_to, beyond, grant_of, is_same_day, tick_only
from recurring.accounts.members import Member
from recurring.accounts.ownership import owner_with_id
from recurring.accounts.user import User
from recurring.changes.record import Change, Edit
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.ticking import not_theirs_to_mend
from recurring.todos.todo import Todo


def is_own_tick(user: User, change: Change, now: datetime) -> bool:
    """Says whether the request's own change ticked to-dos in a list where it may only tick.

    That was judged as it was made, so its Undo is allowed with all that follows from it. Raises
    Forbidden if its day has ended, or if it was made with more access.
    """
    if grant_of(user).access == "write" and not tick_only(user.id).list_ids:
        return False
    its_edits = sa.select(Edit.user_id, sa.func.min(Edit.id).label("first_id"))
    its_edits = its_edits.where(Edit.change_id == change.id, Edit.table_name == Todo.__tablename__)
    by_owner = session.execute(its_edits.group_by(Edit.user_id)).all()
    ticked = [each for each in by_owner if access_to(user, each) == "tick"]
    if not ticked:
        return False
    if _has_new_access(user, min(each.first_id for each in ticked)):
        raise beyond("tick")
    if not all(
        is_same_day(owner_with_id(each.user_id).calendar, change.at, now) for each in ticked
    ):
        raise not_theirs_to_mend()
    return True


def _has_new_access(user: User, since_id: int) -> bool:
    """Says whether the account was given `tick` in any list after the edit with this id."""
    list_ids = tick_only(user.id).list_ids
    theirs = sa.select(Member.id).where(Member.user_id == user.id, among(Member.list_id, list_ids))
    of_theirs = (Edit.table_name == Member.__tablename__, Edit.row_id.in_(theirs))
    since = session.scalars(sa.select(Edit.fields).where(*of_theirs, Edit.id > since_id))
    return any("access" in fields for fields in since)
