"""Lets the one grammar read other languages.

A language's `Table` turns what was typed into English, word for word and then by patterns. The
result is a `Gloss`, which remembers where each word came from. Dates are worked out from the
English alone, so a table has no arithmetic of days, and titles are cut from what was typed.

A module here that is named for a language's code, and has a `TABLE`, is that language's.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from recurring.i18n import reader
from recurring.schedule.languages.table import Table


def table_for(language: str | None = None) -> Table | None:
    """Returns the table of a language, or of the reader's. English needs none."""
    return _table_of(language or reader().language)


@cache
def _table_of(language: str) -> Table | None:
    name = f"{__name__}.{language}"
    if len(language) > 3 or not language.isalpha() or find_spec(name) is None:
        return None
    table: Table = import_module(name).TABLE
    return table
