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
_MOST_KEPT = 2000
_STAMP = re.compile(r"([\w-]{6})\.([\w-]{6})", re.ASCII)
_OPENING = re.compile(r'\s*(<\w+)(?=[^>]*? id="([^"]+)")')


class Part(NamedTuple):
    id: str
    key: str
    digest: str
    html: str
    within: str
    """The id of the list that it can join, leave or move in, if it can."""


Item = TypeVar("Item")
_kept: dict[Hashable, Part] = {}


def install(app: Flask) -> None:
    app.jinja_env.filters["part"] = part
    app.jinja_env.globals.update(changed_parts=changed_parts, opened=opened)
    before_render_template.connect(_start, app)
    app.after_request(_finish)


def _start(*_: object, context: dict[str, object], **__: object) -> None:
    g.parts, g.errors = [], context.get("errors")


def part(element: str, within: str | None = "") -> Markup:
    """`element` has an id, and holds no other part. Inside one, give None to leave it plain."""
    if within is None:
        return Markup(element)
    g.parts.append(found := _stamped(element, within))
    return Markup(found.html)


def kept_parts(
    items: Iterable[tuple[Item, Hashable | None]], within: str, draw: Callable[[Item], str]
) -> Markup:
    """Each item comes with all that its part depends on, and is drawn only once for the same.

    A poll finds most rows unchanged. One that comes with None is drawn every time.
    """
    parts = []
    for item, inputs in items:
        if (found := _kept.get(inputs)) is None:
            found = _stamped(draw(item), within)
            if len(_kept) >= _MOST_KEPT:
                _kept.clear()
            if inputs is not None:
                _kept[inputs] = found
        parts.append(found)
    g.parts += parts
    return Markup("".join(each.html for each in parts))


def _stamped(element: str, within: str) -> Part:
    # As plain text, since Markup escapes what is added to it.
    html = steady = str(element)
    opening = _OPENING.match(html)
    assert opening, "a part needs an id"
    if "<form" in html:
        steady = html.replace(g.get("csrf_token", ""), "").replace(g.get("once", ""), "")
    key, digest = _digest(opening[2]), _digest(steady)
    html = f'{opening[1]} data-part="{key}.{digest}"{html[opening.end() :].rstrip()}'
    return Part(opening[2], key, digest, html, within)


def opened() -> list[str]:
    """The ids of the sections that are open. What a closed one holds is not worked out."""
    said = request.headers.get("Recurring-Open", request.args.get("open", ""))
    return said.split()[-MOST_OPEN:]


def changed_parts() -> Markup:
    parts: list[Part] = g.parts
    shown = dict(_STAMP.findall(request.headers.get("Recurring-Parts", "")))
    g.is_difference = True
    return Markup("\n".join(_swaps(parts, shown)))


def _swaps(parts: list[Part], shown: dict[str, str]) -> Iterator[str]:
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
            yield f'<template hx-swap-oob="{where}">{"".join(each.html for each in run)}</template>'
            continue
        for each in run:
            last_in[within] = each.id
            if shown.get(each.key) != each.digest:
                yield each.html.replace(" ", ' hx-swap-oob="outerMorph" ', 1)


def _digest(text: str) -> str:
    digest = blake2b(text.encode(errors="replace"), digest_size=6).digest()
    return urlsafe_b64encode(digest)[:6].decode()


def _finish(response: Response) -> Response:
    if g.get("is_difference"):
        # After signing in again in another tab, the forms in this one must still be good.
        response.headers["Recurring-Token"] = generate_csrf()
        if response.status_code == 200 and not response.get_data().strip():
            response.status_code = 204
    return response
