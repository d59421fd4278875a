"""From the HTML of another app's editor to notes and a checklist."""

import re
from contextlib import suppress
from html.parser import HTMLParser

from recurring.todos.checklist import CHECKLIST_LIMIT

_BLOCKS = {"p", "div", "pre", "blockquote", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
_IS_HTML = re.compile(rf"\s*<({'|'.join(_BLOCKS)})[\s>]")


def notes_and_checklist(text: str) -> tuple[str, list[tuple[str, bool]]]:
    """Text that is not HTML stays as it is."""
    # The parser asserts, on a declaration that it cannot make out.
    with suppress(AssertionError):
        if _IS_HTML.match(text):
            reader = _Reader()
            reader.feed(text)
            reader.close()
            steps = [(" ".join("".join(words).split()), done) for words, done in reader.steps]
            notes = re.sub(r"\n{3,}", "\n\n", "".join(reader.notes)).strip()
            return notes, [step for step in steps if step[0]]
    return text, []


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []
        self.steps: list[tuple[list[str], bool]] = []
        # Where the text goes, for each list item that is open.
        self._into = [self.notes]
        self._link = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "li" and "data-checked" in given and len(self.steps) < CHECKLIST_LIMIT:
            self.steps.append(([], given["data-checked"] == "true"))
            self._into.append(self.steps[-1][0])
        elif tag == "li":
            self._into.append(self.notes)
            self.notes.append("\n- [x] " if given.get("data-checked") == "true" else "\n- ")
        elif tag == "a":
            self._link = given.get("href") or ""
        elif tag in ("br", "tr", "td", "th"):
            self._into[-1].append("\n" if tag in ("br", "tr") else " ")

    def handle_endtag(self, tag: str) -> None:
        into = self._into[-1]
        if tag == "li" and len(self._into) > 1:
            self._into.pop()
        elif tag == "a" and self._link and into[-1:] != [self._link]:
            into.append(f" ({self._link})")
        elif tag in _BLOCKS and (len(self._into) == 1 or into is not self.notes):
            into.append("\n\n")

    def handle_data(self, data: str) -> None:
        self._into[-1].append(data)
