"""Answers a change that is beyond the client's access as if it had worked.

A refusal would stop a phone's sync for good. So nothing is saved, and the files that the client
touched get new ETags, by which its next sync puts them right.
"""

from datetime import datetime

from recurring.accounts.access import may
from recurring.accounts.user import User
from recurring.dav.collections import Collection
from recurring.dav.finding import entry_at
from recurring.dav.protocol.snapshots import note_not_stored, note_written
from recurring.dav.putting.resources import resource_to_write
from recurring.forecast.shown import Shown, Untaken


def may_edit(user: User, shown: Shown) -> bool:
    return may(user, "write", shown.task if isinstance(shown, Untaken) else shown)


def may_move(user: User, shown: Shown, to: Collection) -> bool:
    """Says whether a move to this calendar would be saved. Any other is ignored."""
    if not (may_edit(user, shown) and may(user, "write", to.list_id)):
        return False
    if isinstance(shown, Untaken) or shown.list_id == to.list_id:
        return True
    # What has earned points stays in its list, and a notice stays private.
    return not (shown.has_earned or (shown.notice_about and to.owner_id != user.id))


def force_refetch(collection: Collection, name: str, now: datetime) -> bool:
    """Has clients fetch this file again or, if there is none, drop it. Says whether there is."""
    entry = entry_at(collection, name, now)
    if entry:
        resource_to_write(entry.key, entry.todo_id, entry.task_id)
    else:
        note_not_stored(collection, name)
    note_written(collection)
    return entry is not None
