"""Exporting and importing `Phrase` values: text that is stored as a code and its values.

The export has the rendered text in the field itself, and the code and values under "phrases".
"""

import json
from typing import Any

from recurring.i18n import Reader, reading_as
from recurring.invalid import Invalid, clean_text
from recurring.transfer.formats.account.entries import Entry
from recurring.wording import Phrase

_LONGEST = 5000


def note_phrases(entry: Entry, *names: str) -> None:
    """Adds to `entry["phrases"]` the code and values of each named field that is a `Phrase`."""
    for name in names:
        if isinstance(text := entry.get(name), Phrase):
            entry.setdefault("phrases", {})[name] = text.as_data()


def phrases_in(entry: Entry, *names: str) -> dict[str, Phrase]:
    """Returns a `Phrase` for each named field whose exported code renders to its exported text.

    Other fields stay plain text. The two can disagree if the file is from another release or was
    edited by hand. An export is written for the default reader, so it is compared for that one.
    """
    found = {}
    for name in entry["phrases"].keys() & names:
        with reading_as(Reader()):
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
