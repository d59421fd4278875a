"""Undoes one edit to a checklist, item by item, while keeping later edits.

In the helpers, `was` is the items before the edit, `became` the items after it, and `now` the
current items.
"""

from collections.abc import Callable

from recurring.todos.checklist.editing import CHECKLIST_LIMIT
from recurring.todos.checklist.entering import is_rewording, reworded, with_correction
from recurring.todos.checklist.items import ENTRY, Item, Tick, all_items_in, as_stored

Items = dict[int, Item]
# Groups of `Item` fields that are undone independently of each other.
_PARTS = (("text", "took_over"), ENTRY, ("is_removed",))


class _Overtaken(Exception):
    """A later edit changed the same thing."""


def reversed_edit(
    before: str, after: str, current: str, undoer: Callable[[], Tick | None] = lambda: None
) -> str | None:
    """Returns `current` without the edit from `before` to `after`.

    It returns None if a later edit has changed the same thing. A value or a note that it takes
    back is kept, as a correction by the `undoer`.
    """
    was = _by_id(before)
    became = _by_id(after)
    now = _by_id(current)
    try:
        items = _reversed_items(was, became, now)
        order = _reversed_order(was, became, now)
    except _Overtaken:
        return None
    if sum(not item.is_removed for item in items.values()) > CHECKLIST_LIMIT:
        return None
    for id, item in now.items():
        if id not in items:
            if item.must_be_kept:
                items[id] = item._replace(is_removed=True)
        elif item.is_written_on and items[id].entry != item.entry:
            kept = items[id]._replace(corrections=item.corrections)
            items[id] = with_correction(kept, item, undoer())
    return as_stored([items[id] for id in dict.fromkeys([*order, *items]) if id in items])


def without_entries(stored: str, undoer: Callable[[], Tick | None]) -> str:
    """Returns a checklist with nothing entered. Values and notes are kept, as corrections."""
    items = []
    for item in all_items_in(stored):
        if item.is_written_on:
            items.append(with_correction(item.emptied(), item, undoer()))
        else:
            items.append(item.emptied())
    return as_stored(items)


def _by_id(stored: str) -> Items:
    return {item.id: item for item in all_items_in(stored)}


def _reversed_items(was: Items, became: Items, now: Items) -> Items:
    """Returns the present items without the edit, or raises _Overtaken."""
    removed = {id: item for id, item in was.items() if id not in became}
    items = removed | now
    for id, item in became.items():
        if id not in was:
            # The edit added this item. Refuse to remove it if someone has since ticked or reworded
            # it.
            if items.pop(id, item) != item:
                raise _Overtaken
        elif was[id] != item:
            if id not in now:
                raise _Overtaken
            items[id] = _reversed_item(was[id], item, now[id])
    return items


def _reversed_item(was: Item, became: Item, now: Item) -> Item:
    if was.text != became.text and now.entry != became.entry:
        # What was entered since must not pass to another item.
        as_it_was = reworded(now, was.text, is_the_same=is_rewording(was.text, now.text))
        if as_it_was.entry != now.entry:
            raise _Overtaken
    if now.corrections == became.corrections and _can_be_forgotten(was, became):
        now = now._replace(corrections=was.corrections)
    for names in _PARTS:
        old = _part_of(was, names)
        new = _part_of(became, names)
        present = _part_of(now, names)
        if old == new:
            continue
        if present not in (old, new):
            raise _Overtaken
        now = now._replace(**{name: getattr(was, name) for name in names})
    return now


def _can_be_forgotten(was: Item, became: Item) -> bool:
    """Says whether the corrections that an edit added hold only what its Undo puts back."""
    added = (each for each in became.corrections if each not in was.corrections)
    return all(each.was.entry == was.entry for each in added)


def _part_of(item: Item, names: tuple[str, ...]) -> list[object]:
    return [getattr(item, name) for name in names]


def _reversed_order(was: Items, became: Items, now: Items) -> list[int]:
    """Returns the order after the undo, for the current ids and those that the edit removed."""
    was, became, now = (
        {id: item for id, item in each.items() if not item.is_removed}
        for each in (was, became, now)
    )
    order = list(now)
    throughout = was.keys() & became.keys() & now.keys()
    old = [id for id in was if id in throughout]
    new = [id for id in became if id in throughout]
    present = [id for id in now if id in throughout]
    if old != new:
        if present not in (old, new):
            raise _Overtaken
        unmoved = iter(old)
        order = [next(unmoved) if id in throughout else id for id in order]

    # Put each removed item back after the item that used to precede it.
    place = 0
    for id in was:
        if id not in became and id not in now:
            order.insert(place, id)
        if id in order:
            place = order.index(id) + 1
    return order
