"""A calendar's ctag, which tells a client whether to list it again."""

from datetime import datetime

from recurring.changes.revisions import revisions_seen_by
from recurring.dav.collections import Collection
from recurring.forecast.freshness import freshness_tag
from recurring.tasks.task import Task


def ctag_of(collection: Collection, now: datetime) -> str:
    """Returns a tag that changes whenever the contents may have. It needs no listing."""
    seen = revisions_seen_by(collection.user)
    # Include the account's own revision even for a shared list, because hiding a closed to-do
    # changes the listing for that account only.
    owner_ids = (collection.user.id, collection.owner_id)
    revisions = {id: number for id, number in seen.items() if id in owner_ids}
    return freshness_tag(revisions, collection.holds(Task), collection.calendar, now)
