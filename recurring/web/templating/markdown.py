"""Renders Markdown notes as HTML, with limits on rendering time and output size.

Raw HTML is escaped. Images are disabled because they would make requests to other servers.
Reference links are disabled because one long URL could be repeated thousands of times in the
output.
"""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from recurring.invalid import NOTES_LIMIT

LONGEST_HTML = 3 * NOTES_LIMIT
# Limits on input that is expensive to render. Every row of a table is padded to the widest row, and
# the parser scans ahead from each of the characters in _MOST_MARKS.
_MOST_CELLS = 2000
_MOST_MARKS = {"[": 200, "`<*_~&\\>": 1500, "@:.": 1500, "\n": 1000}

_reader = MarkdownIt(
    "js-default", {"html": False, "linkify": True, "breaks": True, "maxNesting": 12}
).disable(["image", "reference"])
_reader.add_render_rule("heading_open", lambda *_: '<p class="lead">')
_reader.add_render_rule("heading_close", lambda *_: "</p>")


def markdown(notes: str) -> Markup:
    """Returns notes as HTML. Notes that exceed the limits are shown as plain text."""
    html = _rendered(notes) if _is_cheap(notes) else None
    if html is None:
        return Markup('<p class="plain">{}</p>').format(notes)
    return Markup(html)


def _is_cheap(notes: str) -> bool:
    if len(notes) > NOTES_LIMIT or _most_table_cells(notes) > _MOST_CELLS:
        return False
    return all(sum(map(notes.count, marks)) <= most for marks, most in _MOST_MARKS.items())


def _most_table_cells(notes: str) -> int:
    """Returns how many cells the notes would have if each paragraph were a table."""
    cells = 0
    for paragraph in notes.split("\n\n"):
        lines = paragraph.split("\n")
        cells += len(lines) * max(line.count("|") for line in lines)
    return cells


# Input and output sizes are both limited, so this cache holds at most 20 MB.
@lru_cache(maxsize=64)
def _rendered(notes: str) -> str | None:
    html: str = _reader.render(notes)
    return html if len(html) <= LONGEST_HTML else None
