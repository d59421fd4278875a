"""Renders a `Phrase` for the current user."""

from datetime import date

from recurring.i18n.dates import short_date
from recurring.verbs.telling import in_words_for
from recurring.web.templating.lookups import scope
from recurring.web.templating.wording import day_name, today
from recurring.web.visitor import me
from recurring.wording import Phrase


def for_me(text: str) -> str:
    """Renders a phrase with the user's own date format, schedule wording and list names."""
    if isinstance(text, Phrase):
        return in_words_for(me(), text, _day)
    return text


def _day(day: str) -> str:
    # A phrase does not say whose day it is. While a shared list is on another date than the reader,
    # a word such as "yesterday" could be wrong for either.
    if scope().days:
        return short_date(date.fromisoformat(day), today())
    return day_name(date.fromisoformat(day))
