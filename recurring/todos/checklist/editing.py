"""Changes to a checklist, in which each item keeps its id and its tick."""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import NotRequired, TypedDict

from recurring.i18n import _, ngettext
from recurring.invalid import TITLE_LIMIT, Invalid, clean_line
from recurring.todos.checklist.items import Item, Tick, as_stored, items_in
from recurring.todos.checklist.matching import match

CHECKLIST_LIMIT = 100
IDS = range(1, 2**31)
_LATER_IDS = IDS[2**24 :]


class Given(TypedDict):
    """An item as input from a person or a file. Omitted keys keep their stored values."""

    text: str
    id: NotRequired[int]
    done: NotRequired[bool]
    tick: NotRequired[Tick]
    """Set only by imports."""


def too_many_items() -> str:
    return ngettext(
        "A checklist can have {count} item at most.",
        "A checklist can have {count} items at most.",
        CHECKLIST_LIMIT,
    )


def clean_checklist(
    given: Sequence[Given | str], stored: str | None, limit: int = TITLE_LIMIT
) -> str:
    """Validates the `given` items and returns the column text that replaces `stored`.

    `stored` is None for a to-do or task that is not saved yet. A given item with no id is matched
    to a stored item by its text. Matched items keep their ids and their ticks.
    """
    if len(given) > CHECKLIST_LIMIT:
        raise Invalid("checklist", too_many_items())
    old = {item.id: item for item in items_in(stored or "")}
    wanted = _with_clean_texts(given, {item.text for item in old.values()}, limit)
    ids = _given_ids(wanted)
    ids |= match(
        old={id: item.text for id, item in old.items() if id not in ids.values()},
        new={place: each["text"] for place, each in enumerate(wanted) if place not in ids},
    )

    is_numbered = stored is None and not ids
    items = []
    for place, each in enumerate(wanted):
        if place not in ids:
            ids[place] = place + 1 if is_numbered else _new_id(taken={*old, *ids.values()})
        item = old.get(ids[place]) or Item(ids[place], each["text"])
        item = _with_done(item, each.get("done", item.done))
        if item.done and "tick" in each:
            item = item._replace(tick=each["tick"])
        items.append(item._replace(text=each["text"]))
    return as_stored(items)


def with_item_done(stored: str, id: int, done: bool) -> list[Given]:
    """Returns input for `clean_checklist` that ticks or unticks one item and changes no other."""
    items = {item.id: Given(id=item.id, text=item.text) for item in items_in(stored)}
    if id not in items:
        raise Invalid("checklist", _("That item has been removed."))
    items[id]["done"] = done
    return list(items.values())


def id_by_text(stored: str, text: str, nth: int) -> int:
    """Returns the id of the item with this text. `nth` picks among duplicates, counting from 0."""
    ids = [item.id for item in items_in(stored) if item.text == text]
    if nth not in range(len(ids)):
        raise Invalid("checklist", _("That item has been reworded or removed."))
    return ids[nth]


def following_task(stored: str, task_before: str, task_after: str) -> str:
    """Returns a to-do's checklist updated to its task's new items, keeping the to-do's ticks.

    `stored` is the to-do's checklist. It must still have the items of `task_before`, in order.
    """
    # Pair by position: a to-do imported from a sheet has its task's items under different ids.
    pairs = zip(items_in(task_before), items_in(stored), strict=True)
    own = {in_task.id: in_todo for in_task, in_todo in pairs}
    items = [
        own.get(item.id, item)._replace(id=item.id, text=item.text) for item in items_in(task_after)
    ]
    return as_stored(items)


def as_template(stored: str, escape: Callable[[str], str]) -> list[Given]:
    """Returns a to-do's items as input for a task made from it, with the same ids and no ticks."""
    return [Given(id=item.id, text=escape(item.text)) for item in items_in(stored)]


def _with_clean_texts(
    given: Sequence[Given | str], known: Collection[str], limit: int
) -> list[Given]:
    cleaned = []
    for each in given:
        item = Given(text=each) if isinstance(each, str) else each.copy()
        # Placeholders can fill a text past its limit, which must not block other changes.
        if item["text"] not in known:
            item["text"] = clean_line("checklist", item["text"], limit)
        cleaned.append(item)
    return cleaned


def _given_ids(wanted: Sequence[Given]) -> dict[int, int]:
    """Maps each item's index to its id, for the items that were given with an id."""
    ids: dict[int, int] = {}
    for place, each in enumerate(wanted):
        if "id" not in each:
            continue
        if each["id"] not in IDS:
            raise Invalid("checklist", _("An item’s id must be from 1 to {most}.", most=IDS[-1]))
        if each["id"] in ids.values():
            raise Invalid(
                "checklist", _("Two items have the id {id}. A new one needs none.", id=each["id"])
            )
        ids[place] = each["id"]
    return ids


def _new_id(taken: Collection[int]) -> int:
    # Ids are random because a counter could reuse one: Undo or a restore would rewind it, and a
    # task and its to-do would count separately. A page left open could then tick the wrong item.
    while True:
        id = secrets.choice(_LATER_IDS)
        if id not in taken:
            return id


def _with_done(item: Item, done: bool) -> Item:
    if done == item.done:
        return item
    return item._replace(done=done, tick=None)
