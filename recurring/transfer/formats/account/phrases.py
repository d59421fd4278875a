"""Our own phrases in the export, which gives each one's words and, beside them, its code."""

import json
from typing import Any

from recurring.invalid import Invalid, clean_text
from recurring.transfer.formats.account.entries import Entry
from recurring.wording import Phrase

_LONGEST = 5000


def note_phrases(entry: Entry, *names: str) -> None:
    """Adds the codes of those of an entry's fields that are phrases."""
    for name in names:
        if isinstance(text := entry.get(name), Phrase):
            entry.setdefault("phrases", {})[name] = text.as_data()


def phrases_in(entry: Entry, *names: str) -> dict[str, Phrase]:
    """Returns those of an entry's fields for which it has a code that says the same.

    The words of any other stand as they are: the file may be older, newer, or edited by hand.
    """
    found = {}
    for name in entry["phrases"].keys() & names:
        phrase = _read(entry["phrases"][name])
        if phrase and phrase == entry[name]:
            found[name] = phrase
    return found


def _read(data: Any) -> Phrase | None:
    try:
        clean_text("phrases", json.dumps(data, ensure_ascii=False), _LONGEST)
        return Phrase.from_data(data)
    except (Invalid, ValueError, RecursionError):
        return None
