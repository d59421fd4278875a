"""REPORT: calendar-query, calendar-multiget and sync-collection."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import chain
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from flask import Response

from recurring.dav.collections import Collection
from recurring.dav.entries import Entry, entries_in, entries_named
from recurring.dav.protocol import xml
from recurring.dav.protocol.filters import test_for
from recurring.dav.protocol.properties import Asked, of_an_entry
from recurring.dav.protocol.snapshots import changes_since, note_listed
from recurring.dav.protocol.xml import CALDAV, DAV, Refusal, tag


def report(collection: Collection, now: datetime) -> Response:
    root = xml.body()
    if root is None:
        raise Refusal(400, "A REPORT needs a body.")
    answer = _REPORTS.get(root.tag)
    if answer is None:
        raise Refusal(403, "That report is not offered.", f"{DAV}supported-report")
    return xml.multistatus(answer(collection, root, Asked.of(root), now))


def listing(collection: Collection, now: datetime) -> dict[str, Entry]:
    """Returns all that a calendar holds, for a client that is given no sync token with it."""
    entries = entries_in(collection, now)
    note_listed(collection, now)
    return entries


def responses(
    collection: Collection, entries: Mapping[str, Entry | None], asked: Asked
) -> Iterator[str]:
    """Yields the XML response for each file name, which is a 404 if its entry is None."""
    for name, entry in entries.items():
        yield _response(collection.href_of(name), entry, asked)


def _query(collection: Collection, root: Element, asked: Asked, now: datetime) -> Iterator[str]:
    is_wanted = test_for(root)
    entries = listing(collection, now)
    wanted = {name: entry for name, entry in entries.items() if is_wanted(entry)}
    return responses(collection, wanted, asked)


def _sync(collection: Collection, root: Element, asked: Asked, now: datetime) -> Iterator[str]:
    old_token = root.findtext(f"{DAV}sync-token", "").strip()
    token, changed = changes_since(collection, old_token, now)
    return chain(responses(collection, changed, asked), [tag(f"{DAV}sync-token", token)])


def _multiget(collection: Collection, root: Element, asked: Asked, now: datetime) -> Iterator[str]:
    """Yields one response per file. A file requested under several hrefs gets only the first."""
    paths = dict.fromkeys((each.text or "").strip() for each in root.findall(f"{DAV}href"))
    path_by_name = dict[str, str]()
    for path in paths:
        if name := _name_in(collection, path):
            path_by_name.setdefault(name, path)
        else:
            yield xml.not_found(path)
    for name, entry in entries_named(collection, list(path_by_name), now):
        yield _response(path_by_name[name], entry, asked)


def _response(path: str, entry: Entry | None, asked: Asked) -> str:
    if entry is None:
        return xml.not_found(path)
    return asked.answer(path, of_an_entry(entry))


def _name_in(collection: Collection, href: str) -> str | None:
    try:
        path = unquote(urlsplit(href).path)
    except ValueError:
        return None
    if not path.startswith("/"):
        path = unquote(collection.href) + path
    name = collection.name_in(path)
    return name if name and name.isprintable() else None


_REPORTS = {
    f"{CALDAV}calendar-query": _query,
    f"{CALDAV}calendar-multiget": _multiget,
    f"{DAV}sync-collection": _sync,
}
