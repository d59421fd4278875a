"""Splits typed or pasted text into lines, without the bullets and numbers of the list it was."""

import re
from typing import NamedTuple

from recurring.i18n import _, messages
from recurring.invalid import Invalid
from recurring.schedule.languages.shared import MONTH
from recurring.schedule.languages.small_words import in_english

MOST_LINES = 100
MOST_CHARACTERS = 10_000

# Word processors and web pages leave these at the start of a line.
_INVISIBLE = "\ufeff\u200b\u2060\ufffc"
# A dash or a plus is a bullet only before a space, since "-5°" and "+dairy" are not. Word's
# bullets are in Unicode's private use area.
_BULLET = re.compile(r"[-*+–—](?: +|$)|[•◦▪▫■●○‣⁃·\uf0a7\uf0b7]\ufe0f? *")
_NUMBER = re.compile(r"\(?(?P<number>[0-9]{1,3})(?P<mark>[.)])(?: +|$)")
_BOX = re.compile(r"(?:\[ ?\]|[☐□⬜]|(?P<tick>\[[xX]\]|[☑☒✅✓✔]))\ufe0f?(?: +|$)")
_GLOSSED_DATE = re.compile(rf"[0-9]+(?:st|nd|rd|th) {MONTH}")
_RULE = re.compile(r"[-=_*—─ ]*")


class PastedLine(NamedTuple):
    number: int
    """Its place in the text, from 1, counting blank lines too."""
    text: str
    is_ticked: bool = False


def _too_much() -> str:
    return _(
        "Up to {lines} lines, and {characters} characters, can be added at once. Add "
        "them in parts, or import them as a file.",
        lines=MOST_LINES,
        characters=messages.number(MOST_CHARACTERS),
    )


def lines_in(text: str) -> list[PastedLine]:
    """Returns the lines that say something. Raises Invalid if there is too much."""
    filled: dict[int, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        line = line.replace("\t", " ").replace("\xa0", " ").strip(f" {_INVISIBLE}").strip()
        if _RULE.fullmatch(line):
            continue
        if len(filled) == MOST_LINES:
            raise Invalid("text", _too_much())
        filled[number] = line
    # A single line that is too long gets the error for a title.
    if len(filled) > 1 and sum(map(len, filled.values())) > MOST_CHARACTERS:
        raise Invalid("text", _too_much())
    leading = [int(found["number"]) for found in map(_NUMBER.match, filled.values()) if found]
    lines = [_unmarked(number, line, leading) for number, line in filled.items()]
    # If only bullets and rules were sent, they are what the person wants, or an error will say so.
    return [each for each in lines if each.text] or [PastedLine(1, text.strip())]


def _unmarked(number: int, line: str, leading: list[int]) -> PastedLine:
    """Returns the line without its bullet, number or box. `leading` has every line's number."""
    marker = _BULLET.match(line)
    numbered = _NUMBER.match(line)
    if numbered and _counts_lines(numbered, leading):
        marker = numbered
    if marker:
        line = line[marker.end() :]
    box = _BOX.match(line)
    if box is None:
        return PastedLine(number, line)
    return PastedLine(number, line[box.end() :], is_ticked=bool(box["tick"]))


def _counts_lines(numbered: re.Match[str], leading: list[int]) -> bool:
    """Says whether a leading number only counts lines. By itself, "3. April" is a date."""
    if numbered["mark"] == ")":
        return True
    # Where that is how dates are written, "3. Mai" and "4. Mai" are dates even side by side.
    if _GLOSSED_DATE.match(in_english(" ".join(numbered.string.split()[:2]))):
        return False
    number = int(numbered["number"])
    if number - 1 in leading or number + 1 in leading:
        return True
    # Markdown allows every item to be numbered 1.
    return number == 1 and leading.count(1) > 1
