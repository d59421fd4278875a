"""Checklists. They are stored as lines of text, so that search and placeholders just work."""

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


def with_ticks_of(old: str, fresh: str) -> str:
    """`fresh`, with those of its items ticked that were ticked in `old`."""
    ticked = {item["text"] for item in items_in(old) if item["done"]}
    return "\n".join((_DONE if text in ticked else _OPEN) + text for text in texts_in(fresh))
