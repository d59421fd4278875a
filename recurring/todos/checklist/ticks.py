"""Records who ticked a checklist item, and decides who may see that."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from recurring.accounts.access import grant_of, is_for_some_lists, presser_for
from recurring.accounts.members import households_of, names_in
from recurring.accounts.user import User
from recurring.todos.checklist.entering import amended, require_room, with_correction
from recurring.todos.checklist.items import Correction, Item, Tick, all_items_in, as_stored
from recurring.todos.lists import lists_of

# Clocks differ by a little, and one person's entries must stay in the order that they arrive in.
_WELL_BEFORE = timedelta(seconds=5)


def signature_of(user: User, owner_id: int, at: datetime) -> Tick:
    """Returns who is acting, as the checklists of this owner's to-dos record it."""
    name = user.name
    if owner_id != user.id:
        name = names_in([owner_id], user.id).get(owner_id, name)
    grant = grant_of(user)
    if grant.name:
        name = f"{grant.signer} ({grant.name})" if grant.signer else grant.name
    return Tick(name, at, owner_id, presser_for(user))


def with_new_ticks_by(
    user: User,
    owner_id: int,
    at: datetime,
    arrived_at: datetime | None,
    before: str,
    after: str,
    may_replace: Callable[[Item], bool],
) -> str:
    """Returns `after`, with what was entered since `before` signed, and what that replaced kept.

    A reading that was taken with no signal cannot be taken again. So if it may not replace the
    item's entry, it is kept among the corrections.
    """
    old_items = {item.id: item for item in all_items_in(before)}
    items = all_items_in(after)
    by = None
    for place, new in enumerate(items):
        old = old_items.get(new.id) or Item(new.id, new.text)
        if new.entry == old.entry:
            continue
        by = by or signature_of(user, owner_id, at)._replace(arrived_at=arrived_at)
        if _is_overtaken(old, new, by):
            items[place] = _with_late_entry(old, new, by, old.tick)
        elif arrived_at and new.value not in (None, old.value) and not may_replace(old):
            items[place] = _with_late_entry(old, new, by, None)
        elif (earlier := _noted_correction(old, new, by)) is not None:
            items[place] = _with_late_note(old, earlier, new.note, by)
        else:
            items[place] = amended(old, new, by)
        require_room(old, items[place])
    return as_stored(items) if by else after


def _is_overtaken(old: Item, new: Item, by: Tick) -> bool:
    """Says whether an entry arrives after one that was made later."""
    is_retaken = (new.done, new.value) != (old.done, old.value)
    return _is_later(old.tick, by) and new.text == old.text and is_retaken


def _is_later(tick: Tick | None, than: Tick) -> bool:
    return tick is not None and tick.at - than.at > _WELL_BEFORE


def _with_late_entry(old: Item, late: Item, by: Tick, replaced_by: Tick | None) -> Item:
    """Returns the item with its own entry standing, and the late one as an earlier value."""
    if not late.done:
        return old
    late = late._replace(note="" if late.note == old.note else late.note, noted=None)
    return with_correction(old, amended(Item(old.id, old.text), late, by), replaced_by)


def _noted_correction(old: Item, new: Item, by: Tick) -> int | None:
    """Returns the index of the earlier value that a late note was written about, if there is one.

    A device sends its entries in order, so that is the last to be kept of those taken by then.
    """
    if new.text != old.text or (new.done, new.value) != (old.done, old.value) or not old.tick:
        return None
    for index, (was, _by) in reversed(list(enumerate(old.corrections))):
        if was.tick is None or was.value is None or _is_later(was.tick, by):
            continue
        # While its own value waits to be sent, a device shows that, whatever others enter.
        was_waiting = was.tick.arrived_at is not None and was.tick.arrived_at > by.at
        hid_it = was_waiting and was.tick.presser == by.presser != old.tick.presser
        return index if hid_it or _is_later(old.tick, by) else None
    return None


def _with_late_note(item: Item, index: int, note: str, by: Tick) -> Item:
    """Returns the item with a note on one of its earlier values. It overwrites no other note."""
    was, replaced_by = item.corrections[index]
    if note in ("", was.note):
        return item
    noted = was._replace(note=note, noted=by)
    if was.note:
        return with_correction(item, noted, replaced_by)
    corrections = list(item.corrections)
    corrections[index] = Correction(noted, replaced_by)
    return item._replace(corrections=tuple(corrections))


def with_ticks_handed_over(stored: str, household_id: int, user_id: int) -> str:
    """Reassigns a household's ticks to the account that takes over the household's history."""

    def handed_over(tick: Tick) -> Tick:
        return tick._replace(owner_id=user_id) if tick.owner_id == household_id else tick

    return as_stored([item.with_each_tick(handed_over) for item in all_items_in(stored)])


class TickReader:
    """Reads checklists for one user, hiding who ticked an item and when if that was elsewhere.

    A tick is shown only if it was made under the user's account or one of their households. The
    to-do may have been moved from another member's private list, or from a list shared with
    strangers.
    """

    def __init__(self, user: User) -> None:
        self._user = user

    def items_in(self, stored: str) -> list[Item]:
        return [item for item in self.all_items_in(stored) if not item.is_removed]

    def all_items_in(self, stored: str) -> list[Item]:
        """Returns the items, and then those that were removed and are kept for a reading."""
        return [item.with_each_tick(self._as_seen) for item in all_items_in(stored)]

    def as_json(self, stored: str) -> list[dict[str, Any]]:
        """Returns the items as the API and the export give them."""
        return [item_as_json(item) for item in self.items_in(stored)]

    def removed_as_json(self, stored: str) -> list[dict[str, Any]]:
        return [item_as_json(item) for item in self.all_items_in(stored) if item.is_removed]

    def _as_seen(self, tick: Tick) -> Tick | None:
        is_the_accounts = tick.owner_id == self._user.id and not is_for_some_lists()
        if is_the_accounts or tick.owner_id in self._owner_ids:
            return tick
        return None

    @cached_property
    def _owner_ids(self) -> set[int]:
        if is_for_some_lists():
            return {each.user_id for each in lists_of(self._user)}
        return {household.id for household in households_of(self._user)}


def item_as_json(item: Item) -> dict[str, Any]:
    corrections = [
        {"text": was.text, **_entry_as_json(was), **_signed(by, "corrected_")}
        for was, by in item.corrections
    ]
    # "id" must not be the first key: the export treats that as the start of a new to-do's line.
    names = {"text": item.text, "id": item.id, "done": item.done}
    return names | _entry_as_json(item) | {"corrections": corrections}


def _entry_as_json(item: Item) -> dict[str, Any]:
    return {
        "value": item.value,
        "out_of_range": item.out_of_range,
        "asked": item.asked or None,
        "note": item.note or None,
        **_signed(item.tick),
        **_signed(item.noted, "note_"),
    }


def _signed(tick: Tick | None, prefix: str = "") -> dict[str, str | None]:
    return {
        f"{prefix}by": tick.by if tick else None,
        f"{prefix}at": tick.at.isoformat() if tick else None,
        f"{prefix}arrived_at": tick.arrived_at.isoformat() if tick and tick.arrived_at else None,
    }
