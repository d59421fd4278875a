"""Describes what an edit did to a checklist."""

from collections.abc import Iterator

from recurring.activity.readings import of_a_note, of_readings
from recurring.activity.values import Times
from recurring.changes.record import Edit
from recurring.i18n import _
from recurring.todos.checklist import Item, Tick, items_in
from recurring.todos.fields import AT_ONCE


def of_a_checklist(edit: Edit, times: Times) -> Iterator[str]:
    before, after = edit.fields["checklist"]
    old = {item.id: item for item in items_in(before)}
    new = {item.id: item for item in items_in(after)}
    for item in old.values():
        if item.id not in new:
            yield _("removed the item “{item}”", item=item.text)
    for item in new.values():
        if item.id not in old:
            yield _("added the item “{item}”", item=item.text)
        elif (text := old[item.id].text) != item.text:
            yield _("reworded the item “{old}” to “{new}”", old=text, new=item.text)
    for item in new.values():
        was = old.get(item.id) or Item(item.id, item.text)
        if item.value is not None or was.value is not None:
            yield from (_dated(edit, times, *each) for each in of_readings(was, item, edit))
        elif item.done != was.done:
            yield _ticking(edit, times, item)
        if item.done and item.note != was.note:
            yield of_a_note(item)


def _ticking(edit: Edit, times: Times, item: Item) -> str:
    """Describes a change to an item's tick. Undo can put back one that someone else made."""
    if not item.done:
        return _("unchecked “{item}”", item=item.text)
    tick = item.tick
    if not tick or tick.by != edit.by_name:
        return _("put back the check mark on “{item}”", item=item.text)
    return _dated(edit, times, _("checked off “{item}”", item=item.text), tick)


def _dated(edit: Edit, times: Times, said: str, tick: Tick | None) -> str:
    if tick and edit.at - tick.at > AT_ONCE:
        return _("{closed_it}, dated {when}", closed_it=said, when=times.when(tick.at))
    return said
