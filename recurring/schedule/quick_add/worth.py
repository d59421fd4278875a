"""Finds what a line is worth, as in "2 points" or "worth $2", unless that is part of its title."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from recurring.i18n import ngettext, reader
from recurring.schedule.quick_add.titles import Stretch, blank, without_joining_words

_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,2})?"
_SIGNS = "$£€"
# An amount that comes straight after one of these words completes the title: "Score 10 points".
_TAKES_AN_AMOUNT = {
    *"add award buy collect count cover cut deduct discuss draw earn find get give list".split(),
    *"lose make need order paint pick prepare raise reach read redeem remove review score".split(),
    *"spend use win write is are has have all first last next top only those these".split(),
    *"over under least most than up down out off my our your his her their".split(),
    *"me us him them".split(),
}
# What is bought or sold has a worth of its own: "Buy a gift card worth $20".
_TRADES = {*"buy sell order get return redeem donate insure send give spend use win".split()}


class Worth(NamedTuple):
    stretch: Stretch
    hundredths: int
    is_foreign: bool
    """Whether it is money, in a list that has not named its points."""


def worth_in(text: str, points_name: str | None) -> Worth | None:
    """Returns the last amount in a text of points, or of what its list calls them."""
    names = [each.strip() for each in (points_name or "").split("/") if each.strip()]
    signs = [each for each in names if _is_money(each)] if names else list(_SIGNS)
    units = ["point", "pt", *(each.removesuffix("s") for each in names if each not in signs)]
    units += [ngettext("{amount} point", "{amount} points", n, amount="").strip() for n in (1, 2)]
    amount = _NUMBER if _is_in_english() else _NUMBER.replace(r"\.", "[.,]")
    forms = [rf"(?:worth )?({amount}) ?(?:{_any_of(units)})s?"]
    if signs:
        # A bare sum is a price: "Pay Sam $20".
        forms += [rf"worth (?:{_any_of(signs)}) ?({_NUMBER})"]
        forms += [rf"worth ({_NUMBER}) ?(?:{_any_of(signs)})"]
    pattern = rf"(?<!\S)(?:{'|'.join(forms)})(?![^\s,])"
    found = list(re.finditer(pattern, text, re.IGNORECASE))
    if not found:
        return None
    last = found[-1]
    number = next(filter(None, last.groups()))
    hundredths = round(float(number.replace(",", ".")) * 100)
    return Worth(last.span(), hundredths, is_foreign=not (names or last[1]))


def stands_apart(worth: Worth, text: str, understood: Sequence[Stretch]) -> bool:
    """Says whether an amount is no part of the title, given all that was taken out of the text."""
    start, end = worth.stretch
    others = [each for each in understood if each != worth.stretch]
    if worth.stretch not in understood or any(a < end and start < b for a, b in others):
        return False
    rest = blank(text, understood)
    title = rest[:start].rstrip(" ,")
    words = title.lower().split()
    if not words or rest[end:].strip(" ,."):
        return False
    if text[len(title) : start].strip():
        # A comma, a mark or the schedule has ended the title already.
        return True
    # The words that take an amount are known only in English.
    if worth.is_foreign or not _is_in_english():
        return False
    if words[-1] in _TAKES_AN_AMOUNT or not without_joining_words(words[-1]):
        return False
    return not (words[0] in _TRADES and text[start:].lower().startswith("worth"))


def _is_in_english() -> bool:
    return reader().language == "en"


def _is_money(name: str) -> bool:
    return any(unicodedata.category(each) == "Sc" for each in name)


def _any_of(names: Sequence[str]) -> str:
    return "|".join(re.escape(each) for each in names if each)
