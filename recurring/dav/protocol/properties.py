"""The properties of the home, a calendar and an entry."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from recurring.accounts.access import only_reads
from recurring.accounts.user import User
from recurring.dav.collections import Collection, home_of
from recurring.dav.entries import Entry
from recurring.dav.protocol import xml
from recurring.dav.protocol.snapshots import Marks, marks_of
from recurring.dav.protocol.xml import APPLE, CALDAV, CALENDAR_SERVER, DAV, tag
from recurring.dav.putting.versions import hand_out

MEDIA_TYPE = "text/calendar; charset=utf-8; component=VTODO"
COLOUR = f"{APPLE}calendar-color"
_FORMAT = '<c:calendar-data content-type="text/calendar" version="2.0"/>'
_REPORTS = (f"{CALDAV}calendar-query", f"{CALDAV}calendar-multiget", f"{DAV}sync-collection")
_OFFERED = "".join(tag(f"{DAV}supported-report", tag(f"{DAV}report", tag(n))) for n in _REPORTS)
_TO_READ = ("read", "read-current-user-privilege-set")
# Apps differ in which of these they look for before they let anything be ticked, so `tick` has all.
_TO_WRITE = ("write", "write-properties", "write-content", "bind", "unbind")
# These are expensive, so they are returned only when requested by name, not for allprop.
_COSTLY = {f"{CALDAV}calendar-data", f"{DAV}sync-token"}

Properties = Mapping[str, str | Callable[[], str]]
"""Maps a property's name to its XML, or to a function that computes the XML if that is slow."""


class Asked(NamedTuple):
    """The properties that a request asks for."""

    names: list[str] | None
    """None means all properties."""
    only_names: bool = False

    @classmethod
    def of(cls, root: Element | None) -> "Asked":
        if root is None:
            return cls(None)
        listed = root.find(f"{DAV}prop")
        if listed is None:
            return cls(None, only_names=root.find(f"{DAV}propname") is not None)
        names = list(dict.fromkeys(each.tag for each in listed))
        xml.require_few(names)
        return cls(names)

    def answer(self, path: str, known: Properties) -> str:
        """Returns the response for one path."""
        if self.only_names:
            return xml.response(path, {200: map(tag, known)})
        names = self.names
        if names is None:
            names = [each for each in known if each not in _COSTLY]
        found = []
        missing = []
        for name in names:
            value = known.get(name)
            if value is None:
                missing.append(tag(name))
            else:
                found.append(tag(name, value() if callable(value) else value))
        return xml.response(path, {200: found, 404: missing})


def of_the_home(user: User, is_principal: bool) -> Properties:
    """Returns the properties of the calendar home, or of /dav/, which some clients use as home."""
    home = xml.href(home_of(user))
    kinds = tag(f"{DAV}collection")
    if is_principal:
        kinds += tag(f"{DAV}principal")
    return {
        **_of_everything(user),
        f"{DAV}resourcetype": kinds,
        f"{DAV}displayname": xml.text(user.name),
        f"{DAV}principal-URL": home,
        f"{CALDAV}calendar-home-set": home,
        f"{CALDAV}calendar-user-address-set": xml.href(f"mailto:{user.email}"),
        f"{DAV}supported-report-set": "",
    }


def about_calendars(
    collections: Sequence[Collection], asked: Asked, now: datetime
) -> Iterator[str]:
    """Yields the response for each of an account's calendars."""
    marks = cache(lambda: marks_of(collections, now))
    for each in collections:
        yield asked.answer(each.href, _of_a_calendar(each, marks))


def _of_a_calendar(collection: Collection, marks: Callable[[], dict[str, Marks]]) -> Properties:
    return {
        COLOUR: collection.colour,
        **{name: xml.text(value) for name, value in collection.chosen.items()},
        **_of_everything(collection.user),
        f"{DAV}resourcetype": tag(f"{DAV}collection") + tag(f"{CALDAV}calendar"),
        f"{DAV}displayname": xml.text(collection.name),
        f"{DAV}supported-report-set": _OFFERED,
        f"{CALDAV}supported-calendar-component-set": '<c:comp name="VTODO"/>',
        f"{CALDAV}supported-calendar-data": _FORMAT,
        f"{CALENDAR_SERVER}getctag": lambda: marks()[collection.slug].ctag,
        f"{DAV}sync-token": lambda: marks()[collection.slug].token,
    }


def of_an_entry(entry: Entry) -> Properties:
    return {
        f"{DAV}resourcetype": "",
        f"{DAV}getetag": entry.etag,
        f"{DAV}getcontenttype": MEDIA_TYPE,
        f"{DAV}getcontentlength": lambda: str(len(entry.served.text.encode())),
        f"{DAV}current-user-privilege-set": _privileges,
        f"{CALDAV}calendar-data": lambda: xml.text(hand_out(entry)),
    }


def _of_everything(user: User) -> Properties:
    """Returns the properties that the home and the calendars have in common."""
    home = xml.href(home_of(user))
    return {
        f"{DAV}current-user-principal": home,
        f"{DAV}owner": home,
        f"{DAV}current-user-privilege-set": _privileges,
    }


def _privileges() -> str:
    rights = _TO_READ if only_reads() else (*_TO_READ, *_TO_WRITE)
    return "".join(tag(f"{DAV}privilege", tag(DAV + each)) for each in rights)
