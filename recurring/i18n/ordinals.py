"""Ordinal numbers, such as "3rd", in the reader's language."""

from functools import lru_cache

from babel import Locale

from recurring.i18n.messages import _, pgettext
from recurring.i18n.reader import reader


def ordinal(number: int) -> str:
    """Returns "3rd" for 3, "last" for -1, and "2nd to last" for -2."""
    if number == -1:
        # Translators: These come before a day, after "on the": "letzten", "dernier".
        return pgettext("ordinal", "last")
    if number == -2:
        return pgettext("ordinal", "2nd to last")
    if number == -3:
        return pgettext("ordinal", "3rd to last")
    if number < 0:
        return _("{nth} to last", nth=ordinal(-number))
    match _form(number, reader().language):
        case "one":
            return pgettext("ordinal", "{number}st", number=number)
        case "two":
            return pgettext("ordinal", "{number}nd", number=number)
        case "few":
            return pgettext("ordinal", "{number}rd", number=number)
    return pgettext("ordinal", "{number}th", number=number)


def day_number(number: int) -> str:
    """Returns "3rd" for a date of the month, which many languages write as a plain number."""
    match _form(number, reader().language):
        case "one":
            return pgettext("date of the month", "{number}st", number=number)
        case "two":
            return pgettext("date of the month", "{number}nd", number=number)
        case "few":
            return pgettext("date of the month", "{number}rd", number=number)
    return pgettext("date of the month", "{number}th", number=number)


@lru_cache(maxsize=1024)
def _form(number: int, language: str) -> str:
    # CLDR says which numbers share a form in each language: in English, 1, 21 and 31 are "one".
    return Locale(language).ordinal_form(number)
