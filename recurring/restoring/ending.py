"""Revokes, in a restored database, the access that had been revoked in the replaced database."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.notices.channels import hold_for_review, remove_channels
from recurring.restoring.access import CREDENTIALS, Access
from recurring.storage.db import session
from recurring.storage.model import Base
from recurring.todos.lists import TodoList
from recurring.verbs.accounts import access, admin
from recurring.verbs.lists import members


def end_credentials(replaced: Access, now: datetime) -> Counter[str]:
    """Deletes the channels and credentials that had been revoked. Returns counts by table."""
    ended = Counter[str]()
    for channel in session.scalars(sa.select(Channel)).all():
        if channel.id not in replaced.channels and replaced.has_seen("channels", channel.id):
            user = session.get_one(User, channel.user_id)
            lock(user)
            remove_channels(user, now, Channel.id == channel.id)
            ended["channels"] += 1
    # Delete tokens last, because deleting a token also deletes the credentials created with it.
    for name in reversed(CREDENTIALS):
        table = Base.metadata.tables[name]
        for id, secret_hash in session.execute(sa.select(table.c.id, table.c.secret_hash)).all():
            if secret_hash not in replaced.credentials[name] and replaced.has_seen(name, id):
                session.execute(table.delete().where(table.c.id == id))
                ended[name] += 1
    return ended


def end_memberships(replaced: Access, now: datetime) -> Counter[str]:
    """Removes members who had left, and repeats handovers and losses of `write`. Returns counts.

    A list that was deleted after the backup comes back with its members, since recovering that list
    may be the purpose of the restore.
    """
    ended = Counter[str]()
    for todo_list in _shared_lists():
        accounts = [each for each in members_of(todo_list.id) if each.has_account]
        known = [each for each in accounts if each.id in replaced.members]
        gone = [each for each in known if replaced.members[each.id].user_id is None]
        heirs = [each for each in known if replaced.members[each.id].owner]
        # If the owner left and the later owner is not in the backup, a member who stayed inherits.
        if any(each.owner for each in gone):
            heirs += [each for each in accounts if each not in gone]
        if heirs and not todo_list.deleted_at:
            members.make_owner(heirs[0])
        for member in gone:
            # An owner stays if the backup has nobody else to give the list to.
            if not member.owner:
                _remove(member, todo_list, now)
                ended["members"] += 1
        for member in known:
            # The replaced database may be from a release that had no such column.
            only_ticks = getattr(replaced.members[member.id], "access", None) == "tick"
            if only_ticks and member.user_id and not member.owner and member.access != "tick":
                members.give_access(member, "tick", now)
                ended["writers"] += 1
    return ended


def lists_to_check(replaced: Access) -> list[TodoList]:
    """Returns the shared lists whose members may have lost their access since the backup.

    Those are the lists that were deleted, or that have a member unknown to the replaced database.
    """
    return [
        todo_list
        for todo_list in _shared_lists()
        if (todo_list.id in replaced.deleted_list_ids and not todo_list.deleted_at)
        or any(each.id not in replaced.members for each in members_of(todo_list.id))
    ]


def carry_over_accounts(replaced: Access, now: datetime) -> Counter[str]:
    """Copies newer passwords and admin rights, and disables accounts since disabled or deleted.

    Returns counts of the passwords replaced, admin rights removed and accounts disabled.
    """
    ended = Counter[str]()
    for user in session.scalars(sa.select(User).order_by(User.id)).all():
        later = replaced.accounts.get(user.id)
        if later is None and not replaced.has_seen("users", user.id):
            continue
        if later and later.password_hash != user.password_hash:
            user.password_hash = later.password_hash
            ended["passwords"] += 1
        is_admin = bool(later and later.admin)
        if user.admin and not is_admin:
            ended["admins"] += 1
        if (later is None or later.disabled) and not user.disabled:
            # Clear `admin` first, because `disable` refuses to disable a site's only admin.
            user.admin = False
            admin.disable(user, user, now)
            recording.finish()
            ended["accounts"] += 1
        user.admin = is_admin
    return ended


def carry_over_channels(replaced: Access, now: datetime) -> None:
    """Repeats the effects on channels of password resets made after the backup.

    Links in messages already sent are invalidated, and channels are put on hold.
    """
    for user in session.scalars(sa.select(User).order_by(User.id)).all():
        on_hold = []
        for channel in access.channels_of(user):
            later = replaced.channels.get(channel.id)
            # The later row may be missing, or from a release that lacked these columns.
            salt = getattr(later, "link_salt", None)
            if salt:
                channel.link_salt = salt
            if getattr(later, "suspended", None) == "held":
                on_hold.append(channel)
        hold_for_review(user, on_hold, now)


def _shared_lists() -> Sequence[TodoList]:
    shared = sa.select(Member.list_id).where(Member.household_id.is_not(None))
    return session.scalars(sa.select(TodoList).where(TodoList.id.in_(shared))).all()


def _remove(member: Member, todo_list: TodoList, now: datetime) -> None:
    if todo_list.deleted_at:
        # The member has no access to a deleted list, but undoing the deletion would restore it.
        member.user_id = None
        member.left_at = now
        return
    members.remove(session.get_one(User, member.user_id), todo_list, member.id, now)
    recording.finish()
