"""Checklists. They are stored as lines of text, so that search and placeholders just work."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypedDict

from recurring.invalid import TITLE_LIMIT, Invalid, clean_line

CHECKLIST_LIMIT = 100
_OPEN, _DONE = "[ ] ", "[x] "


class Item(TypedDict):
    text: str
    done: bool


def clean_checklist(items: Sequence[Item], limit: int = TITLE_LIMIT) -> str:
    if len(items) > CHECKLIST_LIMIT:
        raise Invalid("checklist", f"A checklist can have {CHECKLIST_LIMIT} items at most.")
    return "\n".join(
        (_DONE if item["done"] else _OPEN)
        + clean_line("checklist", item["text"], limit, name="An item")
        for item in items
    )


def items_in(stored: str) -> list[Item]:
    lines = stored.splitlines()
    return [Item(text=line[len(_OPEN) :], done=line.startswith(_DONE)) for line in lines]


def unticked(texts: Iterable[str]) -> list[Item]:
    return [Item(text=text, done=False) for text in texts]


def texts_in(stored: str) -> list[str]:
    return [item["text"] for item in items_in(stored)]


def keeping_ticks(texts: Iterable[str], before: Sequence[Item]) -> list[Item]:
    """Items with the same text keep their own ticks, in order."""
    ticks = defaultdict[str, list[bool]](list)
    for item in reversed(before):
        ticks[item["text"]].append(item["done"])
    return [Item(text=text, done=bool(ticks[text] and ticks[text].pop())) for text in texts]


def with_ticks_of(old: str, fresh: str) -> str:
    """`fresh`, with those of its items ticked that were ticked in `old`."""
    items = keeping_ticks(texts_in(fresh), items_in(old))
    return "\n".join((_DONE if item["done"] else _OPEN) + item["text"] for item in items)
