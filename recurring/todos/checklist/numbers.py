"""Numbers as people type them into a checklist, and as it shows them."""

import math
import re
from decimal import Decimal

from recurring.i18n import _
from recurring.i18n.messages import decimal_mark, with_decimal_mark
from recurring.invalid import Invalid, shortened

Number = int | float
# A float gives back any number of this many digits exactly, so none gains noise.
MOST_DIGITS = 15
MINUSES = "-−–—‐‑－"
NUMBER = rf"(?:[+{re.escape(MINUSES)}] ?)?(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_IN_ASCII = str.maketrans(dict.fromkeys(MINUSES, "-") | {",": ".", " ": None})
_OTHER_MARKS = str.maketrans("，．٫", ",..")
_MAY_BE_THOUSANDS = re.compile(r"\D*(?!0)\d{1,3}([.,])\d{3}")

# With both marks, as in 1.250,50 or 1,250.50, the first can only stand between thousands.
_WITH_THOUSANDS = re.compile(r"\D*(?!0)\d{1,3}([.,])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+")


def read_number(typed: str | Number, field: str = "value", mark: str | None = None) -> Number:
    """Returns the number that was typed or sent. Raises Invalid if it is none, or may be two.

    A point or a comma will do. Before three digits only `mark` is sure, by default the reader's.
    """
    if not isinstance(typed, str):
        return _rounded(typed, field)
    text = typed.strip().translate(_OTHER_MARKS)
    if both := _WITH_THOUSANDS.fullmatch(text):
        text = text.replace(both[1], "")
    if not re.fullmatch(NUMBER, text):
        message = _(
            "“{typed}” is not a number. Type one such as 4, -18 or 3.5.", typed=shortened(typed, 40)
        )
        raise Invalid(field, message)
    mark = mark or decimal_mark()
    grouped = _MAY_BE_THOUSANDS.fullmatch(text)
    if grouped and grouped[1] != mark:
        message = _(
            "“{typed}” can be read in two ways. Type {whole} or {fraction}.",
            typed=text,
            whole=text.replace(grouped[1], ""),
            fraction=text.replace(grouped[1], mark),
        )
        raise Invalid(field, message)
    if sum(map(str.isdigit, text)) > MOST_DIGITS:
        raise _too_long(field)
    return _plain(float(text.translate(_IN_ASCII)))


def number_text(number: Number) -> str:
    """Returns a number in full, with a decimal point, as it is stored and exported."""
    return format(Decimal(repr(number)), "f")


def number_as_read(number: Number) -> str:
    """Returns a number in full, as the reader writes it. `read_number` reads it back."""
    return with_decimal_mark(number_text(number))


def _rounded(number: Number, field: str) -> Number:
    """Drops the noise from a number that a program worked out, such as 0.1 + 0.2."""
    if isinstance(number, float) and not math.isfinite(number):
        return read_number(str(number), field)
    if abs(number) >= 10**MOST_DIGITS:
        raise _too_long(field)
    whole_digits = len(str(abs(int(number))))
    return _plain(round(float(number), MOST_DIGITS - whole_digits))


def _plain(number: float) -> Number:
    return int(number) if number.is_integer() else number


def _too_long(field: str) -> Invalid:
    return Invalid(field, _("A number can have {most} digits at most.", most=MOST_DIGITS))
