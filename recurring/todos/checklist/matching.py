"""Matches texts that have no ids, such as the lines of a text box, to existing items."""

import re
from collections.abc import Mapping

# Two texts count as a rewording if this share of the words of one appears in the other. The lower
# threshold applies when both have the same position among the unmatched texts.
_ALIKE_ANYWHERE = 0.75
_ALIKE_IN_ITS_PLACE = 0.6
# Articles are ignored, or "Feed the cat" would be too similar to "Feed the dog".
_ARTICLES = {"a", "an", "the"}
# Every text is compared with every other, so these bound the work.
_MOST_WORDS = 30
_MOST_LETTERS = 30


def match(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Maps the key of each new text to the key of the old text that it matches.

    Equal texts are paired first, then reworded ones. A new text that resembles none of the
    remaining old texts is left out of the result.
    """
    pairs = _equal(old, new)
    old_left = {key: text for key, text in old.items() if key not in pairs.values()}
    new_left = {key: text for key, text in new.items() if key not in pairs}
    if old_left and new_left:
        pairs |= _reworded(old_left, new_left)
    return pairs


def _equal(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Pairs equal texts. Several that read the same are paired in order."""
    unpaired: dict[str, list[int]] = {}
    for key, text in old.items():
        unpaired.setdefault(text, []).append(key)
    pairs = {}
    for key, text in new.items():
        if unpaired.get(text):
            pairs[key] = unpaired[text].pop(0)
    return pairs


def _reworded(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Pairs texts that are alike, the most alike first."""
    old_wordings = {key: _Wording(text) for key, text in old.items()}
    in_order = dict(zip(new, old, strict=True)) if len(new) == len(old) else {}
    candidates = []
    for new_key, text in new.items():
        wording = _Wording(text)
        for old_key, old_wording in old_wordings.items():
            is_in_its_place = in_order.get(new_key) == old_key
            needed = _ALIKE_IN_ITS_PLACE if is_in_its_place else _ALIKE_ANYWHERE
            likeness = wording.likeness(old_wording)
            if likeness[0] >= needed:
                candidates.append(((likeness, is_in_its_place), new_key, old_key))
    candidates.sort(key=lambda candidate: candidate[0], reverse=True)

    pairs: dict[int, int] = {}
    for _, new_key, old_key in candidates:
        if new_key not in pairs and old_key not in pairs.values():
            pairs[new_key] = old_key
    return pairs


class _Wording:
    """A text's words, prepared for a comparison that tolerates one typo in each word."""

    def __init__(self, text: str) -> None:
        words = [word for word in re.findall(r"\w+", text.casefold()) if word not in _ARTICLES]
        words = words or [text]
        self._letters = "".join(words)
        self._words = [_spellings(word) for word in words[:_MOST_WORDS]]
        self._spellings = set[str]().union(*self._words)

    def likeness(self, other: "_Wording") -> tuple[float, float]:
        """Returns the share of each text's words that the other has, the greater first."""
        if self._letters == other._letters:
            return 1, 1
        ours = self._share_in(other)
        theirs = other._share_in(self)
        return max(ours, theirs), min(ours, theirs)

    def _share_in(self, other: "_Wording") -> float:
        found = sum(not word.isdisjoint(other._spellings) for word in self._words)
        return found / len(self._words)


def _spellings(word: str) -> set[str]:
    """Returns the word, plus every variant of it with one letter removed.

    The sets of two words overlap if they differ by one added, dropped, changed or moved letter.
    """
    # Numbers and very short words must match exactly: "Room 101" is not a typo for "Room 102".
    if len(word) < 3 or word.isdigit():
        return {word}
    word = word[:_MOST_LETTERS]
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
