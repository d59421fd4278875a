"""Reads the words around a schedule, such as "for Mia" or "2 points", in the reader's language.

Words of time come from the language's table. The others are messages in its catalogue, each with
`|` between the ways of typing it. English is always read too.
"""

import re
from collections.abc import Callable

from recurring.i18n import reader, reading_as
from recurring.i18n.alphabet import folded
from recurring.i18n.languages import ENGLISH
from recurring.schedule.languages import table_for
from recurring.schedule.languages.gloss import Gloss, Stretch


def in_english(text: str) -> str:
    """Returns a phrase's gloss, or the phrase itself if the table lacks one of its words."""
    table = table_for()
    if table is None:
        return text
    gloss = Gloss(text, table)
    return text if gloss.lacks_a_word_in((0, len(text))) else gloss.english.strip()


def stretch_of(english: re.Pattern[str], text: str) -> Stretch | None:
    """Returns where a text says what an English pattern matches, in either language."""
    if found := english.search(text):
        return found.span()
    if table := table_for():
        gloss = Gloss(text, table)
        if found := english.search(gloss.english):
            return gloss.to_typed(found.span())
    return None


def in_both_languages(write: Callable[[], str]) -> list[str]:
    """Returns what `write` gives for the reader, and then in English if that differs."""
    own = write()
    with reading_as(reader()._replace(language=ENGLISH)):
        return list(dict.fromkeys((own, write())))


def ways_to_type(words: Callable[[], str]) -> list[str]:
    """Returns each way in a message such as "point|points". The first is the one to offer."""
    ways = [way.strip() for each in in_both_languages(words) for way in each.split("|")]
    return list(dict.fromkeys(ways + [folded(way) for way in ways]))


def pattern_of(words: Callable[[], str]) -> str:
    """Returns a pattern, with no group, for any of the ways in a message."""
    return f"(?:{'|'.join(map(re.escape, sorted(ways_to_type(words), key=len, reverse=True)))})"
