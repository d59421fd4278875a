"""Checklists in our JSON export.

Before version 3, items had no ids and did not record who ticked them.
"""

from collections.abc import Sequence
from datetime import UTC

from recurring.i18n import _
from recurring.invalid import TITLE_LIMIT, Invalid, clean_line
from recurring.todos.checklist import Correction, Given, Item, Tick, ask_in
from recurring.todos.checklist.entering import NOTE_LIMIT, clean_value, with_correction
from recurring.todos.checklist.ticks import item_as_json
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.importing.draft import FILLED_ROOM


def items_of_task(texts: list[str], ids: list[int]) -> list[Given]:
    if not ids:
        return [Given(text=text) for text in texts]
    if len(ids) != len(texts):
        raise Invalid("checklist_ids", _("There must be one id for each item of the checklist."))
    return [Given(id=id, text=text) for id, text in zip(ids, texts, strict=True)]


def exported_checklist(items: Sequence[Item]) -> Entry:
    """Returns a to-do's items, under the names that its entry has for them."""
    found: Entry = {}
    for item in items:
        name = "removed_items" if item.is_removed else "checklist"
        found.setdefault(name, []).append(_brief(item_as_json(item)))
    return found


def items_of_todo(todo: Entry, user_id: int) -> list[Given]:
    """Returns a to-do's checklist items. Only the importing account can see who ticked them."""
    found = []
    for step in todo["items"]:
        given = Given(text=step["text"], exported=_item(step, user_id))
        if "id" in step:
            given["id"] = step["id"]
        found.append(given)
    for step in todo["removed_items"]:
        item = _item(step, user_id)._replace(is_removed=True)
        found.append(Given(text=item.text, exported=item))
    return found


def _brief(entry: Entry) -> Entry:
    """Returns an item or a correction without what is blank, or follows from the rest."""
    del entry["out_of_range"]
    if entry["asked"] == entry["text"]:
        del entry["asked"]
    entry["corrections"] = [_brief(each) for each in entry.get("corrections", ())] or None
    return {name: value for name, value in entry.items() if value is not None}


def _item(step: Entry, user_id: int) -> Item:
    id = step.get("id", 0)
    corrections = tuple(
        Correction(_entered(id, each, user_id), _tick(each, "corrected_", user_id))
        for each in step["corrections"]
    )
    item = _entered(id, step, user_id)._replace(corrections=corrections)
    if not step["done"] and item.value is None:
        return item.emptied()
    if item.ask and item.value is None:
        # A tick does not answer an item that asks for a value, but who made it is kept.
        return with_correction(item.emptied(), item, None)
    return item


def _entered(id: int, step: Entry, user_id: int) -> Item:
    item = Item(id, _text(step["text"]), True, _tick(step, "", user_id))
    if step["note"]:
        note = clean_line("note", step["note"], NOTE_LIMIT)
        item = item._replace(note=note, noted=_tick(step, "note_", user_id))
    if step["value"] is None:
        return item
    asked = _text(step["asked"] or item.text)
    ask = ask_in(asked)
    if ask is None:
        raise Invalid("checklist", _("“{item}” has a value, but asks for none.", item=item.text))
    return item._replace(value=clean_value(ask, step["value"]), asked=asked)


def _text(text: str) -> str:
    return clean_line("checklist", text, FILLED_ROOM * TITLE_LIMIT)


def _tick(step: Entry, prefix: str, user_id: int) -> Tick | None:
    name = step[f"{prefix}by"]
    at = step[f"{prefix}at"]
    if not (name and at):
        return None
    arrived_at = step[f"{prefix}arrived_at"]
    tick = Tick(clean_line("checklist", name), at.astimezone(UTC), user_id)
    return tick._replace(arrived_at=arrived_at and arrived_at.astimezone(UTC))
