"""Reads the attributes of one entry in a Taskwarrior export."""

import json
from datetime import UTC, date, datetime, time
from typing import Any

from recurring.i18n import _
from recurring.schedule import wall_of
from recurring.transfer.dates import day_of
from recurring.transfer.items import Item, Source, refusal

Entry = dict[str, Any]

_SOMEDAY = datetime(2299, 1, 1, tzinfo=UTC)
_UNDERSTOOD = {
    *("id", "uuid", "status", "description", "entry", "modified", "end", "urgency", "annotations"),
    *("due", "wait", "scheduled", "project", "recur", "rtype", "mask", "imask", "parent", "tags"),
}


def is_template(entry: Entry) -> bool:
    """Returns whether the entry is a series' template, as opposed to a task to be done."""
    # Its children carry `recur` too, but only a template has a mask.
    return entry.get("status") == "recurring" or ("mask" in entry and "parent" not in entry)


def local_value(entry: Entry, name: str, where: str, source: Source) -> date | datetime | None:
    """Returns the named value as a date or a local time."""
    instant = _instant(entry, name, where)
    if instant is None:
        return None
    wall = wall_of(instant, source.place.zone)
    # Taskwarrior stores a date as its local midnight.
    if wall.time() == time():
        return wall.date()
    return wall


def item_of(entry: Entry, where: str, source: Source) -> Item:
    """Returns the entry as an item. A template is given its schedule later."""
    hidden = local_value(entry, "wait", where, source) or local_value(
        entry, "scheduled", where, source
    )
    item = Item(
        where,
        entry["description"],
        _notes(entry),
        list_name=_as_text(entry.get("project") or ""),
        flagged=entry.get("priority") == "H",
        due=local_value(entry, "due", where, source),
        created_at=_instant(entry, "entry", where),
        closed_at=_instant(entry, "end", where),
        id=str(entry.get("uuid", "")),
    )
    if entry.get("status") == "completed":
        item.state = "done"
    if hidden:
        item.shows_on = day_of(hidden)
    if not is_template(entry):
        item.series_id = str(entry.get("parent", ""))
    item.take_tags(_tags(entry), source)
    return item


def _notes(entry: Entry) -> list[str]:
    """Returns the entry's annotations, and a line for each attribute that no field can hold."""
    notes = []
    if isinstance(entry.get("annotations"), list):
        for annotation in entry["annotations"]:
            if isinstance(annotation, dict):
                notes.append(_as_text(annotation.get("description") or ""))
    others = entry.keys() - _UNDERSTOOD
    if entry.get("priority") == "H":
        others.discard("priority")
    if "recur" in entry:
        others.discard("until")
    for name in sorted(others):
        values = entry[name]
        if not isinstance(values, list):
            values = [values]
        notes.append(f"{name.capitalize()}: {', '.join(map(_as_text, values))}")
    return notes


def _tags(entry: Entry) -> list[str]:
    tags = entry.get("tags") or []
    if isinstance(tags, list):
        return [_as_text(each) for each in tags]
    return _as_text(tags).split(",")


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)


def _instant(entry: Entry, name: str, where: str) -> datetime | None:
    if name not in entry:
        return None
    try:
        found = datetime.fromisoformat(entry[name])
    except (ValueError, TypeError):
        found = None
    if not (found and found.tzinfo and found.year >= 1970):
        raise refusal(
            _("{where}: its {name} must look like 20260309T073000Z.", where=where, name=name)
        )
    # Taskwarrior's "someday" is in the year 9999.
    if found.year >= 2299:
        return _SOMEDAY
    return found
