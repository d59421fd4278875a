"""Converts points between the number that a person gives and the hundredths that are stored."""

import re
import unicodedata
from functools import partial
from typing import Any

from marshmallow import fields

from recurring.i18n import _
from recurring.i18n.messages import number
from recurring.invalid import Invalid
from recurring.todos.declaring.kinds import Kind

MOST_POINTS = 1_000_000
# A comma before three digits separates thousands for many people, so it is not read as a point.
_TYPED = re.compile(r"[0-9]{1,12}([.,][0-9]{0,2})?|[.,][0-9]{1,2}")


def clean_points(given: float | None) -> int | None:
    """Returns what a to-do is worth, in hundredths."""
    if given is None:
        return None
    if not 0 <= given <= MOST_POINTS or not is_in_hundredths(given):
        message = _(
            "Points must be a number from 0 to {most}, such as 5 or 0.50, with two decimals at "
            "most.",
            most=number(MOST_POINTS),
        )
        raise Invalid("points", message)
    return round(given * 100)


def is_in_hundredths(given: float) -> bool:
    return round(given * 100) / 100 == given


def as_number(hundredths: int | None) -> float | None:
    """Returns stored points as they are given in JSON: 5, and not 5.0."""
    if hundredths is None:
        return None
    if hundredths % 100 == 0:
        return hundredths // 100
    return hundredths / 100


def as_text(hundredths: int | None) -> str:
    """Returns stored points as they are typed: "5" or "0.50"."""
    if hundredths is None:
        return ""
    whole, part = divmod(abs(hundredths), 100)
    sign = "-" if hundredths < 0 else ""
    return f"{sign}{whole}.{part:02}" if part else f"{sign}{whole}"


def from_text(text: str) -> float:
    """Returns the number that was typed, as in "0.50" or "$0.50". Raises ValueError if none was."""
    digits = text.strip()
    if digits and _is_a_currency(digits[0]):
        digits = digits[1:].strip()
    elif digits and _is_a_currency(digits[-1]):
        digits = digits[:-1].strip()
    if not _TYPED.fullmatch(digits):
        raise ValueError(text)
    return float(digits.replace(",", "."))


def _is_a_currency(sign: str) -> bool:
    # In a list of dollars, "50¢" is not 50.
    return unicodedata.category(sign) == "Sc" and sign not in "¢￠"


class Amount(fields.Float):
    """A schema field that gives stored points as a number, and takes only a JSON number."""

    def _serialize(self, value: Any, *args: Any, **options: Any) -> float | None:
        return as_number(value)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, *args, **options)


POINTS = Kind(partial(Amount, allow_none=True), None, from_text, as_text, as_given=as_number)
