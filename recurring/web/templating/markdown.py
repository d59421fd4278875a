"""Notes as HTML, in bounded time and size.

Raw HTML stays text, and images are left out: they would call other servers. Reference links are
off, since one long address could be repeated thousands of times.
"""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from recurring.invalid import NOTES_LIMIT

LONGEST_HTML = 3 * NOTES_LIMIT
# A table is filled out to its widest row, and the parser looks ahead from each of these marks.
_MOST_CELLS = 2000
_MOST_MARKS = {"[": 200, "`<*_~&\\>": 1500, "@:.": 1500, "\n": 1000}

_reader = MarkdownIt(
    "js-default", {"html": False, "linkify": True, "breaks": True, "maxNesting": 12}
).disable(["image", "reference"])
_reader.add_render_rule("heading_open", lambda *_: '<p class="lead">')
_reader.add_render_rule("heading_close", lambda *_: "</p>")


def markdown(notes: str) -> Markup:
    """Returns notes as HTML. A note that would cost too much is shown as it was typed."""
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


# Both what goes in and what comes out are bounded, so this holds 20 MB at the very most.
@lru_cache(maxsize=64)
def _rendered(notes: str) -> str | None:
    html: str = _reader.render(notes)
    return html if len(html) <= LONGEST_HTML else None
