"""Sends htmx only the parts of a page that have changed.

A template marks each element that can change with the `part` filter. The filter adds a "stamp",
`data-part="KEY.DIGEST"`, where KEY is a hash of where the element is and DIGEST of its HTML. The
browser sends its current stamps in the Recurring-Parts header. The server renders the page,
compares the stamps, and returns the differences as out-of-band swaps. So each page needs only one
template, and no view has to know which elements an action affects.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple, TypeVar

from flask import Flask, Request, Response, before_render_template, g, request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

MOST_OPEN = 12
_MOST_CACHED = 2000
_STAMP = re.compile(r"([\w-]{6})\.([\w-]{6})", re.ASCII)
_OPENING = re.compile(r'\s*(<\w+)(?=[^>]*? id="([^"]+)")')
_CLOSED_SECTION = re.compile(r"(data-lazy>.*?</summary>).*?</details>", re.DOTALL)


class Part(NamedTuple):
    """An element of a page that can be updated independently."""

    id: str
    key: str
    digest: str
    html: str
    within: str
    """The id of the container in which it can be added, removed or moved, or "" if it is fixed."""


Item = TypeVar("Item")
_cache: dict[Hashable, Part] = {}


def install(app: Flask) -> None:
    app.jinja_env.filters["part"] = part
    app.jinja_env.globals.update(changed_parts=changed_parts, is_a_copy=is_a_copy, opened=opened)
    before_render_template.connect(_start, app)
    app.after_request(_finish)


def _start(*_: object, context: dict[str, object], **__: object) -> None:
    g.parts = []
    g.errors = context.get("errors")


def part(element: str, within: str | None = "") -> Markup:
    """Stamps an element as a part. The element must have an id and contain no other part.

    `within` is the id of the container in which the element can be added, removed or moved. Pass
    None for an element inside another part, to leave it unstamped.
    """
    if within is None:
        return Markup(element)
    found = _stamped(element, within)
    g.parts.append(found)
    return Markup(found.html)


def cached_parts(
    items: Iterable[tuple[Item, Hashable | None]], within: str, draw: Callable[[Item], str]
) -> Markup:
    """Renders a part for each item, using a cache, since most are unchanged between polls.

    `items` are (item, cache key) pairs. The key must include everything that the item's HTML
    depends on. An item whose key is None is never cached.
    """
    parts = []
    for item, inputs in items:
        found = _cache.get(inputs)
        if found is None:
            found = _stamped(draw(item), within)
            if len(_cache) >= _MOST_CACHED:
                _cache.clear()
            if inputs is not None:
                _cache[inputs] = found
        parts.append(found)
    g.parts += parts
    return Markup("".join(each.html for each in parts))


def _stamped(element: str, within: str) -> Part:
    """Adds the `data-part` attribute, made of hashes of where the element is and of its HTML."""
    # Convert to `str`, because Markup escapes any string that is concatenated with it.
    html = str(element)
    opening = _OPENING.match(html)
    assert opening, "a part needs an id"
    tag, id = opening.groups()
    # A row that moves to another container must be removed and inserted, even if its place in the
    # page's order stays the same.
    key = _digest(f"{within} {id}")
    # A copy holds what is in its closed sections, and must still have the page's stamps.
    digest = _digest(_CLOSED_SECTION.sub(r"\1", _without_tokens(html)))
    rest = html[opening.end() :].rstrip()
    return Part(id, key, digest, f'{tag} data-part="{key}.{digest}"{rest}', within)


def _without_tokens(html: str) -> str:
    """Removes the CSRF token and `once` key, which would change the digest on every render."""
    if "<form" not in html:
        return html
    return html.replace(g.get("csrf_token", ""), "").replace(g.get("once", ""), "")


def opened(asked: Request = request) -> list[str]:
    """Returns the ids of the expanded sections. Collapsed sections' contents are not rendered."""
    said = asked.headers.get("Recurring-Open")
    if said is None:
        said = asked.args.get("open", "")
    return said.split()[-MOST_OPEN:]


def is_a_copy() -> bool:
    """Says whether the page is to be kept, and so must hold what is otherwise fetched on demand."""
    return "Recurring-Copy" in request.headers


def stamps_drawn() -> list[str]:
    return [f"{each.key}.{each.digest}" for each in g.parts]


def frame_of(page: str) -> str:
    """Returns all of the page just rendered that is outside its parts, less tokens and spaces."""
    pieces = []
    for each in g.parts:
        before, _, page = page.partition(each.html)
        pieces.append(before)
    return "".join(_without_tokens("".join([*pieces, page])).split())


def changed_parts() -> Markup:
    """Returns the swaps that update the browser's page to match the one just rendered."""
    parts: list[Part] = g.parts
    shown = dict(_STAMP.findall(request.headers.get("Recurring-Parts", "")))
    g.is_difference = True
    return Markup("\n".join(_swaps(parts, shown)))


def _swaps(parts: list[Part], shown: dict[str, str]) -> Iterator[str]:
    """Yields the out-of-band swaps: deletions first, then insertions and replacements.

    `shown` maps the key of each part in the browser to its digest, in page order.
    """
    fixed = {each.key for each in parts if not each.within}
    old = [key for key in shown if key not in fixed]
    new = [each.key for each in parts if each.within]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    staying = fixed.union(*(old[start : start + size] for start, _, size in blocks))
    for key in old:
        if key not in staying:
            yield f"""<i hx-swap-oob="delete:[data-rows]>[data-part^='{key}']"></i>"""
    # htmx looks up all targets before it swaps any, so a new row must be inserted relative to a row
    # that is already there and is staying.
    last_in: dict[str, str] = {}
    for (stays, within), run in groupby(parts, lambda each: (each.key in staying, each.within)):
        if not stays:
            where = f"afterend:#{last_in[within]}" if within in last_in else f"afterbegin:#{within}"
            html = "".join(each.html for each in run)
            yield f'<template hx-swap-oob="{where}">{html}</template>'
            continue
        for each in run:
            last_in[within] = each.id
            if shown.get(each.key) != each.digest:
                yield each.html.replace(" ", ' hx-swap-oob="outerMorph" ', 1)


def _digest(text: str) -> str:
    digest = blake2b(text.encode(errors="replace"), digest_size=6).digest()
    return urlsafe_b64encode(digest)[:6].decode()


def _finish(response: Response) -> Response:
    """Adds a fresh CSRF token to a partial response, and turns an empty one into a 204."""
    if g.get("is_difference"):
        # This keeps the tab's forms valid after the user signs in again in another tab.
        # A link's page has no such forms, and must be given no login's cookie.
        if "link" not in g:
            response.headers["Recurring-Token"] = generate_csrf()
        if response.status_code == 200 and not response.get_data().strip():
            response.status_code = 204
    return response
