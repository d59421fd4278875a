"""Converting the HTML from another app's rich text editor to notes and a checklist."""

import re
from html.parser import HTMLParser

from recurring.todos.checklist import CHECKLIST_LIMIT

_BLOCKS = {"p", "div", "pre", "blockquote", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
_IS_HTML = re.compile(rf"\s*<({'|'.join(_BLOCKS)})[\s>]")


def notes_and_checklist(text: str) -> tuple[str, list[tuple[str, bool]]]:
    """Returns the HTML's text, and its tick boxes as a checklist. Other text stays as it is."""
    if not _IS_HTML.match(text):
        return text, []
    reader = _Reader()
    try:
        reader.feed(text)
        reader.close()
    except AssertionError:
        # The parser fails an assertion on a declaration that it cannot make out.
        return text, []
    checklist = []
    for pieces, is_done in reader.steps:
        words = "".join(pieces).split()
        if words:
            checklist.append((" ".join(words), is_done))
    notes = re.sub(r"\n{3,}", "\n\n", "".join(reader.notes)).strip()
    return notes, checklist


class _Reader(HTMLParser):
    """Collects the pieces of text in `steps` if they follow a tick box, or else in `notes`."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []
        self.steps: list[tuple[list[str], bool]] = []
        # A stack of output targets: the notes, then one for each open <li>.
        self._into = [self.notes]
        self._link = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "li" and "data-checked" in given and len(self.steps) < CHECKLIST_LIMIT:
            self.steps.append(([], given["data-checked"] == "true"))
            self._into.append(self.steps[-1][0])
        elif tag == "li":
            self._into.append(self.notes)
            self.notes.append("\n- ")
            if given.get("data-checked") == "true":
                self.notes.append("[x] ")
        elif tag == "a":
            self._link = given.get("href") or ""
        elif tag in ("br", "tr"):
            self._into[-1].append("\n")
        elif tag in ("td", "th"):
            self._into[-1].append(" ")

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
