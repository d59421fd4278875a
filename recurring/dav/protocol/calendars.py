"""Making and renaming a list, and keeping a client's colour and order for it."""

import re
from datetime import datetime
from xml.etree.ElementTree import Element

from flask import Response, request

from recurring.accounts.ownership import find, visible
from recurring.accounts.user import User
from recurring.dav.collections import Collection
from recurring.dav.protocol import xml
from recurring.dav.protocol.xml import CALDAV, CALENDAR_SERVER, DAV, Refusal, tag
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.caldav.synced import CalendarChoices
from recurring.todos.lists import TodoList
from recurring.verbs.lists import editing as lists

_NAME = f"{DAV}displayname"
_COMPONENTS = f"{CALDAV}supported-calendar-component-set"
_MOST_CHOSEN = 20
_LONGEST = 10_000


def make(user: User, slug: str, now: datetime) -> Response:
    if re.fullmatch(r"list-[0-9]+|[0-9]+", slug) or len(slug) > 200:
        raise Refusal(403, "Choose another address.", f"{CALDAV}calendar-collection-location-ok")
    root = xml.body()
    is_a_calendar = root is not None and root.find(f".//{CALDAV}calendar") is not None
    if request.method == "MKCOL" and not is_a_calendar:
        raise Refusal(403, "Only a calendar can be made here.", f"{DAV}valid-resourcetype")
    kinds = [] if root is None else root.findall(f".//{_COMPONENTS}/{CALDAV}comp")
    if kinds and not any(each.get("name", "").upper() == "VTODO" for each in kinds):
        raise Refusal(
            403, "These calendars hold only to-dos.", f"{CALDAV}supported-calendar-component"
        )
    given = _given(root)
    made = lists.add(user, given.get(_NAME) or slug, now)
    chosen = [(name, value) for name, value in given.items() if value and _may_choose(name, value)]
    session.add(
        CalendarChoices(
            user_id=user.id, list_id=made.id, slug=slug, properties=dict(chosen[:_MOST_CHOSEN])
        )
    )
    return Response(status=201)


def change(collection: Collection, now: datetime) -> Response:
    """A PROPPATCH. If any property is refused, none is changed."""
    given = _updates()
    chosen = {
        name: value
        for name, value in (collection.chosen | given).items()
        if value and name != _NAME
    }
    refused = {
        name for name, value in given.items() if name != _NAME and not _may_choose(name, value)
    }
    refused |= given.keys() - {_NAME} if len(chosen) > _MOST_CHOSEN else set()
    if not refused and given.get(_NAME, collection.name) != collection.name:
        refused = set() if _rename(collection, given[_NAME], now) else {_NAME}
    if not refused and chosen != collection.chosen:
        _choices_for(collection).properties = chosen
    rest = [tag(name) for name in given if name not in refused]
    by_status = {403: map(tag, refused), 424 if refused else 200: iter(rest)}
    return xml.multistatus([xml.response(collection.href, by_status)])


def decline_changes(path: str) -> Response:
    """Answers a PROPPATCH of the home. Apple's apps send one, and need a 207."""
    return xml.multistatus([xml.response(path, {403: map(tag, _updates())})])


def _updates() -> dict[str, str]:
    root = xml.body()
    if root is None or root.tag != f"{DAV}propertyupdate":
        raise Refusal(400, "A PROPPATCH needs a propertyupdate.")
    return _given(root)


def _rename(collection: Collection, name: str, now: datetime) -> bool:
    if collection.list_id is None:
        return False
    try:
        lists.rename(
            collection.user, find(TodoList, collection.user, collection.list_id), name, now
        )
    except Invalid:
        return False
    return True


def _choices_for(collection: Collection) -> CalendarChoices:
    its = visible(CalendarChoices, collection.user).where(
        CalendarChoices.list_id == collection.list_id
    )
    if (found := session.scalar(its)) is None:
        session.add(
            found := CalendarChoices(user_id=collection.user.id, list_id=collection.list_id)
        )
    return found


def _given(root: Element | None) -> dict[str, str]:
    """Each property's text, which is empty for one that is to be removed."""
    return {
        each.tag: (each.text or "").strip() if change.tag == f"{DAV}set" else ""
        for change in (() if root is None else root)
        for each in change.findall(f"{DAV}prop/*")
    }


def _may_choose(name: str, value: str) -> bool:
    is_ours = name.startswith((DAV, f"{CALDAV}supported-")) or name == f"{CALENDAR_SERVER}getctag"
    return not is_ours and len(name) <= 300 and len(value) <= _LONGEST
