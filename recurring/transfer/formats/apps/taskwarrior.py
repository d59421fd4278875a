"""The JSON that `task export` writes."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from typing import Any

from recurring.schedule import Here, ScheduleError, understand, wall_of
from recurring.transfer.dates import day_of
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item, Source, refusal, require_within_limit

Entry = dict[str, Any]

_DELETED = "deleted"
_STATUSES = ("pending", "waiting", "recurring", "completed", "deleted")
_STAMP = re.compile(r"[0-9]{8}T[0-9]{6}Z")
_SOMEDAY = datetime(2299, 1, 1, tzinfo=UTC)
_NAMED = {
    "daily": "day",
    "weekdays": "weekday",
    "weekly": "week",
    "sennight": "week",
    "biweekly": "2 weeks",
    "fortnight": "2 weeks",
    "monthly": "month",
    "bimonthly": "2 months",
    "quarterly": "3 months",
    "semiannual": "6 months",
    "annual": "year",
    "yearly": "year",
    "biannual": "2 years",
    "biyearly": "2 years",
    "hourly": "hour",
}
_UNITS = {
    "minutes": "min mins minute minutes",
    "hours": "h hr hrs hour hours",
    "days": "d day days",
    "weeks": "w wk wks week weeks",
    "months": "m mo mos mth mths mnths month months",
    "quarters": "q qtr qtrs qrtrs quarter quarters",
    "years": "y yr yrs year years",
}
_MOST_CHILDREN = 2000
_UNDERSTOOD = {
    *("id", "uuid", "status", "description", "entry", "modified", "end", "urgency", "annotations"),
    *("due", "wait", "scheduled", "project", "recur", "rtype", "mask", "imask", "parent", "tags"),
}


def is_taskwarrior(entries: list[Any]) -> bool:
    """Many apps have a description. Only this has its dates, or these statuses beside a UUID."""
    return any(
        any(_STAMP.fullmatch(str(entry.get(name))) for name in ("entry", "modified", "due"))
        or ("uuid" in entry and entry.get("status") in _STATUSES and "title" not in entry)
        for entry in entries
        if isinstance(entry, dict) and "description" in entry
    )


def read_taskwarrior(entries: list[Any], source: Source) -> None:
    require_within_limit(len(entries))
    series: dict[str, Item] = {}
    templates: list[tuple[Item, Entry]] = []
    children, numbers = defaultdict(list), dict[str, Any]()
    for number, entry in enumerate(entries, 1):
        where = f"Entry {number}"
        if not (isinstance(entry, dict) and isinstance(entry.get("description"), str)):
            raise refusal(f"{where} is not a Taskwarrior task: it has no description.")
        numbers[str(entry.get("uuid", ""))] = entry.get("imask")
        if entry.get("status") == "deleted":
            source.remarks["Deleted tasks are left out."] += 1
            if entry.get("parent"):
                child = replace(_item(entry, where, source), state=_DELETED)
                children[child.series_id].append(child)
            continue
        item = _item(entry, where, source)
        if _is_template(entry):
            series[item.id] = _as_series(item, entry, source)
            templates.append((item, entry))
        elif item.series_id:
            children[item.series_id].append(item)
        else:
            source.add(item)
    for series_id, occurrences in children.items():
        _add_children(series.get(series_id), occurrences, numbers, source)
    for item, entry in templates:
        if _has_ended(item, entry, source):
            source.remarks["Series that have ended are left out."] += 1
        else:
            source.add(item)


def _is_template(entry: Entry) -> bool:
    """Returns whether the entry stands for a series, and is nothing to do in itself."""
    # Its children carry `recur` too, but only a template has a mask.
    return entry.get("status") == "recurring" or ("mask" in entry and "parent" not in entry)


def _has_ended(series: Item, entry: Entry, source: Source) -> bool:
    if entry.get("status") == "completed":
        return True
    until = _local(entry, "until", series.where, source)
    if until is None:
        return False
    if day_of(until) < source.place.day_of(source.now):
        return True
    if series.due_is_owed:
        return False
    # Its last occurrence can be long before its `until`, or have been closed ahead of its time.
    endless = series.schedule.partition(" until")[0]
    return _has_dates_left(endless, source) and not _has_dates_left(series.schedule, source)


def _has_dates_left(schedule: str, source: Source) -> bool:
    try:
        schedule_in(schedule, None, source.place, source.now)
    except ScheduleError:
        return False
    return True


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)


def _item(entry: Entry, where: str, source: Source) -> Item:
    annotations = entry["annotations"] if isinstance(entry.get("annotations"), list) else []
    notes = [
        _as_text(each.get("description") or "") for each in annotations if isinstance(each, dict)
    ]
    flagged, is_series = entry.get("priority") == "H", _is_template(entry)
    understood = (
        _UNDERSTOOD
        | ({"priority"} if flagged else set())
        | ({"until"} if "recur" in entry else set())
    )
    for name in sorted(entry.keys() - understood):
        values = entry[name] if isinstance(entry[name], list) else [entry[name]]
        notes.append(f"{name.capitalize()}: {', '.join(map(_as_text, values))}")
    hidden = _local(entry, "wait", where, source) or _local(entry, "scheduled", where, source)
    item = Item(
        where,
        entry["description"],
        notes,
        list_name=_as_text(entry.get("project") or ""),
        flagged=flagged,
        state="done" if entry.get("status") == "completed" else "open",
        due=_local(entry, "due", where, source),
        shows_on=day_of(hidden) if hidden else None,
        created_at=_instant(entry, "entry", where),
        closed_at=_instant(entry, "end", where),
        id=str(entry.get("uuid", "")),
        series_id="" if is_series else str(entry.get("parent", "")),
    )
    item.take_tags(_tags(entry), source)
    return item


def _tags(entry: Entry) -> list[str]:
    tags = entry.get("tags") or []
    if isinstance(tags, list):
        return [_as_text(each) for each in tags]
    return _as_text(tags).split(",")


def _as_series(item: Item, entry: Entry, source: Source) -> Item:
    """Its day and hour are its own due date's, since its children's have drifted."""
    recur = str(entry.get("recur", ""))
    item.schedule_as_written = f"recur:{recur}"
    if not (every := _period(recur.lower())) or not item.due:
        item.unreadable_because = "That period is not known." if item.due else "It has no due date."
        return item
    item.schedule = f"every {every} starting {item.due.isoformat()[:16]}"
    if until := _local(entry, "until", item.where, source):
        item.schedule += f" until {day_of(until)}"
    item.appear_as_early_each_time()
    # Until its occurrences are found, the template's own date is the one to be done.
    item.due_is_owed = not entry.get("mask")
    item.shows_on = None
    return item


def _period(recur: str) -> str | None:
    if iso := re.fullmatch(r"p([0-9]+)([dwmy])|pt([0-9]+)([hm])", recur):
        recur = f"{iso[1]}{iso[2]}" if iso[1] else iso[3] + {"h": "h", "m": "min"}[iso[4]]
    found = re.fullmatch(r"([0-9]*)\s*([a-z]+)", recur)
    units = (unit for unit, names in _UNITS.items() if found and found[2] in names.split())
    if found and (unit := next(units, None)):
        return f"{found[1] or 1} {unit}"
    return _NAMED.get(recur)


def _add_children(
    series: Item | None, children: list[Item], numbers: dict[str, Any], source: Source
) -> None:
    """Of those still open, the latest that is past arrives, and any to come that were changed."""
    if not (series and series.schedule and series.due):
        for child in children:
            if child.state != _DELETED:
                source.add(child)
        return
    series.due_is_owed = False
    now, today = wall_of(source.now, source.place.zone), source.place.day_of(source.now)
    is_elapsed = "minutes" in series.schedule or "hours" in series.schedule

    def is_past(child: Item) -> bool:
        if child.due and not is_elapsed:
            child.due = _nearest_day(child.due, series.due)
            if isinstance(series.due, datetime):
                child.due = datetime.combine(child.due, series.due.time())
        return (
            child.due <= now
            if isinstance(child.due, datetime)
            else not child.due or child.due < today
        )

    past = [child for child in children if is_past(child) and child.state == "open"]
    latest = max(past, key=lambda child: (str(child.due), child.id), default=None)
    for child in sorted(children, key=lambda child: str(child.due)):
        was_for = (
            None
            if is_past(child) or is_elapsed
            else _moved_from(series, child, numbers[child.id], source)
        )
        is_its_own = was_for or (child.title, child.notes) != (series.title, series.notes)
        if child.state != "open" or child is latest or (is_its_own and not is_past(child)):
            if child.state != _DELETED:
                source.add(child)
            if child.due and not is_past(child) and not is_elapsed:
                series.schedule += f" except on {was_for or day_of(child.due)}"
        elif is_past(child):
            source.remarks[
                "Older open occurrences are left out: each series keeps its latest."
            ] += 1
        else:
            source.remarks["Occurrences still to come are left to their series."] += 1


def _moved_from(series: Item, child: Item, number: Any, source: Source) -> date | None:
    """The day that its number in the series stands for, if it is due on another."""
    if not (child.due and isinstance(number, int | float) and 0 <= number < _MOST_CHILDREN):
        return None
    with suppress(ScheduleError):
        rule = series.schedule.partition(" except")[0]
        named = understand(rule, Here(source.place, source.now, source.now)).all(source.place)
        if each := next(islice(named, int(number), None), None):
            day, due = each.wall.date(), day_of(child.due)
            # After a short month, Taskwarrior's own dates stay on its last day.
            has_drifted = due.day >= 28 and day.replace(day=1) < due < day
            return None if day == due or has_drifted else day
    return None


def _nearest_day(drifted: date | datetime, series: date | datetime | None) -> date:
    """A change of the clocks can have carried it over midnight."""
    hours = [each.hour if isinstance(each, datetime) else 0 for each in (drifted, series)]
    return day_of(drifted) + timedelta(
        days=(hours[0] - hours[1] >= 22) - (hours[1] - hours[0] >= 22)
    )


def _instant(entry: Entry, name: str, where: str) -> datetime | None:
    if name not in entry:
        return None
    try:
        found = datetime.fromisoformat(entry[name])
    except (ValueError, TypeError):
        found = None
    if not (found and found.tzinfo and found.year >= 1970):
        raise refusal(f"{where}: its {name} must look like 20260309T073000Z.")
    # Taskwarrior's "someday" is in the year 9999.
    return found if found.year < 2299 else _SOMEDAY


def _local(entry: Entry, name: str, where: str, source: Source) -> date | datetime | None:
    """Taskwarrior stores a date as its local midnight."""
    if (instant := _instant(entry, name, where)) is None:
        return None
    wall = wall_of(instant, source.place.zone)
    return wall.date() if wall.time() == time() else wall
