"""Ordinal numbers, such as "3rd", in the reader's language."""

from babel import Locale

from recurring.i18n.messages import _, pgettext
from recurring.i18n.reader import reader


def ordinal(number: int) -> str:
    """Returns "3rd" for 3, "last" for -1, and "2nd to last" for -2."""
    if number == -1:
        return pgettext("ordinal", "last")
    if number < 0:
        return _("{nth} to last", nth=ordinal(-number))
    # CLDR says which numbers share a form in each language: in English, 1, 21 and 31 are "one".
    match Locale(reader().language).ordinal_form(number):
        case "one":
            return pgettext("ordinal", "{number}st", number=number)
        case "two":
            return pgettext("ordinal", "{number}nd", number=number)
        case "few":
            return pgettext("ordinal", "{number}rd", number=number)
    return pgettext("ordinal", "{number}th", number=number)
