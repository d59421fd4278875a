"""Finds words of time that have one letter wrong, such as "evry" and "tusday"."""

import re
from collections.abc import Iterator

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


def _with_one_less(word: str) -> set[str]:
    return {word[:index] + word[index + 1 :] for index in range(len(word))}


# Two words are one slip apart if dropping a letter from either or both makes them the same.
_NEAR = {near: word for word in _WORDS for near in _with_one_less(word) | {word}}


def misspelt_in(text: str) -> Iterator[str]:
    for typed in re.findall(r"(?<![#@\w])[a-zA-Z]{4,12}\b", text):
        word = typed.lower()
        if word in _REAL or word in _WORDS or word.removesuffix("s") in _WORDS:
            continue
        meant = {_NEAR[near] for near in _with_one_less(word) | {word} if near in _NEAR}
        if any(each[0] == word[0] for each in meant):
            yield typed
