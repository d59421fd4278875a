"""Validating the entries (lists, tasks and to-dos) of our JSON export.

Entries are unpacked and validated one at a time, to limit memory use.
"""

import marshal
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from marshmallow import Schema, ValidationError

from recurring.i18n import _
from recurring.i18n.validation import translated_fault
from recurring.invalid import Invalid
from recurring.transfer.items import refusal, refusal_at

Entry = dict[str, Any]


def is_our_export(start: str) -> bool:
    """Returns whether a file that begins with this text is our JSON export."""
    return bool(re.match(r'\ufeff?\s*\{\s*"format"\s*:\s*"recurring"', start))


def packed(found: Entry) -> Entry | bytes:
    """A JSON object hook that marshals tasks and to-dos to bytes, using a third of the memory.

    Other objects are returned unchanged. `each_entry` unpacks the bytes.
    """
    is_item = isinstance(found.get("id"), int) and "title" in found and "format" not in found
    if is_item:
        return marshal.dumps(found)
    return found


def _first_fault(where: str, messages: Any) -> str:
    """Returns the first of marshmallow's nested messages, with the path to it."""
    path = []
    while isinstance(messages, dict):
        name, messages = next(iter(messages.items()))
        if isinstance(name, int):
            path.append(str(name + 1))
        elif name != "_schema":
            path.append(str(name))
    cause = " ".join(map(translated_fault, messages))[:200]
    if not path:
        return _("{where} is not valid. {cause}", where=where, cause=cause)
    return _(
        "{where} is not valid: see {path}. {cause}",
        where=where,
        path=" ".join(path)[:100],
        cause=cause,
    )


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Turns a validation error into an error that rejects the file and names `where`."""
    try:
        yield
    except ValidationError as error:
        raise refusal(_first_fault(where, error.messages)) from None
    except Invalid as error:
        raise refusal_at(where, error) from None


def each_entry(part: Schema, entries: list[Any], label: str) -> Iterator[tuple[str, Entry]]:
    """Yields each entry's place and validated values. `label` is a message: "List {number}".

    Empties `entries` as it goes, to free memory.
    """
    entries.reverse()
    for number in range(1, len(entries) + 1):
        where = _(label, number=number)
        with reading(where):
            entry = entries.pop()
            if isinstance(entry, bytes):
                entry = marshal.loads(entry)
            loaded = part.load(entry)
        yield where, loaded
