"""Answering htmx with only the parts of a page that have changed.

A template marks each element that can change with the `part` filter, which stamps it with a key
and a digest. The browser sends the stamps that it is showing, and gets the difference as
out-of-band swaps. So a page is described once, and no view has to know what an action affects.
"""

import re
from base64 import urlsafe_b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple, TypeVar

from flask import Flask, Response, before_render_template, g, request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

MOST_OPEN = 12
_MOST_CACHED = 2000
_STAMP = re.compile(r"([\w-]{6})\.([\w-]{6})", re.ASCII)
_OPENING = re.compile(r'\s*(<\w+)(?=[^>]*? id="([^"]+)")')


class Part(NamedTuple):
    """An element of a page that can change by itself."""

    id: str
    key: str
    digest: str
    html: str
    within: str
    """The id of the list that it can join, leave or move in, if it can."""


Item = TypeVar("Item")
_cache: dict[Hashable, Part] = {}


def install(app: Flask) -> None:
    app.jinja_env.filters["part"] = part
    app.jinja_env.globals.update(changed_parts=changed_parts, opened=opened)
    before_render_template.connect(_start, app)
    app.after_request(_finish)


def _start(*_: object, context: dict[str, object], **__: object) -> None:
    g.parts = []
    g.errors = context.get("errors")


def part(element: str, within: str | None = "") -> Markup:
    """Stamps an element as a part of the page. It must have an id, and hold no other part.

    `within` is the id of the list that it can move in. Inside another part, give None to leave it
    plain.
    """
    if within is None:
        return Markup(element)
    found = _stamped(element, within)
    g.parts.append(found)
    return Markup(found.html)


def cached_parts(
    items: Iterable[tuple[Item, Hashable | None]], within: str, draw: Callable[[Item], str]
) -> Markup:
    """Draws a part for each item, from a cache where it can, since a poll finds most unchanged.

    Each item comes with all that its part depends on. One that comes with None is drawn every time.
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
    """Returns the element with a `data-part` attribute: a key for its id, and a digest of it."""
    # As plain text, since Markup escapes what is added to it.
    html = str(element)
    opening = _OPENING.match(html)
    assert opening, "a part needs an id"
    tag, id = opening.groups()
    key = _digest(id)
    digest = _digest(_without_tokens(html))
    rest = html[opening.end() :].rstrip()
    return Part(id, key, digest, f'{tag} data-part="{key}.{digest}"{rest}', within)


def _without_tokens(html: str) -> str:
    """Takes out a form's tokens, which are different each time that it is drawn."""
    if "<form" not in html:
        return html
    return html.replace(g.get("csrf_token", ""), "").replace(g.get("once", ""), "")


def opened() -> list[str]:
    """Returns the ids of the sections that are open. What a closed one holds is not worked out."""
    said = request.headers.get("Recurring-Open", request.args.get("open", ""))
    return said.split()[-MOST_OPEN:]


def changed_parts() -> Markup:
    """Returns the swaps that turn the page that the browser has into the one just drawn."""
    parts: list[Part] = g.parts
    shown = dict(_STAMP.findall(request.headers.get("Recurring-Parts", "")))
    g.is_difference = True
    return Markup("\n".join(_swaps(parts, shown)))


def _swaps(parts: list[Part], shown: dict[str, str]) -> Iterator[str]:
    """Yields the deletions, and then the insertions and replacements.

    `shown` has the digest of each part that the browser has, by its key and in its order.
    """
    fixed = {each.key for each in parts if not each.within}
    old = [key for key in shown if key not in fixed]
    new = [each.key for each in parts if each.within]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    staying = fixed.union(*(old[start : start + size] for start, _, size in blocks))
    for key in old:
        if key not in staying:
            yield f"""<i hx-swap-oob="delete:[data-rows]>[data-part^='{key}']"></i>"""
    # htmx finds every target before it swaps, so new rows are placed after one that stays.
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
    """Gives an answer of changed parts a fresh CSRF token, and makes it a 204 if it is empty."""
    if g.get("is_difference"):
        # After signing in again in another tab, the forms in this one must still be good.
        response.headers["Recurring-Token"] = generate_csrf()
        if response.status_code == 200 and not response.get_data().strip():
            response.status_code = 204
    return response
