"""Comparing text as people do in a search or a sorted list, where case and accents do not count."""

import re
import unicodedata

ACCENTS = "[\u0300-\u036f]"
"""The pattern of the marks that are split off letters such as é, ü and ñ."""
SPELLED_OUT = {"ß": "ss", "œ": "oe", "æ": "ae", "’": "'"}
_ACCENT = re.compile(ACCENTS)


def folded(text: str) -> str:
    """Returns "strasse" for "Straße", and "ecole" for "École". SQL has it as `folded_in_sql`."""
    text = text.lower()
    if not text.isascii():
        bare = _ACCENT.sub("", unicodedata.normalize("NFD", text))
        text = unicodedata.normalize("NFC", bare)
        for letter, spelling in SPELLED_OUT.items():
            text = text.replace(letter, spelling)
    return text


def reads_the_same(typed: str, ours: str) -> bool:
    """Says whether someone typed our words, whatever their case, accents and spaces."""
    return folded(typed).split() == folded(ours).split()


def alphabetical(text: str) -> tuple[str, str]:
    """Returns the key that sorts "Äpfel" among the As."""
    return folded(text), text.casefold()
