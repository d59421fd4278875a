"""MKCALENDAR and PROPPATCH: create or rename a list, and store properties such as its colour."""

import re
from datetime import datetime
from xml.etree.ElementTree import Element

from flask import Response, request

from recurring.accounts.access import may, only_reads
from recurring.accounts.ownership import find, visible
from recurring.accounts.user import User
from recurring.dav.collections import Collection
from recurring.dav.protocol import xml
from recurring.dav.protocol.xml import CALDAV, CALENDAR_SERVER, DAV, Refusal, tag
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.caldav.synced import CalendarChoices
from recurring.todos.lists import TodoList
from recurring.verbs.lists import editing

_NAME = f"{DAV}displayname"
_COMPONENTS = f"{CALDAV}supported-calendar-component-set"
_MOST_CHOSEN = 20
_LONGEST_VALUE = 10_000
_LONGEST_SLUG = 200
# `list-<id>` is the default slug of a list's calendar, and `<id>` is an account's home.
_RESERVED_SLUG = re.compile(r"list-[0-9]+|[0-9]+")


def make(user: User, slug: str, now: datetime) -> Response:
    if _RESERVED_SLUG.fullmatch(slug) or len(slug) > _LONGEST_SLUG:
        raise Refusal(403, "Choose another address.", f"{CALDAV}calendar-collection-location-ok")
    root = xml.body()
    if root is None:
        root = Element(f"{CALDAV}mkcalendar")
    if request.method == "MKCOL" and root.find(f".//{CALDAV}calendar") is None:
        raise Refusal(403, "Only a calendar can be made here.", f"{DAV}valid-resourcetype")
    components = root.findall(f".//{_COMPONENTS}/{CALDAV}comp")
    kinds = {each.get("name", "").upper() for each in components}
    if kinds and "VTODO" not in kinds:
        raise xml.only_todos()

    given = _given(root)
    if not may(user, "write", None):
        # Like any change beyond the access it is ignored, and the next sync finds no calendar.
        return Response(status=201)
    made = editing.add(user, given.get(_NAME) or slug, now)
    chosen = [(name, value) for name, value in given.items() if value and _may_choose(name, value)]
    properties = dict(chosen[:_MOST_CHOSEN])
    session.add(CalendarChoices(user_id=user.id, list_id=made.id, slug=slug, properties=properties))
    return Response(status=201)


def change(collection: Collection, now: datetime) -> Response:
    """Answers a calendar's PROPPATCH. If any property is refused, none is changed."""
    given = _updates()
    choices = {name: value for name, value in given.items() if name != _NAME}
    chosen = {name: value for name, value in (collection.chosen | choices).items() if value}
    new_name = given.get(_NAME, collection.name)

    refused = [name for name, value in choices.items() if not _may_choose(name, value)]
    if len(chosen) > _MOST_CHOSEN:
        refused = list(choices)
    may_rename = may(collection.user, "write", collection.list_id)
    should_rename = may_rename and not refused and new_name != collection.name
    if should_rename and not _rename(collection, new_name, now):
        refused = [_NAME]

    if refused:
        others = [name for name in given if name not in refused]
        return _outcome(collection.href, {403: refused, 424: others})
    if chosen != collection.chosen and not only_reads():
        _choices_for(collection).properties = chosen
    return _outcome(collection.href, {200: list(given)})


def decline_changes(path: str) -> Response:
    """Refuses a PROPPATCH of the calendar home with a 207, which Apple's apps require."""
    return _outcome(path, {403: list(_updates())})


def _outcome(path: str, names_by_status: dict[int, list[str]]) -> Response:
    by_status = {status: map(tag, names) for status, names in names_by_status.items()}
    return xml.multistatus([xml.response(path, by_status)])


def _updates() -> dict[str, str]:
    root = xml.body()
    if root is None or root.tag != f"{DAV}propertyupdate":
        raise Refusal(400, "A PROPPATCH needs a propertyupdate.")
    return _given(root)


def _given(root: Element) -> dict[str, str]:
    """Returns the text of each property in the request, or "" for a property to be removed."""
    given = {}
    for instruction in root:
        is_set = instruction.tag == f"{DAV}set"
        for each in instruction.findall(f"{DAV}prop/*"):
            text = each.text or ""
            given[each.tag] = text.strip() if is_set else ""
    xml.require_few(given)
    return given


def _may_choose(name: str, value: str) -> bool:
    """Says whether a client may store this property. Those the server computes are read-only."""
    is_ours = name.startswith((DAV, f"{CALDAV}supported-")) or name == f"{CALENDAR_SERVER}getctag"
    return not is_ours and len(value) <= _LONGEST_VALUE


def _rename(collection: Collection, name: str, now: datetime) -> bool:
    """Renames the list, and returns whether it could."""
    if collection.list_id is None:
        return False
    todo_list = find(TodoList, collection.user, collection.list_id)
    try:
        editing.rename(collection.user, todo_list, name, now)
    except Invalid:
        return False
    return True


def _choices_for(collection: Collection) -> CalendarChoices:
    theirs = visible(CalendarChoices, collection.user)
    choices = session.scalar(theirs.where(CalendarChoices.list_id == collection.list_id))
    if choices is None:
        choices = CalendarChoices(user_id=collection.user.id, list_id=collection.list_id)
        session.add(choices)
    return choices
