"""Ticks, values and notes as they are entered, and the corrections that keep the earlier ones."""

from typing import NotRequired, TypedDict

from recurring.i18n import _
from recurring.invalid import Invalid, clean_line
from recurring.todos.checklist.asking import Ask, ask_in, without_range
from recurring.todos.checklist.items import Correction, Item, Tick, Value
from recurring.todos.checklist.numbers import number_as_read, read_number
from recurring.todos.checklist.rewording import Wording

VALUE_LIMIT = 200
NOTE_LIMIT = 500
CORRECTIONS_LIMIT = 20
# A packing list is ticked and unticked for ever, so only its latest bare ticks are kept.
_BARE_TICKS_KEPT = 3


class Entry(TypedDict):
    """What a person enters for an item. Omitted keys keep their stored values."""

    done: NotRequired[bool]
    value: NotRequired[Value | None]
    """A new one ticks the item, whatever `done` says. A blank one unticks it."""
    note: NotRequired[str | None]


def entered(item: Item, entry: Entry) -> Item:
    """Returns the item with an entry, or raises Invalid. `amended` then signs it."""
    value = _clean_value(item, entry["value"]) if "value" in entry else item.value
    note = item.note
    if "note" in entry:
        typed = (entry["note"] or "").strip()
        note = typed and clean_line("note", typed, NOTE_LIMIT)

    if value is not None and value != item.value:
        return item._replace(done=True, tick=None, value=value, asked=item.text, note=note)
    if not entry.get("done", item.done and value == item.value):
        if note and note != item.note:
            raise Invalid("note", _("Only an item that is checked off can have a note."))
        return item.emptied()
    if value != item.value or (item.ask and not item.done):
        raise Invalid("value", _("“{item}” needs a value.", item=item.label))
    return item._replace(done=True, note=note)


def reworded(item: Item, text: str, *, is_the_same: bool) -> Item:
    """Returns the item with another text. It is emptied unless its tick still answers that."""
    if text == item.text:
        return item
    is_the_same = is_the_same or _is_only_renamed(item.ask, ask_in(text))
    new = item._replace(text=text, took_over=item.took_over or not is_the_same)
    newly_asks = new.ask and not item.ask and item.value is None
    return new if is_the_same and not newly_asks else new.emptied()


def _is_only_renamed(old: Ask | None, new: Ask | None) -> bool:
    """Says whether two items ask for the same unit and range, whatever they are called."""
    if not (old and new and old.has_range):
        return False
    return (old.unit, old.low, old.high) == (new.unit, new.low, new.high)


def is_rewording(one: str, other: str) -> bool:
    if one == other:
        return True
    return Wording(without_range(one)).distance(Wording(without_range(other))) is not None


def amended(old: Item, new: Item, by: Tick | None) -> Item:
    """Returns `new`, signed `by` whoever changed it, and with what it replaces as a correction."""
    if new.entry == old.entry:
        return new
    is_retaken = (new.done, new.tick, new.value) != (old.done, old.tick, old.value)
    if new.done and is_retaken:
        new = new._replace(tick=by)
    if new.note != old.note:
        new = new._replace(noted=by if new.note else None)
    if old.done and (is_retaken or old.note):
        return with_correction(new, old, by)
    return new


def with_correction(item: Item, was: Item, by: Tick | None) -> Item:
    """Returns the item with one more of its earlier entries."""
    found = [*item.corrections, Correction(was._replace(corrections=(), is_removed=False), by)]
    bare = [each for each in found if not each.was.is_written_on]
    for each in bare[:-_BARE_TICKS_KEPT]:
        found.remove(each)
    return item._replace(corrections=tuple(found))


def require_room(old: Item, new: Item) -> None:
    if len(new.corrections) > max(CORRECTIONS_LIMIT, len(old.corrections)):
        message = _(
            "“{item}” has been corrected {most} times, which is the most that can be kept.",
            item=new.label,
            most=CORRECTIONS_LIMIT,
        )
        raise Invalid("value", message)


def clean_value(ask: Ask, given: Value) -> Value:
    """Returns a value that is not blank as it is stored: a number or a line of text."""
    if not isinstance(given, str):
        number = read_number(given)
        return number if ask.is_number else number_as_read(number)
    text = clean_line("value", given, VALUE_LIMIT)
    if not ask.is_number:
        return text
    # People type the unit too, as in "4°".
    for unit in (ask.unit, ask.unit.lstrip("°"), "°"):
        if unit and text.lower().endswith(unit.lower()) and not unit[0].isdigit():
            bare = text[: -len(unit)].strip()
            # An error quotes all of a word that only ends as the unit does.
            return read_number(bare if any(map(str.isdigit, bare)) else text)
    return read_number(text)


def _clean_value(item: Item, given: Value | None) -> Value | None:
    if given is None or (isinstance(given, str) and not given.strip()):
        return None
    if given == item.value:
        return item.value
    if item.ask is None:
        message = _("“{item}” takes no value. One that does has ___ in its text.", item=item.text)
        raise Invalid("value", message)
    return clean_value(item.ask, given)
