"""Reading other apps' JSON, in which any value may be missing, null or of the wrong type."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from recurring.i18n import N_, _, ngettext
from recurring.i18n.messages import number
from recurring.invalid import Invalid
from recurring.transfer.formats.archive import Archive
from recurring.transfer.formats.text import as_utf8
from recurring.transfer.items import Source, refusal

T = TypeVar("T")

NOT_A_LIST = N_("{where}: its “{name}” must be a list.")
NOT_AN_OBJECT = N_("{where}: its “{name}” must be an object.")

# Enough for as many of Vikunja's tasks as an import can have.
_UNPACKED_SIZE = 50 * 2**20
_UNPACKED_VALUES = 2_500_000
_BETWEEN = re.compile(r"\s*,?\s*")


def json_in(text: str, each_object: Callable[[dict[str, Any]], Any] | None = None) -> list[Any]:
    """Returns the values of a JSON array, or values that follow one another with no array.

    Taskwarrior can write either. Raises Invalid, with the cause, if the text is not JSON.
    """
    decoder = json.JSONDecoder(object_hook=each_object)
    values = []
    position = len(text) - len(text.lstrip())
    try:
        while position < len(text):
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            if separator := _BETWEEN.match(text, position):
                position = separator.end()
    except json.JSONDecodeError as error:
        is_at_the_end = re.fullmatch(r"[\w.+-]*\s*", text[error.pos :])
        if is_at_the_end or error.msg.startswith("Unterminated"):
            raise refusal(_("That is not valid JSON: it is cut short. Export it again.")) from None
        raise refusal(
            _(
                "That is not valid JSON: it goes wrong at line {line}, column {column}.",
                line=number(error.lineno),
                column=number(error.colno),
            )
        ) from None
    except (ValueError, RecursionError):
        raise refusal(
            _("That JSON is nested too deeply, or has a number that is too long.")
        ) from None
    if len(values) == 1 and isinstance(values[0], list):
        return values[0]
    return values


def unpacked_json(archive: Archive, name: str, source: Source) -> list[Any]:
    """Returns the values of a JSON file in the archive, unless it is too large."""
    data = archive.read(name)
    # A small ZIP file can hold JSON that would take gigabytes once it is parsed.
    if len(data) > _UNPACKED_SIZE or sum(map(data.count, b",{[")) > _UNPACKED_VALUES:
        raise refusal(
            ngettext(
                "{name} can have {megabytes} MB and {count} value at most.",
                "{name} can have {megabytes} MB and {count} values at most.",
                _UNPACKED_VALUES,
                name=name,
                megabytes=_UNPACKED_SIZE // 2**20,
            )
        )
    text = as_utf8(data, source).decode()
    del data
    return json_in(text)


@dataclass
class Entry:
    """A JSON object with typed getters.

    A missing value reads as empty, and a value of the wrong type rejects the file.
    """

    where: str
    values: dict[str, Any]

    def text(self, name: str) -> str:
        return self._get(name, str, N_("{where}: its “{name}” must be text.")) or ""

    def number(self, name: str, default: int = 0) -> int:
        # Tools that rewrite JSON can turn 3 into 3.0 or "3".
        if whole := re.fullmatch(r"(-?[0-9]{1,20})(\.0)?", str(self.values.get(name))):
            return int(whole[1])
        found = self._get(name, int, N_("{where}: its “{name}” must be a whole number."))
        if found is None:
            return default
        return found

    def flag(self, name: str) -> bool:
        return bool(self._get(name, bool, N_("{where}: its “{name}” must be true or false.")))

    def texts(self, name: str) -> list[str]:
        """Returns a list of words or numbers, each as text."""
        found = self._get(name, list, NOT_A_LIST) or []
        if not all(isinstance(each, str | int) for each in found):
            raise self.wrong(name, N_("{where}: its “{name}” must be a list of words or numbers."))
        return [str(each) for each in found]

    def instant(self, name: str) -> datetime | None:
        text = self.text(name)
        if not text:
            return None
        with suppress(ValueError):
            found = datetime.fromisoformat(text)
            if found.tzinfo and found.year <= 1970:
                # Apps that are written in Go give the year 1 for no date.
                return None
            if found.tzinfo and found.year < 2299:
                return found
        raise self.wrong(
            name, N_("{where}: its “{name}” must be a time like 2026-03-09T07:30:00Z.")
        )

    def embedded(self, name: str) -> "Entry":
        """Returns an object that may have been written as text that holds JSON."""
        found = self.values.get(name)
        if isinstance(found, str):
            with suppress(ValueError, RecursionError):
                found = json.loads(found or "null")
        return Entry(self.where, {name: found}).part(name)

    def part(self, name: str) -> "Entry":
        return Entry(self.where, self._get(name, dict, NOT_AN_OBJECT) or {})

    def parts(self, name: str) -> list["Entry"]:
        found = self._get(name, list, NOT_A_LIST) or []
        if not all(isinstance(each, dict) for each in found):
            raise self.wrong(name, N_("{where}: its “{name}” must be a list of objects."))
        return [Entry(self.where, each) for each in found]

    def wrong(self, name: str, message: str) -> Invalid:
        """Returns the error for a named value. `message` is given `where` and `name`."""
        return refusal(_(message, where=self.where, name=name))

    def _get(self, name: str, kind: type[T], message: str) -> T | None:
        found = self.values.get(name)
        if found is None or isinstance(found, kind):
            return found
        raise self.wrong(name, message)
