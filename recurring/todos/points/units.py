"""Writes points as their list calls them: "$5", "5 €", "⭐ 5" or "5 stars"."""

import re
import unicodedata
from decimal import Decimal

from babel.numbers import format_decimal

from recurring.accounts.looks import is_emoji
from recurring.i18n import _, ngettext, reader
from recurring.invalid import Invalid, clean_line

_NAME_LIMIT = 30
_SIGNS_THAT_FOLLOW = "€¢₽₫₴₸"
# Only these plurals are sure to lose just their "s". "Kisses" and "pennies" do not.
_PLAIN_PLURAL = re.compile(r"[a-z ]+[bdgklmnoprtw]s", re.IGNORECASE | re.ASCII)


def clean_points_name(name: str | None) -> str | None:
    """Returns what a list calls its points, or None for plain "points"."""
    if name is None or not name.strip():
        return None
    forms = [each.strip() for each in clean_line("points_name", name, _NAME_LIMIT).split("/")]
    if len(forms) > 2 or not all(forms):
        raise Invalid(
            "points_name",
            _("Give one name, or a singular and a plural, as in penny/pennies."),
        )
    return "/".join(forms)


def points_in_words(hundredths: int, name: str | None) -> str:
    """Returns an amount of stored points. `name` is their list's `points_name`."""
    sign = "−" if hundredths < 0 else ""
    size = abs(hundredths)
    pattern = "#,##0.00" if size % 100 else "#,##0"
    amount = format_decimal(Decimal(size).scaleb(-2), pattern, locale=reader().number_locale)
    if name is None:
        # A fraction takes the plural.
        count = 2 if size % 100 else size // 100
        return ngettext("{amount} point", "{amount} points", count, amount=sign + amount)
    if is_emoji(name):
        return f"{name} {sign}{amount}"
    if unicodedata.category(name[-1]) == "Sc" and name[-1] not in _SIGNS_THAT_FOLLOW:
        return f"{sign}{name}{amount}"
    plural = name.rpartition("/")[2]
    unit = _singular(name) if size == 100 else plural
    return f"{sign}{amount} {unit}"


def _singular(name: str) -> str:
    if _PLAIN_PLURAL.fullmatch(name):
        return name[:-1]
    return name.partition("/")[0]
