"""The properties of the home, a calendar and an entry, and answering a request for some."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element

from recurring.accounts.user import User
from recurring.dav.collections import Collection, home_of
from recurring.dav.entries import Entry
from recurring.dav.protocol import xml
from recurring.dav.protocol.ctags import ctag_of
from recurring.dav.protocol.snapshots import current_token
from recurring.dav.protocol.xml import APPLE, CALDAV, CALENDAR_SERVER, DAV, Refusal, tag
from recurring.dav.putting.versions import hand_out

MEDIA_TYPE = "text/calendar; charset=utf-8; component=VTODO"
COLOUR = f"{APPLE}calendar-color"
_FORMAT = '<c:calendar-data content-type="text/calendar" version="2.0"/>'
_MOST_ASKED = 100
_REPORTS = (f"{CALDAV}calendar-query", f"{CALDAV}calendar-multiget", f"{DAV}sync-collection")
_RIGHTS = (
    "read",
    "write",
    "write-properties",
    "write-content",
    "bind",
    "unbind",
    "read-current-user-privilege-set",
)
_PRIVILEGES = "".join(tag(f"{DAV}privilege", tag(DAV + each)) for each in _RIGHTS)
# Not given unless they are named, since they cost more than the rest.
_COSTLY = {f"{CALDAV}calendar-data", f"{DAV}sync-token"}

Properties = Mapping[str, str | Callable[[], str]]
"""Each property's XML, or a function for one that is costly to work out."""


class Asked(NamedTuple):
    names: list[str] | None
    """None for all."""
    only_names: bool = False

    @classmethod
    def of(cls, root: Element | None) -> "Asked":
        listed = None if root is None else root.find(f"{DAV}prop")
        if listed is None:
            return cls(None, root is not None and root.find(f"{DAV}propname") is not None)
        names = list(dict.fromkeys(each.tag for each in listed))
        if len(names) > _MOST_ASKED or any(len(each) > 300 for each in names):
            raise Refusal(
                400, f"A request can name {_MOST_ASKED} properties at most, of 300 characters."
            )
        return cls(names)

    def answer(self, path: str, known: Properties) -> str:
        if self.only_names:
            return xml.response(path, {200: map(tag, known)})
        names = (
            [each for each in known if each not in _COSTLY] if self.names is None else self.names
        )
        values = ((name, known[name]) for name in names if name in known)
        found = (tag(name, each if isinstance(each, str) else each()) for name, each in values)
        return xml.response(path, {200: found, 404: (tag(n) for n in names if n not in known)})


def of_the_home(user: User, is_principal: bool) -> Properties:
    """The root answers as the home too, since a client may take the typed address for it."""
    home = xml.href(home_of(user))
    return {
        **_of_everything(user),
        f"{DAV}resourcetype": tag(f"{DAV}collection")
        + (tag(f"{DAV}principal") if is_principal else ""),
        f"{DAV}displayname": xml.text(user.name),
        f"{DAV}principal-URL": home,
        f"{CALDAV}calendar-home-set": home,
        f"{CALDAV}calendar-user-address-set": xml.href(f"mailto:{user.email}"),
        f"{DAV}supported-report-set": "",
    }


def of_a_calendar(collection: Collection, now: datetime) -> Properties:
    reports = (tag(f"{DAV}supported-report", tag(f"{DAV}report", tag(each))) for each in _REPORTS)
    return {
        COLOUR: collection.colour,
        **{name: xml.text(value) for name, value in collection.chosen.items()},
        **_of_everything(collection.user),
        f"{DAV}resourcetype": tag(f"{DAV}collection") + tag(f"{CALDAV}calendar"),
        f"{DAV}displayname": xml.text(collection.name),
        f"{DAV}supported-report-set": "".join(reports),
        f"{CALDAV}supported-calendar-component-set": '<c:comp name="VTODO"/>',
        f"{CALDAV}supported-calendar-data": _FORMAT,
        f"{CALENDAR_SERVER}getctag": lambda: ctag_of(collection, now),
        f"{DAV}sync-token": lambda: current_token(collection, now),
    }


def of_an_entry(entry: Entry) -> Properties:
    return {
        f"{DAV}resourcetype": "",
        f"{DAV}getetag": entry.etag,
        f"{DAV}getcontenttype": MEDIA_TYPE,
        f"{DAV}getcontentlength": lambda: str(len(entry.served.text.encode())),
        f"{DAV}current-user-privilege-set": _PRIVILEGES,
        f"{CALDAV}calendar-data": lambda: xml.text(hand_out(entry)),
    }


def _of_everything(user: User) -> Properties:
    home = xml.href(home_of(user))
    return {
        f"{DAV}current-user-principal": home,
        f"{DAV}owner": home,
        f"{DAV}current-user-privilege-set": _PRIVILEGES,
    }
