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
from recurring.transfer.dates import as_wall, day_of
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
    """Returns whether any entry has Taskwarrior's form of date, or its statuses beside a UUID."""
    for entry in entries:
        if not (isinstance(entry, dict) and "description" in entry):
            continue
        if any(_STAMP.fullmatch(str(entry.get(name))) for name in ("entry", "modified", "due")):
            return True
        if "uuid" in entry and entry.get("status") in _STATUSES and "title" not in entry:
            return True
    return False


def read_taskwarrior(entries: list[Any], source: Source) -> None:
    """Adds the export's items to `source`.

    Taskwarrior stores a series as a template, with a child task for each occurrence. The template
    becomes the series, and only some of its children are added.
    """
    require_within_limit(len(entries))
    series: dict[str, Item] = {}
    templates: list[tuple[Item, Entry]] = []
    children = defaultdict(list)
    # This holds each child's position in its series, by the child's UUID.
    numbers: dict[str, Any] = {}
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
    """Returns whether the entry is a series' template, as opposed to a task to be done."""
    # Its children carry `recur` too, but only a template has a mask.
    return entry.get("status") == "recurring" or ("mask" in entry and "parent" not in entry)


def _has_ended(series: Item, entry: Entry, source: Source) -> bool:
    """Returns whether the series was completed, or has no occurrence left to do."""
    if entry.get("status") == "completed":
        return True
    until = _local(entry, "until", series.where, source)
    if until is None:
        return False
    if day_of(until) < source.place.day_of(source.now):
        return True
    if series.due_is_owed:
        return False
    # Even before `until`, the last occurrence may have passed or been closed early. Parsing the
    # schedule without `until` as well tells that case from an unreadable schedule.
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

    hidden = _local(entry, "wait", where, source) or _local(entry, "scheduled", where, source)
    item = Item(
        where,
        entry["description"],
        _notes(entry),
        list_name=_as_text(entry.get("project") or ""),
        flagged=entry.get("priority") == "H",
        due=_local(entry, "due", where, source),
        created_at=_instant(entry, "entry", where),
        closed_at=_instant(entry, "end", where),
        id=str(entry.get("uuid", "")),
    )
    if entry.get("status") == "completed":
        item.state = "done"
    if hidden:
        item.shows_on = day_of(hidden)
    if not _is_template(entry):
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


def _as_series(item: Item, entry: Entry, source: Source) -> Item:
    """Gives a template's item its schedule, and returns the item.

    The day and the hour come from the template's due date, since those of its children drift.
    """
    recur = str(entry.get("recur", ""))
    item.schedule_as_written = f"recur:{recur}"
    if not item.due:
        item.unreadable_because = "It has no due date."
        return item
    every = _period(recur.lower())
    if not every:
        item.unreadable_because = "That period is not known."
        return item
    item.schedule = f"every {every} starting {item.due.isoformat()[:16]}"
    if until := _local(entry, "until", item.where, source):
        item.schedule += f" until {day_of(until)}"
    item.appear_as_early_each_time()
    # With no mask, no children exist yet, so the template's due date is the next to be done.
    item.due_is_owed = not entry.get("mask")
    item.shows_on = None
    return item


def _period(recur: str) -> str | None:
    """Returns a period such as "biweekly", "3wks" or "p2d" in our words, if it is known."""
    if iso := re.fullmatch(r"p([0-9]+)([dwmy])|pt([0-9]+)(h)", recur):
        recur = "".join(iso.groups(""))
    elif iso_minutes := re.fullmatch(r"pt([0-9]+)m", recur):
        recur = f"{iso_minutes[1]}min"
    if counted := re.fullmatch(r"([0-9]*)\s*([a-z]+)", recur):
        for unit, spellings in _UNITS.items():
            if counted[2] in spellings.split():
                return f"{counted[1] or 1} {unit}"
    return _NAMED.get(recur)


def _add_children(
    series: Item | None, children: list[Item], numbers: dict[str, Any], source: Source
) -> None:
    """Adds the children that the imported series would not recreate.

    Those are the completed ones, the latest overdue one, and future ones that were edited.
    `numbers` gives each child's index in its series, by UUID.
    """
    if not (series and series.schedule and series.due):
        for child in children:
            if child.state != _DELETED:
                source.add(child)
        return
    series.due_is_owed = False
    now = wall_of(source.now, source.place.zone)
    today = source.place.day_of(source.now)
    is_elapsed = "minutes" in series.schedule or "hours" in series.schedule
    if not is_elapsed:
        for child in children:
            if child.due:
                child.due = _without_drift(child.due, series.due)

    def is_past(child: Item) -> bool:
        if isinstance(child.due, datetime):
            return child.due <= now
        return not child.due or child.due < today

    overdue = [child for child in children if is_past(child) and child.state == "open"]
    latest = max(overdue, key=lambda child: (str(child.due), child.id), default=None)
    for child in sorted(children, key=lambda child: str(child.due)):
        is_to_come = not is_past(child)
        moved_from = None
        if is_to_come and not is_elapsed:
            moved_from = _moved_from(series, child, numbers[child.id], source)
        is_changed = moved_from or child.title != series.title or child.notes != series.notes

        if child.state != "open" or child is latest or (is_changed and is_to_come):
            if child.state != _DELETED:
                source.add(child)
            if child.due and is_to_come and not is_elapsed:
                # Without this exception, the series would make the occurrence again.
                series.schedule += f" except on {moved_from or day_of(child.due)}"
        elif is_to_come:
            source.remarks["Occurrences still to come are left to their series."] += 1
        else:
            remark = "Older open occurrences are left out: each series keeps its latest."
            source.remarks[remark] += 1


def _moved_from(series: Item, child: Item, number: Any, source: Source) -> date | None:
    """Returns the child's originally scheduled day if it has been moved, and otherwise None."""
    if not (child.due and isinstance(number, int | float) and 0 <= number < _MOST_CHILDREN):
        return None
    with suppress(ScheduleError):
        rule = series.schedule.partition(" except")[0]
        named = understand(rule, Here(source.place, source.now, source.now)).all(source.place)
        if each := next(islice(named, int(number), None), None):
            day = each.wall.date()
            due = day_of(child.due)
            # Taskwarrior's monthly dates drift after a short month (31, 28, 28…). That is not a
            # move.
            has_drifted = due.day >= 28 and day.replace(day=1) < due < day
            if day != due and not has_drifted:
                return day
    return None


def _without_drift(due: date | datetime, series_due: date | datetime) -> date | datetime:
    """Returns a child's due date at the time of day of its series."""
    day = day_of(due)
    hours_apart = as_wall(due).hour - as_wall(series_due).hour
    # A change of the clocks can have carried the child over midnight.
    if hours_apart >= 22:
        day += timedelta(days=1)
    elif hours_apart <= -22:
        day -= timedelta(days=1)
    if isinstance(series_due, datetime):
        return datetime.combine(day, series_due.time())
    return day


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
    if found.year >= 2299:
        return _SOMEDAY
    return found


def _local(entry: Entry, name: str, where: str, source: Source) -> date | datetime | None:
    """Returns the named value as a date or a local time."""
    instant = _instant(entry, name, where)
    if instant is None:
        return None
    wall = wall_of(instant, source.place.zone)
    # Taskwarrior stores a date as its local midnight.
    if wall.time() == time():
        return wall.date()
    return wall
