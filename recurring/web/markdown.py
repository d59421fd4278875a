"""Notes as HTML. Raw HTML stays text, and images are left out: they would call other servers."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

_reader = MarkdownIt("js-default", {"html": False, "linkify": True, "breaks": True}).disable(
    "image"
)
_reader.add_render_rule("heading_open", lambda *_: '<p class="lead">')
_reader.add_render_rule("heading_close", lambda *_: "</p>")


@lru_cache(maxsize=512)
def markdown(notes: str) -> Markup:
    return Markup(_reader.render(notes))
