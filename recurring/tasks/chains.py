"""Keeps chains of followers short, and free of circles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from recurring.i18n import _, ngettext
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.task import Task

CHAIN_LIMIT = 20


def links_of(owner_id: int) -> dict[int, int]:
    """Returns the id of the leader of each of an owner's live followers, by the follower's id."""
    query = sa.select(Task.id, Task.after_task_id).where(
        Task.user_id == owner_id, Task.after_task_id.is_not(None), Task.not_deleted()
    )
    return {id: leader_id for id, leader_id in session.execute(query) if leader_id}


def require_sound_chain(links: Mapping[int, int], follower_id: int | None, leader_id: int) -> None:
    """Raises Invalid if this link, beside the others, would close a circle or overrun a chain."""
    ahead = [leader_id]
    while ahead[-1] in links and ahead[-1] != follower_id and len(ahead) <= CHAIN_LIMIT:
        ahead.append(links[ahead[-1]])
    if follower_id == leader_id:
        raise Invalid(
            "schedule", _("It cannot come after itself. Write it like “3 days after done”.")
        )
    if follower_id in ahead:
        raise Invalid(
            "schedule", _("That would make a circle, in which each one waits for another.")
        )

    followers = defaultdict[int | None, list[int]](list)
    for each, its_leader in links.items():
        followers[its_leader].append(each)
    length = len(ahead)
    behind: Sequence[int | None] = [follower_id]
    while behind and length <= CHAIN_LIMIT:
        length += 1
        behind = [each for id in behind for each in followers[id]]
    if length > CHAIN_LIMIT:
        raise Invalid(
            "schedule",
            ngettext(
                "A chain can have {count} schedule at most, one after another.",
                "A chain can have {count} schedules at most, one after another.",
                CHAIN_LIMIT,
            ),
        )
