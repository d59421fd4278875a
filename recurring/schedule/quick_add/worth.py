"""Finds what a line is worth, as in "2 points" or "worth $2", unless that is part of its title."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from recurring.i18n.alphabet import folded
from recurring.i18n.messages import decimal_mark
from recurring.schedule.languages.small_words import pattern_of, ways_to_type
from recurring.schedule.quick_add import vocabulary
from recurring.schedule.quick_add.titles import Stretch, blank, without_joining_words

_SIGNS = "$£€"
# This stands for the amount while the words around it are made into a pattern.
_AMOUNT = "0"


class Worth(NamedTuple):
    stretch: Stretch
    hundredths: int
    currency: str | None
    """Its sign, if it is money in a list that has not named its points."""
    says_worth: bool


def worth_in(text: str, points_name: str | None) -> Worth | None:
    """Returns the last amount in a text of points, or of what its list calls them."""
    names = [each.strip() for each in (points_name or "").split("/") if each.strip()]
    signs = [each for each in names if _is_money(each)] if names else list(_SIGNS)
    units = [pattern_of(vocabulary.points)]
    units += [f"{re.escape(each.removesuffix('s'))}s?" for each in names if each not in signs]
    number = rf"[0-9]{{1,6}}(?:[.{decimal_mark()}][0-9]{{1,2}})?"
    counted = rf"{number}\s?(?:{'|'.join(units)})"
    worth = pattern_of(lambda: vocabulary.worth(_AMOUNT))
    forms = {"worth": worth.replace(_AMOUNT, counted), "bare": counted}
    if signs:
        # A bare sum is a price: "Pay Sam $20".
        sign = f"(?:{'|'.join(map(re.escape, signs))})"
        forms["money"] = worth.replace(_AMOUNT, rf"(?:{sign}\s?{number}|{number}\s?{sign})")
    either = "|".join(f"(?P<{name}>{form})" for name, form in forms.items())
    found = list(re.finditer(rf"(?<!\S)(?:{either})(?![^\s,])", text, re.IGNORECASE))
    if not found:
        return None
    last = found[-1]
    amount = re.findall(number, last[0])[0].replace(",", ".")
    return Worth(
        last.span(),
        round(float(amount) * 100),
        currency=None if names else next((each for each in signs if each in last[0]), None),
        says_worth=last.lastgroup != "bare",
    )


def stands_apart(worth: Worth, text: str, understood: Sequence[Stretch]) -> bool:
    """Says whether an amount is no part of the title, given all that was taken out of the text."""
    start, end = worth.stretch
    others = [each for each in understood if each != worth.stretch]
    if worth.stretch not in understood or any(a < end and start < b for a, b in others):
        return False
    rest = blank(text, understood)
    title = rest[:start].rstrip(" ,")
    words = folded(title).split()
    if not words or rest[end:].strip(" ,."):
        return False
    if text[len(title) : start].strip():
        # A comma, a mark or the schedule has ended the title already.
        return True
    if worth.currency or not without_joining_words(words[-1]):
        return False
    if words[-1] in ways_to_type(vocabulary.before_a_titles_amount):
        return False
    return not (worth.says_worth and words[0] in ways_to_type(vocabulary.trades))


def _is_money(name: str) -> bool:
    return any(unicodedata.category(each) == "Sc" for each in name)
