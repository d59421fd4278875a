"""Reads how each change was made: by which account, through a link, or by Undo."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.access import is_a_link
from recurring.changes.record import Change, Edit
from recurring.storage.db import session
from recurring.storage.many_ids import among


class Pressing(NamedTuple):
    """How a change was made. Nothing is known of one whose account has been deleted."""

    user_id: int | None = None
    is_undo: bool = False
    is_by_link: bool = False


def pressings_of(edits: Iterable[Edit]) -> dict[int | None, Pressing]:
    """Returns how the changes of these edits were made, by the id of each change."""
    ids = {edit.change_id for edit in edits if edit.change_id}
    if not ids:
        return {}
    query = sa.select(Change.id, Change.user_id, Change.undoes, Change.presser)
    found: dict[int | None, Pressing] = {}
    for id, user_id, undoes, presser in session.execute(query.where(among(Change.id, ids))):
        is_undo = undoes is not None
        if is_a_link(presser):
            # A link acts under its maker's account, but is not that person.
            found[id] = Pressing(None, is_undo, is_by_link=True)
        else:
            found[id] = Pressing(user_id, is_undo)
    return found
