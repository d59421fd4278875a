"""Checklists. They are stored as lines of text, so that search and placeholders just work.

An item is known by its text and by how many before it have the same text, never by its position.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypedDict

from recurring.invalid import TITLE_LIMIT, Invalid, clean_line

CHECKLIST_LIMIT = 100
TOO_MANY = f"A checklist can have {CHECKLIST_LIMIT} items at most."
MARKS = _OPEN, _DONE = "[ ] ", "[x] "

Identity = tuple[str, int]


class Item(TypedDict):
    text: str
    done: bool


def clean_checklist(items: Sequence[Item], limit: int = TITLE_LIMIT) -> str:
    if len(items) > CHECKLIST_LIMIT:
        raise Invalid("checklist", TOO_MANY)
    return as_stored(
        Item(text=clean_line("checklist", item["text"], limit, name="An item"), done=item["done"])
        for item in items
    )


def as_stored(items: Iterable[Item]) -> str:
    return "\n".join((_DONE if item["done"] else _OPEN) + item["text"] for item in items)


def items_in(stored: str) -> list[Item]:
    lines = stored.splitlines()
    return [Item(text=line[len(_OPEN) :], done=line.startswith(_DONE)) for line in lines]


def progress(stored: str) -> str:
    """Such as 2/5."""
    lines = "\n" + stored
    return "{}/{}".format(lines.count("\n" + _DONE), lines.count("\n"))


def count_unticked(stored: str) -> int:
    return ("\n" + stored).count("\n" + _OPEN)


def unticked(texts: Iterable[str]) -> list[Item]:
    return [Item(text=text, done=False) for text in texts]


def texts_in(stored: str) -> list[str]:
    return [item["text"] for item in items_in(stored)]


def identities(texts: Iterable[str]) -> list[Identity]:
    seen, found = Counter[str](), []
    for text in texts:
        found.append((text, seen[text]))
        seen[text] += 1
    return found


def ticks_in(stored: str) -> dict[Identity, bool]:
    """In the checklist's order."""
    ticks = (item["done"] for item in items_in(stored))
    return dict(zip(identities(texts_in(stored)), ticks, strict=True))


def with_ticks(texts: Iterable[str], ticks: dict[Identity, bool]) -> list[Item]:
    return [Item(text=each[0], done=ticks.get(each, False)) for each in identities(texts)]


def reversed_edit(before: str, after: str, current: str) -> str | None:
    """`current`, less the edit from `before` to `after`. None if both changed the same thing."""
    was, became, now = ticks_in(before), ticks_in(after), ticks_in(current)
    reworded = list(was) != list(became)
    toggled = {each: was[each] for each in was.keys() & became.keys() if was[each] != became[each]}
    if (reworded and list(now) != list(became)) or toggled.keys() - now.keys():
        return None
    return as_stored(with_ticks(texts_in(before if reworded else current), was | now | toggled))
