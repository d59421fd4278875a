"""Undoes one edit to a checklist, item by item, while keeping later edits.

In the helpers, `was` is the items before the edit, `became` the items after it, and `now` the
current items.
"""

from recurring.todos.checklist.editing import CHECKLIST_LIMIT
from recurring.todos.checklist.items import Item, as_stored, items_in

Items = dict[int, Item]
# Groups of `Item` fields that are undone independently of each other.
_PARTS = (("text",), ("done", "tick"))


class _Overtaken(Exception):
    """A later edit changed the same thing."""


def reversed_edit(before: str, after: str, current: str) -> str | None:
    """Returns `current` without the edit from `before` to `after`.

    It returns None if a later edit has changed the same thing.
    """
    if current == after:
        return before
    was = _by_id(before)
    became = _by_id(after)
    now = _by_id(current)
    try:
        items = _reversed_items(was, became, now)
        order = _reversed_order(was, became, now)
    except _Overtaken:
        return None
    if len(items) > CHECKLIST_LIMIT:
        return None
    return as_stored([items[id] for id in order if id in items])


def _by_id(stored: str) -> Items:
    return {item.id: item for item in items_in(stored)}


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


def _part_of(item: Item, names: tuple[str, ...]) -> list[object]:
    return [getattr(item, name) for name in names]


def _reversed_order(was: Items, became: Items, now: Items) -> list[int]:
    """Returns the order after the undo, for the current ids and those that the edit removed."""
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
