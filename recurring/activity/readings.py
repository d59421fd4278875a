"""Describes what an edit did to the value and the note of a checklist's item."""

from collections.abc import Iterator

from recurring.changes.record import Edit
from recurring.i18n import _
from recurring.todos.checklist import Item, Tick


def of_readings(old: Item, new: Item, edit: Edit) -> Iterator[tuple[str, Tick | None]]:
    """Yields each sentence, with the tick that dates it if the edit's author made that."""
    label = new.label
    if new.value == old.value:
        # A value that arrives after a later one goes straight among the corrections.
        for late, _by in new.corrections[len(old.corrections) :]:
            if late.value != new.value:
                said = _("entered {value} for “{item}”", value=_in_words(late), item=label)
                yield said, late.tick
        return
    tick = new.tick if new.tick and new.tick.by == edit.by_name else None
    if new.value is None:
        yield _("took back {value} for “{item}”", value=old.reading, item=old.label), None
    elif old.value is None:
        yield _("entered {value} for “{item}”", value=_in_words(new), item=label), tick
    else:
        values = {"old": old.reading, "new": _in_words(new)}
        yield _("corrected “{item}” from {old} to {new}", item=label, **values), tick


def of_a_note(item: Item) -> str:
    if item.note:
        return _("noted on “{item}”: {note}", item=item.label, note=item.note)
    return _("removed the note on “{item}”", item=item.label)


def _in_words(item: Item) -> str:
    return _("{value} (out of range)", value=item.reading) if item.out_of_range else item.reading
