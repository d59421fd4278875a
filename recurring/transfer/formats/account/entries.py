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
    return bool(re.match(r'\ufeff?\s*\{\s*"format"\s*:\s*"recurring"', start))


def packed(found: Entry) -> Entry | bytes:
    """Tasks and to-dos wait for their turn as bytes, at a third of the size."""
    is_item = isinstance(found.get("id"), int) and "title" in found and "format" not in found
    return marshal.dumps(found) if is_item else found


def _first_fault(messages: Any) -> str:
    path = []
    while isinstance(messages, dict):
        name, messages = next(iter(messages.items()))
        path += [] if name == "_schema" else [str(name + 1 if isinstance(name, int) else name)]
    return f"see {' '.join(path)[:100] or 'all of it'}. {' '.join(messages)[:200]}"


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
    """Empties `entries` as it goes, to free their memory."""
    entries.reverse()
    for number in range(1, len(entries) + 1):
        with reading(f"{name} {number}"):
            entry = entries.pop()
            loaded = part.load(marshal.loads(entry) if isinstance(entry, bytes) else entry)
        yield f"{name} {number}", loaded
