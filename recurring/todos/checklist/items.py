"""A checklist's items, and how one column of text stores them.

The column has a line for each item, such as `[x] Lock up`. `DETAILS` follows, and then JSON with
an object for each line: its id, its tick, its value and its corrections. After those come the
items that were removed once they had a reading. The JSON is left out if it would only number the
lines from 1. A task's checklist has the same form with nothing ticked, so a to-do is given a copy
of it, ids and all, and its placeholders are filled as in any other text.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from recurring.i18n.messages import with_decimal_mark
from recurring.todos.checklist.asking import Ask, ask_in
from recurring.todos.checklist.numbers import Number, number_text
from recurring.wording import Phrase

Value = Number | str
_OPEN = "[ ] "
_DONE = "[x] "
MARKS = (_OPEN, _DONE)
VALUE_KEY = '"value":'
BEFORE_A_VALUE = " → "
# Python counts this as a line break, so no item's text can hold it.
DETAILS = "\x1e"


class Tick(NamedTuple):
    """Who ticked an item, and when."""

    by: str
    at: datetime
    owner_id: int
    """The to-do's owner (account or household) at the time. Outsiders are not shown the tick."""
    presser: str | None = None
    """The key of whoever ticked it, from `access.presser_for`. An imported tick has none."""
    arrived_at: datetime | None = None
    """When it reached the server, if that was well after `at`, which a device then gave."""


class Correction(NamedTuple):
    """An item as it was, and who replaced that and when."""

    was: "Item"
    by: Tick | None
    """None if a change to its task made it another item, or if the reader may not see who."""


class Item(NamedTuple):
    id: int
    text: str
    done: bool = False
    tick: Tick | None = None
    """None if it is not done, or if it was imported as done from a file that names nobody."""
    value: Value | None = None
    asked: str = ""
    """The text when the value was entered, which has the unit and the range that it keeps."""
    note: str = ""
    noted: Tick | None = None
    """Who wrote the note, and when."""
    corrections: tuple[Correction, ...] = ()
    """Oldest first."""
    is_removed: bool = False
    """It is no longer on the checklist, and is kept for its reading."""
    took_over: bool = False
    """Its id was once another item's, which a page that was left open may still show."""

    @property
    def ask(self) -> Ask | None:
        """What it asks for now, or None if it is only to be ticked."""
        return ask_in(self.text)

    @property
    def judged_by(self) -> Ask | None:
        """The unit and range of its value, or None if it has no value."""
        return ask_in(self.asked)

    @property
    def out_of_range(self) -> bool:
        ask = self.judged_by
        return ask is not None and ask.excludes(self.value)

    @property
    def label(self) -> str:
        """Its text without any blank, unit or range."""
        return (self.ask and self.ask.label) or self.text

    @property
    def value_text(self) -> str:
        if self.value is None or isinstance(self.value, str):
            return self.value or ""
        return number_text(self.value)

    @property
    def value_as_read(self) -> str:
        """Its value, with the reader's decimal mark if it is a number."""
        if isinstance(self.value, str):
            return self.value
        return with_decimal_mark(self.value_text)

    @property
    def reading(self) -> str:
        """Its value with its unit, as in "4 °C"."""
        ask = self.judged_by
        return f"{self.value_as_read} {ask.unit}".strip() if ask else ""

    @property
    def alarm(self) -> Phrase:
        """The words that say that its number is out of range."""
        assert self.judged_by
        reading = Phrase("reading.number", digits=self.value_text, unit=self.judged_by.unit)
        return Phrase("reading.out_of_range", item=self.label, reading=reading)

    @property
    def entry(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in ENTRY)

    @property
    def is_written_on(self) -> bool:
        return self.value is not None or bool(self.note)

    @property
    def must_be_kept(self) -> bool:
        """Says whether it has, or has had, a value or a note."""
        return self.is_written_on or any(each.was.is_written_on for each in self.corrections)

    def emptied(self) -> "Item":
        return self._replace(**{name: self._field_defaults[name] for name in ENTRY})

    def unsigned(self) -> "Item":
        return self.with_each_tick(lambda _tick: None)

    def with_each_tick(self, changed: Callable[[Tick], Tick | None]) -> "Item":
        """Returns it with every record of who and when passed through a function."""
        if not (self.tick or self.noted or self.corrections):
            return self
        return self._replace(
            tick=self.tick and changed(self.tick),
            noted=self.noted and changed(self.noted),
            corrections=tuple(
                Correction(was.with_each_tick(changed), by and changed(by))
                for was, by in self.corrections
            ),
        )


ENTRY = ("done", "tick", "value", "asked", "note", "noted")
"""The fields of an `Item` that say what was entered."""


def items_in(stored: str) -> list[Item]:
    """Returns the items that are on a checklist."""
    return [item for item in all_items_in(stored) if not item.is_removed]


def all_items_in(stored: str) -> list[Item]:
    """Returns the items that are on a checklist, and then those that are kept for a reading."""
    lines, _, written = stored.partition(DETAILS)
    steps = read_lines(lines)
    if not written:
        return [Item(id, text, done) for id, (text, done) in enumerate(steps, start=1)]
    details = json.loads(written)
    items = [
        _item_in(detail, detail["id"], text, done)
        for (text, done), detail in zip(steps, details, strict=False)
    ]
    for detail in details[len(steps) :]:
        item = _item_in(detail, detail["id"], detail["text"], detail["done"])
        items.append(item._replace(is_removed=True))
    return items


def as_stored(items: Sequence[Item]) -> str:
    listed = [item for item in items if not item.is_removed]
    lines = as_lines((item.text, item.done) for item in listed)
    details = [{"id": item.id, **_detail_of(item)} for item in listed]
    for item in items:
        if item.is_removed:
            details.append({"id": item.id, "text": item.text, "done": item.done} | _detail_of(item))
    if details == [{"id": id} for id in range(1, len(items) + 1)]:
        return lines
    return lines + DETAILS + json.dumps(details, separators=(",", ":"))


def lines_in(stored: str) -> str:
    """Returns the checklist as other apps are shown it: with its values, but no ids or names."""
    if not has_values(stored):
        return stored.partition(DETAILS)[0]
    return as_lines((_with_its_value(item), item.done) for item in items_in(stored))


def _with_its_value(item: Item) -> str:
    return item.text if item.value is None else item.text + BEFORE_A_VALUE + item.value_text


def has_values(stored: str) -> bool:
    """Says quickly whether a checklist may hold a value. Most hold none."""
    return VALUE_KEY in stored


def out_of_range_in(stored: str) -> list[Item]:
    if not has_values(stored):
        return []
    return [item for item in all_items_in(stored) if item.out_of_range]


def as_lines(steps: Iterable[tuple[str, bool]]) -> str:
    """Returns a line for each text, marked with whether it is done."""
    return "\n".join((_DONE if done else _OPEN) + text for text, done in steps)


def read_lines(lines: str) -> list[tuple[str, bool]]:
    """Returns each line's text and whether it is done. The lines may come from any file."""
    return [(line[len(_OPEN) :], line.startswith(_DONE)) for line in lines.splitlines()]


def texts_in(stored: str) -> list[str]:
    return [text for text, _ in read_lines(stored.partition(DETAILS)[0])]


def progress(stored: str) -> str:
    """Returns how many items are done, such as 2/5, or nothing if there are none."""
    done = ("\n" + stored).count("\n" + _DONE)
    total = done + count_unticked(stored)
    return f"{done}/{total}" if total else ""


def count_unticked(stored: str) -> int:
    return ("\n" + stored).count("\n" + _OPEN)


def _detail_of(item: Item) -> dict[str, Any]:
    detail = _signature(item.tick)
    if item.took_over:
        detail["took_over"] = True
    if item.value is not None:
        detail["value"] = item.value
        if item.asked != item.text:
            detail["asked"] = item.asked
    if item.note:
        detail |= {"note": item.note, "noted": _signature(item.noted)}
    if item.corrections:
        detail["corrections"] = [
            {"text": was.text, "was": _detail_of(was), **_signature(by)}
            for was, by in item.corrections
        ]
    return detail


def _item_in(detail: dict[str, Any], id: int, text: str, done: bool) -> Item:
    corrections = tuple(
        Correction(_item_in(each["was"], id, each["text"], True), _tick_in(each))
        for each in detail.get("corrections", ())
    )
    value = detail.get("value")
    asked = "" if value is None else detail.get("asked", text)
    note = detail.get("note", "")
    noted = _tick_in(detail["noted"]) if note else None
    return Item(
        id=id,
        text=text,
        done=done,
        tick=_tick_in(detail),
        value=value,
        asked=asked,
        note=note,
        noted=noted,
        corrections=corrections,
        took_over="took_over" in detail,
    )


def _signature(tick: Tick | None) -> dict[str, Any]:
    if tick is None:
        return {}
    detail = {"by": tick.by, "at": tick.at.isoformat(), "owner": tick.owner_id}
    if tick.presser:
        detail["presser"] = tick.presser
    if tick.arrived_at:
        detail["arrived"] = tick.arrived_at.isoformat()
    return detail


def _tick_in(detail: dict[str, Any]) -> Tick | None:
    if "by" not in detail:
        return None
    at = datetime.fromisoformat(detail["at"])
    arrived_at = datetime.fromisoformat(detail["arrived"]) if "arrived" in detail else None
    return Tick(detail["by"], at, detail["owner"], detail.get("presser"), arrived_at)
