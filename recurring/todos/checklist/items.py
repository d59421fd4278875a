"""A checklist's items, and how one column of text stores them.

The column has a line for each item, such as `[x] Lock up`. `DETAILS` follows, and then JSON with
an object for each line: its id and its tick. The JSON is left out if it would only number the
lines from 1. A task's checklist has the same form with nothing ticked, so a to-do is given a copy
of it, ids and all, and its placeholders are filled as in any other text.
"""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

_OPEN = "[ ] "
_DONE = "[x] "
MARKS = (_OPEN, _DONE)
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


class Item(NamedTuple):
    id: int
    text: str
    done: bool = False
    tick: Tick | None = None
    """None if it is not done, or if it was imported as done from a file that names nobody."""


def items_in(stored: str) -> list[Item]:
    lines, _, details = stored.partition(DETAILS)
    steps = read_lines(lines)
    if not details:
        return [Item(id, text, done) for id, (text, done) in enumerate(steps, start=1)]
    return [
        Item(detail["id"], text, done, _tick_in(detail))
        for (text, done), detail in zip(steps, json.loads(details), strict=True)
    ]


def as_stored(items: Sequence[Item]) -> str:
    lines = as_lines((item.text, item.done) for item in items)
    details = [_detail_of(item) for item in items]
    if details == [{"id": id} for id in range(1, len(items) + 1)]:
        return lines
    return lines + DETAILS + json.dumps(details, separators=(",", ":"))


def lines_in(stored: str) -> str:
    """Returns the checklist as people and other apps are shown it, with no ids or names."""
    return stored.partition(DETAILS)[0]


def as_lines(steps: Iterable[tuple[str, bool]]) -> str:
    """Returns a line for each text, marked with whether it is done."""
    return "\n".join((_DONE if done else _OPEN) + text for text, done in steps)


def read_lines(lines: str) -> list[tuple[str, bool]]:
    """Returns each line's text and whether it is done. The lines may come from any file."""
    return [(line[len(_OPEN) :], line.startswith(_DONE)) for line in lines.splitlines()]


def texts_in(stored: str) -> list[str]:
    return [text for text, _ in read_lines(lines_in(stored))]


def progress(stored: str) -> str:
    """Returns how many items are done, such as 2/5."""
    lines = "\n" + stored
    done = lines.count("\n" + _DONE)
    total = lines.count("\n")
    return f"{done}/{total}"


def count_unticked(stored: str) -> int:
    return ("\n" + stored).count("\n" + _OPEN)


def _detail_of(item: Item) -> dict[str, Any]:
    tick = item.tick
    if tick is None:
        return {"id": item.id}
    detail = {"id": item.id, "by": tick.by, "at": tick.at.isoformat(), "owner": tick.owner_id}
    if tick.presser:
        detail["presser"] = tick.presser
    return detail


def _tick_in(detail: dict[str, Any]) -> Tick | None:
    if "by" not in detail:
        return None
    at = datetime.fromisoformat(detail["at"])
    return Tick(detail["by"], at, detail["owner"], detail.get("presser"))
