"""The kinds of value that a plain field can have.

A value has three forms: *given* to a verb or in JSON, *stored* in a column, and as *text* in a
form's control or a file's cell.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields, validate

from recurring.todos.reminding import minutes_in, too_many_reminders

NEVER = "never"
_MOST_ITEMS = 100


def unchanged(value: Any) -> Any:
    return value


def _text_or_blank(stored: Any) -> str:
    return str(stored or "")


@dataclass(frozen=True)
class Kind:
    """How one kind of value converts between its given, stored and text forms."""

    json: Callable[..., fields.Field[Any]]
    """Builds the marshmallow field for the API's or the export's schema."""
    blank: Any
    """What is stored until a value is given."""
    from_text: Callable[[str], Any]
    """Returns the given value for a text that is not empty. It may raise ValueError."""
    as_text: Callable[[Any], str] = _text_or_blank
    """Returns the text of a stored value."""
    as_given: Callable[[Any], Any] = unchanged
    """Returns a stored value in the form in which it is given."""


class LimitedList(fields.List[Any]):
    """A list field that checks its length first, since validating a million items takes seconds."""

    def __init__(
        self, inner: Any, *, most: int, too_many: Callable[[], str], **options: Any
    ) -> None:
        super().__init__(inner, **options)
        self._most = most
        self._too_many = too_many

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if isinstance(value, list) and len(value) > self._most:
            raise ValidationError(self._too_many())
        return super()._deserialize(value, *args, **options)


class StoredList(LimitedList):
    """A schema field for a value that is a list in JSON but a single string in its column."""

    def __init__(self, inner: fields.Field[Any], read: Callable[[str], Any], **options: Any):
        super().__init__(inner, most=_MOST_ITEMS, **options)
        self._read = read

    def _serialize(self, value: Any, *args: Any, **options: Any) -> Any:
        return self._read(value) if isinstance(value, str) else value


def choice_of(choices: Collection[str], usual: str) -> Kind:
    json = partial(fields.String, validate=validate.OneOf(list(choices)))
    return Kind(json, usual, from_text=str)


def _is_true(text: str) -> bool:
    return text.lower() == "true"


def _minutes_json(**options: Any) -> StoredList:
    each = fields.Integer(strict=True)
    return StoredList(each, minutes_in, allow_none=True, too_many=too_many_reminders, **options)


def _minutes_from_text(text: str) -> list[int]:
    if text == NEVER:
        return []
    return [int(each) for each in text.split()]


def _minutes_as_text(stored: str | None) -> str:
    if stored == "":
        return NEVER
    return stored or ""


FLAG = Kind(partial(fields.Boolean, truthy={True}, falsy={False}), False, from_text=_is_true)
COUNT = Kind(partial(fields.Integer, strict=True), 0, from_text=int)
OPTIONAL_NUMBER = Kind(partial(fields.Integer, strict=True, allow_none=True), None, from_text=int)
OPTIONAL_TEXT = Kind(partial(fields.String, allow_none=True), None, from_text=str)
OPTIONAL_DAY = Kind(partial(fields.Date, allow_none=True), None, from_text=date.fromisoformat)
MINUTES = Kind(_minutes_json, None, _minutes_from_text, _minutes_as_text, as_given=minutes_in)
