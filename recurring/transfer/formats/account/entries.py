"""The entries of our own export, checked one at a time so that few are in memory at once."""

import marshal
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from marshmallow import Schema, ValidationError

from recurring.invalid import Invalid
from recurring.transfer.items import refusal, refusal_at

Entry = dict[str, Any]


def is_our_export(start: str) -> bool:
    """Returns whether a file that begins with this text is our JSON export."""
    return bool(re.match(r'\ufeff?\s*\{\s*"format"\s*:\s*"recurring"', start))


def packed(found: Entry) -> Entry | bytes:
    """Returns a task or a to-do as bytes, at a third of the size, and any other object as it is."""
    is_item = isinstance(found.get("id"), int) and "title" in found and "format" not in found
    if is_item:
        return marshal.dumps(found)
    return found


def _first_fault(messages: Any) -> str:
    """Returns the first of marshmallow's nested messages, with the path to it."""
    path = []
    while isinstance(messages, dict):
        name, messages = next(iter(messages.items()))
        if isinstance(name, int):
            path.append(str(name + 1))
        elif name != "_schema":
            path.append(str(name))
    where = " ".join(path)[:100] or "all of it"
    return f"see {where}. {' '.join(messages)[:200]}"


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Turns a fault into a refusal of the file that says where it is."""
    try:
        yield
    except ValidationError as error:
        raise refusal(f"{where} is not valid: {_first_fault(error.messages)}") from None
    except Invalid as error:
        raise refusal_at(where, error) from None


def each_entry(part: Schema, entries: list[Any], name: str) -> Iterator[tuple[str, Entry]]:
    """Yields where each entry is, and its checked values. Empties `entries`, to free memory."""
    entries.reverse()
    for number in range(1, len(entries) + 1):
        where = f"{name} {number}"
        with reading(where):
            entry = entries.pop()
            if isinstance(entry, bytes):
                entry = marshal.loads(entry)
            loaded = part.load(entry)
        yield where, loaded
