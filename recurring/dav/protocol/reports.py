"""REPORT: calendar-query, calendar-multiget and sync-collection."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import chain
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from flask import Response

from recurring.dav.collections import Collection
from recurring.dav.entries import Entry, entries_in
from recurring.dav.finding import entry_at
from recurring.dav.protocol import xml
from recurring.dav.protocol.filters import test_for
from recurring.dav.protocol.properties import Asked, of_an_entry
from recurring.dav.protocol.snapshots import changes_since
from recurring.dav.protocol.xml import CALDAV, DAV, Refusal, tag

# For a multiget of more files than this, listing the calendar is cheaper than finding each.
_FEW = 10


def report(collection: Collection, now: datetime) -> Response:
    if (root := xml.body()) is None:
        raise Refusal(400, "A REPORT needs a body.")
    asked = Asked.of(root)
    if root.tag == f"{CALDAV}calendar-multiget":
        return xml.multistatus(_each_named(collection, root, asked, now))
    if root.tag == f"{CALDAV}calendar-query":
        is_wanted = test_for(root)
        found = {
            name: each for name, each in entries_in(collection, now).items() if is_wanted(each)
        }
        return xml.multistatus(responses(collection, found, asked))
    if root.tag == f"{DAV}sync-collection":
        token, changed = changes_since(
            collection, root.findtext(f"{DAV}sync-token", "").strip(), now
        )
        return xml.multistatus(
            chain(responses(collection, changed, asked), [tag(f"{DAV}sync-token", token)])
        )
    raise Refusal(403, "That report is not offered.", f"{DAV}supported-report")


def responses(
    collection: Collection, entries: Mapping[str, Entry | None], asked: Asked
) -> Iterator[str]:
    for name, entry in entries.items():
        path = collection.href_of(name)
        yield asked.answer(path, of_an_entry(entry)) if entry else xml.not_found(path)


def _each_named(
    collection: Collection, root: Element, asked: Asked, now: datetime
) -> Iterator[str]:
    """Each is answered under the href that it was asked by, and once, however it is spelled."""
    paths = dict.fromkeys((each.text or "").strip() for each in root.findall(f"{DAV}href"))
    listed = entries_in(collection, now) if len(paths) > _FEW else None
    answered = set[str | None]()
    for path in paths:
        if (name := _name_in(collection, path)) and name in answered:
            continue
        answered.add(name)
        entry = name and (entry_at(collection, name, now) if listed is None else listed.get(name))
        yield asked.answer(path, of_an_entry(entry)) if entry else xml.not_found(path)


def _name_in(collection: Collection, href: str) -> str | None:
    try:
        path = unquote(urlsplit(href).path)
    except ValueError:
        return None
    found = collection.name_in(path if path.startswith("/") else unquote(collection.href) + path)
    return found if found and found.isprintable() else None
