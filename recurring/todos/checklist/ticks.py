"""Records who ticked a checklist item, and decides who may see that."""

from datetime import datetime
from functools import cached_property
from typing import Any

from recurring.accounts.access import grant_of, presser_for
from recurring.accounts.members import households_of, names_in
from recurring.accounts.user import User
from recurring.todos.checklist.items import Item, Tick, as_stored, items_in


def with_new_ticks_by(user: User, owner_id: int, now: datetime, before: str, after: str) -> str:
    """Returns `after`, with `user` and `now` recorded on each item newly ticked since `before`."""
    done_before = {item.id for item in items_in(before) if item.done}
    items = items_in(after)
    ticked = {item.id for item in items if item.done} - done_before
    if not ticked:
        return after
    name = user.name
    if owner_id != user.id:
        name = names_in([owner_id], user.id).get(owner_id, name)
    tick = Tick(grant_of(user).name or name, now, owner_id, presser_for(user))
    return as_stored([item._replace(tick=tick) if item.id in ticked else item for item in items])


def with_ticks_handed_over(stored: str, household_id: int, user_id: int) -> str:
    """Reassigns a household's ticks to the account that takes over the household's history."""
    items = []
    for item in items_in(stored):
        if item.tick and item.tick.owner_id == household_id:
            item = item._replace(tick=item.tick._replace(owner_id=user_id))
        items.append(item)
    return as_stored(items)


class TickReader:
    """Reads checklists for one user, hiding who ticked an item and when if that was elsewhere.

    A tick is shown only if it was made under the user's account or one of their households. The
    to-do may have been moved from another member's private list, or from a list shared with
    strangers.
    """

    def __init__(self, user: User) -> None:
        self._user = user

    def items_in(self, stored: str) -> list[Item]:
        return [self._as_seen(item) for item in items_in(stored)]

    def as_json(self, stored: str) -> list[dict[str, Any]]:
        """Returns the items as the API and the export give them."""
        return [
            {
                # "id" must not be the first key: the export treats that as the start of a new
                # to-do's line.
                "text": text,
                "id": id,
                "done": done,
                "by": tick and tick.by,
                "at": tick and tick.at.isoformat(),
            }
            for id, text, done, tick in self.items_in(stored)
        ]

    def _as_seen(self, item: Item) -> Item:
        if item.tick is None or item.tick.owner_id == self._user.id:
            return item
        if item.tick.owner_id in self._household_ids:
            return item
        return item._replace(tick=None)

    @cached_property
    def _household_ids(self) -> set[int]:
        return {household.id for household in households_of(self._user)}
