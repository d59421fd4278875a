"""Changes to a checklist, in which each item keeps its id and its tick."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NotRequired, cast

from recurring.i18n import _, ngettext
from recurring.invalid import TITLE_LIMIT, Invalid, clean_line
from recurring.todos.checklist.asking import BLANK, ask_in, checked_ask_in
from recurring.todos.checklist.entering import Entry, amended, entered, is_rewording, reworded
from recurring.todos.checklist.items import BEFORE_A_VALUE, Item, all_items_in, as_stored, items_in
from recurring.todos.checklist.matching import match

CHECKLIST_LIMIT = 100
IDS = range(1, 2**31)
_LATER_IDS = IDS[2**24 :]


class Given(Entry):
    """An item as input from a person or a file. Omitted keys keep their stored values."""

    text: str
    id: NotRequired[int]
    exported: NotRequired[Item]
    """All that our JSON export says was entered for it. Only an import sets it."""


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
    to a stored item by its text, and keeps that one's id and entry. If as many are then left on
    each side, they are matched in order, and keep only their ids.
    """
    removed = [item for item in map(_removed_in, given) if item]
    given = [each for each in given if not _removed_in(each)]
    if len(given) > CHECKLIST_LIMIT:
        raise Invalid("checklist", too_many_items())
    before = all_items_in(stored or "")
    old = {item.id: item for item in before}
    wanted = _with_clean_texts(given, {item.text for item in before}, limit)
    ids = _given_ids([*wanted, *(Given(id=item.id, text=item.text) for item in removed)])
    listed = [item for item in before if not item.is_removed]
    ids |= match(*_unmatched(listed, wanted, ids))
    old_left, new_left = _unmatched(listed, wanted, ids)
    in_order = dict(zip(new_left, old_left, strict=True)) if len(old_left) == len(new_left) else {}
    ids |= in_order

    is_numbered = stored is None and not ids
    items = []
    for place, each in enumerate(wanted):
        if place not in ids:
            ids[place] = place + 1 if is_numbered else _new_id(taken={*old, *ids.values()})
        if "exported" in each:
            items.append(each["exported"]._replace(id=ids[place], text=each["text"]))
            continue
        item = old.get(ids[place]) or Item(ids[place], each["text"])
        is_the_same = place not in in_order
        new = reworded(item._replace(is_removed=False), each["text"], is_the_same=is_the_same)
        # A program that rewords an item sends back the tick that it read, which is no new one.
        is_echo = item.done and new.ask and not new.done and each.get("value") is None
        items.append(new if is_echo else entered(new, each))
    kept = _kept_of([*before, *removed], items)
    if len(kept) > max(CHECKLIST_LIMIT, len(before) - len(listed)):
        message = _("Too many items with readings have been removed from this checklist.")
        raise Invalid("checklist", message)
    return as_stored([*items, *kept])


def with_entries(stored: str, entries: Mapping[int, Entry]) -> list[Given]:
    """Returns input for `clean_checklist` that changes the items with these ids, and no others."""
    items = items_in(stored)
    if entries.keys() - {item.id for item in items}:
        raise Invalid("checklist", _("That item has been removed."))
    return [
        cast(Given, {"id": item.id, "text": item.text, **entries.get(item.id, {})})
        for item in items
    ]


def given_by_line(text: str, done: bool) -> Given:
    """Returns input for a line of a file, which has any value as `lines_in` writes it.

    A mark alone ticks no item that asks for a value.
    """
    if not (done and ask_in(text)):
        return Given(text=text, done=done)
    # The label, before the blank, can hold an arrow of its own.
    at = text.find(BEFORE_A_VALUE, text.index(BLANK))
    if at < 0:
        return Given(text=text)
    return Given(text=text[:at], value=text[at + len(BEFORE_A_VALUE) :])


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
    before = all_items_in(stored)
    own = {item.id: (item.text, item) for item in before if item.is_removed}
    # Pair by position: a to-do imported from a sheet has its task's items under different ids.
    for in_task, in_todo in zip(items_in(task_before), items_in(stored), strict=True):
        own[in_task.id] = (in_task.text, in_todo)
    items = []
    for item in items_in(task_after):
        was, old = own.pop(item.id, (item.text, item))
        new = reworded(old, item.text, is_the_same=is_rewording(was, item.text))
        items.append(amended(old, new, None)._replace(id=item.id, is_removed=False))
    taken = {item.id for item in items}
    for _text, item in own.values():
        if item.must_be_kept:
            id = _new_id(taken) if item.id in taken else item.id
            items.append(item._replace(id=id, is_removed=True))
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
            checked_ask_in(item["text"])
        cleaned.append(item)
    return cleaned


def _removed_in(given: Given | str) -> Item | None:
    item = None if isinstance(given, str) else given.get("exported")
    return item if item and item.is_removed else None


def _unmatched(
    old: Sequence[Item], wanted: Sequence[Given], ids: dict[int, int]
) -> tuple[dict[int, str], dict[int, str]]:
    """Returns the texts that have no match yet: the old ones by id, and the new ones by index."""
    return (
        {item.id: item.text for item in old if item.id not in ids.values()},
        {place: each["text"] for place, each in enumerate(wanted) if place not in ids},
    )


def _kept_of(before: Sequence[Item], listed: Sequence[Item]) -> list[Item]:
    """Returns the items that are no longer listed, but have a reading that must not be lost."""
    ids = {item.id for item in listed}
    gone = (item for item in before if item.id not in ids)
    return [item._replace(is_removed=True) for item in gone if item.must_be_kept]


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
