"""`Phrase`: a string that remembers the code and values that it was rendered from."""

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from string import Formatter
from typing import Any, Self

from recurring.i18n import Reader, reader
from recurring.i18n.messages import catalogue, number
from recurring.wording import channels, imports, notices, rows, runs, undo, ways_in
from recurring.wording.choosing import CHOOSERS, SELECTORS
from recurring.wording.formats import FORMATS, LIST_FORMATS, Formats

# The prefix of a stored phrase. U+FDD0 is a Unicode noncharacter, reserved for internal use, and
# `clean_text` rejects user text that contains the full prefix.
MARK = "\ufdd0phrase"
# Each wording is a gettext message, or a (singular, plural) pair selected by the `count` value.
WORDINGS: Mapping[str, str | tuple[str, str]] = {
    **channels.WORDINGS,
    **imports.WORDINGS,
    **notices.WORDINGS,
    **rows.WORDINGS,
    **runs.WORDINGS,
    **undo.WORDINGS,
    **ways_in.WORDINGS,
}


class Phrase(str):
    """A `str` in the reader's language, which is stored in the database as its code and values.

    For example, `Phrase("http.status", status=500)` equals "HTTP 500". A value can be a string, a
    number, another phrase, or a list of those. Pass dates as ISO strings.
    """

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, /, **values: Any) -> Self:
        phrase = super().__new__(cls, _Wording(FORMATS).of(code, **values))
        phrase.code = code
        phrase.values = values
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Phrase, self.code, **self.values), ()

    def in_words(self, formats: Formats) -> str:
        """Renders the phrase with `formats` overriding the default format specs, such as `day`."""
        return _Wording({**FORMATS, **formats}).of(self.code, **self.values)

    def as_data(self) -> dict[str, Any]:
        """Returns the code and the values, in a form that JSON can hold."""
        values = {name: _as_data(self.values[name]) for name in sorted(self.values)}
        return {"code": self.code, **values}

    @staticmethod
    def from_data(data: Any) -> "Phrase":
        """Reads what `as_data` gave. Raises ValueError for anything else."""
        try:
            values = {name: _from_data(value) for name, value in data.items() if name != "code"}
            return Phrase(data["code"], **values)
        except (AttributeError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise ValueError("It is not a known code with its values.") from error


def code_of(text: str | None) -> str | None:
    """Returns a phrase's code, or None for any other text."""
    if isinstance(text, Phrase):
        return text.code
    return None


def reworded(text: str) -> str:
    """Words a phrase again for the present reader, who may not be the one it was loaded for."""
    if isinstance(text, Phrase):
        return Phrase(text.code, **text.values)
    return text


def several(*phrases: Phrase | None) -> Phrase | None:
    """Joins the phrases as consecutive sentences, skipping None. Returns None if none is left."""
    parts = [each for each in phrases if each]
    if len(parts) > 1:
        return Phrase("change.several", parts=parts)
    return next(iter(parts), None)


def to_stored(value: Any) -> Any:
    """Returns the text that a phrase is stored as. Any other value is stored as it is."""
    if isinstance(value, Phrase):
        return MARK + json.dumps(value.as_data(), ensure_ascii=False, separators=(",", ":"))
    return value


def from_stored(value: Any) -> Any:
    """Decodes a stored phrase. Any other value is returned unchanged."""
    if isinstance(value, str) and value.startswith(MARK):
        return _read(value, reader())
    return value


@lru_cache(maxsize=1024)
def _read(stored: str, _reader: Reader) -> str:
    """Decodes a phrase. The reader is an argument so that each has their own cached words."""
    try:
        return Phrase.from_data(json.loads(stored.removeprefix(MARK)))
    except ValueError:
        # Return the raw text, so that one corrupt value does not break a whole list.
        return stored


def _as_data(value: Any) -> Any:
    if isinstance(value, Phrase):
        return value.as_data()
    if isinstance(value, list):
        return [_as_data(each) for each in value]
    return value


def _from_data(value: Any) -> Any:
    if isinstance(value, dict):
        return Phrase.from_data(value)
    if isinstance(value, list):
        return [_from_data(each) for each in value]
    return value


class _Wording(Formatter):
    def __init__(self, formats: Formats) -> None:
        self._formats = formats

    def of(self, code: str, /, **values: Any) -> str:
        if code in SELECTORS:
            return code
        if code in CHOOSERS:
            return CHOOSERS[code](self.of, **values)
        wording = WORDINGS[code]
        if isinstance(wording, str):
            return self.vformat(catalogue().gettext(wording), (), values)
        count = values["count"]
        message = catalogue().ngettext(*wording, count)
        return self.vformat(message, (), values | {"count": number(count)})

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return self.of(value.code, **value.values)
        if isinstance(value, list):
            parts = [self.format_field(each, "") for each in value]
            return LIST_FORMATS[format_spec](parts)
        if format_spec in self._formats:
            return self._formats[format_spec](value)
        return format(value, format_spec)
