"""Translates messages with gettext. A message names its values as `str.format` does."""

import gettext
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from babel.lists import format_list

from recurring.i18n.fitting import fitted
from recurring.i18n.languages import LANGUAGES, catalogue_of
from recurring.i18n.reader import reader, reading_as

Words = TypeVar("Words")


def _(message: str, /, **values: object) -> str:
    """Returns a message in the reader's language, with its values filled in."""
    return fitted(catalogue().gettext(message), values).format(**values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Returns the form of a message that suits `count`, which fills its `{count}`."""
    message = catalogue().ngettext(singular, plural, count)
    return fitted(message, values).format(count=number(count), **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Returns a message whose English has several meanings. `context` says which is meant."""
    return fitted(catalogue().pgettext(context, message), values).format(**values)


def npgettext(context: str, singular: str, plural: str, count: int, /) -> str:
    """Returns the form that suits `count`, of a message whose English has several meanings."""
    return catalogue().npgettext(context, singular, plural, count).format(count=number(count))


def N_(message: str) -> str:
    """Marks a message in a table, which is passed to `_` when it is shown."""
    return message


def in_every_language(write: Callable[[], Words]) -> Iterator[Words]:
    """Yields what `write` gives in each language, starting with the reader's.

    It is for recognising words that were handed out before a change of language.
    """
    for language in dict.fromkeys((reader().language, *LANGUAGES)):
        with reading_as(reader()._replace(language=language)):
            written = write()
        yield written


def number(count: int) -> str:
    """Returns a whole number with the reader's mark between its thousands."""
    # Babel fails on a number with more digits than a Decimal holds, which anyone can type.
    if not 1000 <= abs(count) < 10**20:
        return str(count)
    # This is imported late, since it is slow to load and few commands need it.
    from babel.numbers import format_decimal

    return format_decimal(count, locale=reader().number_locale)


def decimal_mark() -> str:
    """Returns "." or ",", whichever the reader writes before a fraction."""
    return _decimal_mark_in(reader().number_locale)


@cache
def _decimal_mark_in(locale: str) -> str:
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(locale)


def with_decimal_mark(digits: str) -> str:
    """Returns a number such as "3.5" with the reader's mark in place of its point."""
    return digits.replace(".", decimal_mark())


def quoted(text: str) -> str:
    return _("“{text}”", text=text)


def listed(items: Iterable[str]) -> str:
    """Returns items as "a, b and c"."""
    return format_list(list(items), locale=reader().locale)


def one_or_another(items: Iterable[str]) -> str:
    """Returns items as "a, b or c"."""
    return format_list(list(items), style="or", locale=reader().locale)


def catalogue() -> gettext.NullTranslations:
    return catalogue_of(reader().language)
