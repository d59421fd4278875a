"""Finds words of time that have one letter wrong, such as "evry" and "tusday"."""

import re
from collections.abc import Iterable, Iterator

from recurring.schedule.doubts.patterns import DAY_NAMES

_WORDS = {
    *DAY_NAMES,
    *"every tomorrow tonight weekday weekend weekly monthly fortnight fortnightly until".split(),
    *"january february september october november december morning evening starting".split(),
}
# These are words in their own right.
_REAL = set(
    "very ever emery veery sundae sundry sundays mondays weakly meekly untie unit units unlit "
    "mourning moaning mooring warning morn staring starling stating startling sparting smarting "
    "starring starving sorting evenings mornings frida eatery verry montly's weakened".split()
)


class Spellings:
    """Some words of time, and the `real` words that only look like slips for them."""

    def __init__(self, words: Iterable[str], real: Iterable[str]) -> None:
        self._words = set(words)
        self._real = set(real)
        # Two words are one slip apart if dropping a letter from either or both makes them the same.
        self._near = {near: word for word in sorted(self._words) for near in _near_to(word)}

    def meant_by(self, typed: str) -> str | None:
        """Returns the word that one in lower case is a slip for, if it is."""
        if not 4 <= len(typed) <= 12 or typed in self._real:
            return None
        if typed in self._words or typed.removesuffix("s") in self._words:
            return None
        meant = (self._near[near] for near in sorted(_near_to(typed)) if near in self._near)
        return next((each for each in meant if each[0] == typed[0]), None)


def _near_to(word: str) -> set[str]:
    """Returns the word, and all that it is with one letter less."""
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}


_ENGLISH = Spellings(_WORDS, _REAL)


def misspelt_in(text: str) -> Iterator[str]:
    for typed in re.findall(r"(?<![#@\w])[a-zA-Z]{4,12}\b", text):
        if _ENGLISH.meant_by(typed.lower()):
            yield typed
