"""Translates messages with gettext. A message names its values as `str.format` does."""

import gettext
from collections.abc import Iterable

from babel import Locale
from babel.lists import format_list

from recurring.i18n.languages import catalogue_of
from recurring.i18n.reader import reader


def _(message: str, /, **values: object) -> str:
    """Returns a message in the reader's language, with its values filled in."""
    return catalogue().gettext(message).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Returns the form of a message that suits `count`, which fills its `{count}`."""
    return catalogue().ngettext(singular, plural, count).format(count=number(count), **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Returns a message whose English has several meanings. `context` says which is meant."""
    return catalogue().pgettext(context, message).format(**values)


def N_(message: str) -> str:
    """Marks a message in a table, which is passed to `_` when it is shown."""
    return message


def number(count: int) -> str:
    # Babel fails on a number with more digits than a Decimal holds, which anyone can type.
    if not 1000 <= abs(count) < 10**20:
        return str(count)
    # This is imported late, since it is slow to load and few commands need it.
    from babel.numbers import format_decimal

    return format_decimal(count, locale=reader().locale)


def listed(items: Iterable[str]) -> str:
    """Returns items as "a, b and c"."""
    return format_list(list(items), locale=reader().locale)


def one_or_another(items: Iterable[str]) -> str:
    """Returns items as "a, b or c"."""
    return format_list(list(items), style="or", locale=reader().locale)


def country_name(code: str) -> str:
    return str(Locale.parse(reader().locale).territories.get(code, code))


def catalogue() -> gettext.NullTranslations:
    return catalogue_of(reader().language)
