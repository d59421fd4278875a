"""What a person has answered to quick add's questions.

An answer is a short string that comes with each choice and is sent back with the same text, by a
page and by a program alike. Nothing is stored between a question and its answer.

| Answer | Means |
|---|---|
| `list:12`, `leader:7` | Of several with one name, this one, on every line |
| `read:KEY` | This line as it was read, in spite of a doubt |
| `plain:KEY` | This line as a title and nothing more |
| `worded:KEY:TEXT` | This line as if TEXT had been typed |

KEY is a digest of the line. So an answer follows its line when others are put in above it, and
ends when the line is edited.
"""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

from recurring.i18n import _
from recurring.invalid import Invalid

_ABOUT_A_NAME = ("list", "leader")
_ABOUT_A_LINE = ("read", "plain", "worded")
_MOST_ANSWERS = 500


class Answer(NamedTuple):
    kind: str
    about: str
    """The chosen id, or the key of a line."""
    wording: str = ""

    def __str__(self) -> str:
        return ":".join(filter(None, self))


def about_line(kind: str, line: str, wording: str = "") -> Answer:
    return Answer(kind, _key_of(line), wording)


class Answers:
    """The answers that came with a text. Of two to one question, the later counts."""

    def __init__(self, given: Sequence[str] = ()) -> None:
        self._latest_first = [_parsed(each) for each in reversed(given[-_MOST_ANSWERS:])]

    def ids(self, kind: str) -> list[int]:
        """Returns the ids of the lists or the leaders that were chosen, latest first."""
        return [int(each.about) for each in self._latest_first if each.kind == kind]

    def to_line(self, line: str) -> Answer | None:
        """Returns how the person said that this line is to be read, if they did."""
        key = _key_of(line)
        for each in self._latest_first:
            if each.kind in _ABOUT_A_LINE and each.about == key:
                return each
        return None

    def still_about(self, lines: Collection[str]) -> list[Answer]:
        """Returns the answers to send again with these lines, earliest first."""
        standing = {self.to_line(each) for each in lines}
        latest_first = [
            each for each in self._latest_first if each.kind in _ABOUT_A_NAME or each in standing
        ]
        return list(reversed(dict.fromkeys(latest_first)))


def _parsed(text: str) -> Answer:
    kind, _colon, rest = text.partition(":")
    about, _colon, wording = rest.partition(":")
    is_id = about.isdecimal() and len(about) < 20
    if (kind in _ABOUT_A_NAME and is_id) or (kind in _ABOUT_A_LINE and about):
        return Answer(kind, about, wording)
    raise Invalid(
        "answers", _("That is not an answer. Send one that came with a question, as it is.")
    )


def _key_of(line: str) -> str:
    return hashlib.sha256(line.encode(errors="replace")).hexdigest()[:12]
