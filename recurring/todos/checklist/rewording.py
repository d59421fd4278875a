"""Judges whether one text rewords another, or names something else.

A false tick is worse than a lost one. With no dictionary, a slip of the keyboard cannot always be
told from another word, so only slips that seldom make another word are allowed.
"""

import re
import unicodedata

_NUMBER = r"(?:(?<!\w)-)?\.?\d+(?:[.,:/]\d+)*"
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"{_NUMBER}|[^\W\d_{_UNSPACED}]+|\S")
_ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f'’]")
# These have no accents or apostrophes, like the words that they are compared with.
_NEGATIONS = {
    *("no", "not", "never", "none", "nothing", "nobody", "neither", "nor", "non", "un"),
    *("dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent", "hasnt", "havent"),
    *("cant", "cannot", "wont", "mustnt", "shouldnt", "neednt"),
    *("without", "except", "avoid", "stop", "skip", "cancel", "undo"),
    *("nicht", "kein", "keine", "keinen", "nie", "ohne", "niet", "geen", "inte", "ikke"),
    *("ne", "pas", "jamais", "sans", "nunca", "sin", "nao", "sem", "senza", "не", "нет", "без"),
    *("不", "没", "沒", "别", "別", "勿", "无", "無", "未", "な"),
}
# Shorter words are too often one letter from another: cat and cart, or batter and butter.
_SHORTEST_WITH_A_LETTER_MISSED = 5
_SHORTEST_WITH_A_WRONG_LETTER = 7


class Wording:
    """A text's words, numbers and symbols, without its case, accents or punctuation."""

    def __init__(self, text: str) -> None:
        decomposed = unicodedata.normalize("NFD", text.casefold())
        plain = unicodedata.normalize("NFC", _ACCENT_OR_APOSTROPHE.sub("", decomposed))
        words = [word for word in _WORD.findall(plain) if not _is_punctuation(word)]
        self.words = words or [text]
        self._negations = [word for word in words if word in _NEGATIONS]
        # "Sign off" is "Signoff", but "1 2" is not "12".
        self._joined = "".join(word if word.isalpha() else f" {word} " for word in self.words)

    def distance(self, other: "Wording") -> int | None:
        """Returns how many words were added or removed, or None if this is no rewording.

        In a rewording, the longer text has every word of the shorter, in the same order.
        """
        if self._joined == other._joined:
            return 0
        if self._negations != other._negations:
            return None
        shorter, longer = sorted((self.words, other.words), key=len)
        rest = iter(longer)
        for word in shorter:
            if not any(word == each or _is_slip(word, each) for each in rest):
                return None
        return len(longer) - len(shorter)


def _is_punctuation(word: str) -> bool:
    return len(word) == 1 and unicodedata.category(word).startswith("P")


def _is_slip(one: str, other: str) -> bool:
    """Returns whether two different words are one slip of the keyboard apart."""
    # Another first letter makes another word far more often than a slip: salt and malt.
    if one[0] != other[0] or abs(len(one) - len(other)) > 1:
        return False
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 3 or not shorter.isalpha():
        return False

    at = 0
    while at < len(shorter) and shorter[at] == longer[at]:
        at += 1
    if len(shorter) < len(longer):
        return shorter[at:] == longer[at + 1 :] and _is_easily_missed(longer, at)
    if shorter[at + 1 :] == longer[at + 1 :]:
        return len(longer) >= _SHORTEST_WITH_A_WRONG_LETTER and at < len(longer) - 1
    is_swapped = shorter[at : at + 2] == longer[at : at + 2][::-1]
    return is_swapped and shorter[at + 2 :] == longer[at + 2 :]


def _is_easily_missed(word: str, at: int) -> bool:
    """Returns whether the word is likely to be the same one without the letter at this place."""
    if word[at] == word[at - 1]:
        return True
    if at == len(word) - 1:
        # Any other ending makes another word, as with plan and plant, or Paul and Paula.
        return word[at] == "s"
    return len(word) >= _SHORTEST_WITH_A_LETTER_MISSED
