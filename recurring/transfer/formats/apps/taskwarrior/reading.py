"""Recognises a Taskwarrior export, and sorts its entries into tasks, templates and children."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from recurring.i18n import _
from recurring.transfer.formats.apps.taskwarrior.children import DELETED, add_children
from recurring.transfer.formats.apps.taskwarrior.entries import Entry, is_template, item_of
from recurring.transfer.formats.apps.taskwarrior.templates import as_series, has_ended
from recurring.transfer.items import Item, Source, refusal, require_within_limit

_STATUSES = ("pending", "waiting", "recurring", "completed", "deleted")
_STAMP = re.compile(r"[0-9]{8}T[0-9]{6}Z")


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
        where = _("Entry {number}", number=number)
        if not (isinstance(entry, dict) and isinstance(entry.get("description"), str)):
            raise refusal(_("{where} is not from Taskwarrior: it has no description.", where=where))
        numbers[str(entry.get("uuid", ""))] = entry.get("imask")
        if entry.get("status") == "deleted":
            source.remarks[_("Deleted to-dos are left out.")] += 1
            if entry.get("parent"):
                child = replace(item_of(entry, where, source), state=DELETED)
                children[child.series_id].append(child)
            continue
        item = item_of(entry, where, source)
        if is_template(entry):
            series[item.id] = as_series(item, entry, source)
            templates.append((item, entry))
        elif item.series_id:
            children[item.series_id].append(item)
        else:
            source.add(item)
    for series_id, occurrences in children.items():
        add_children(series.get(series_id), occurrences, numbers, source)
    for item, entry in templates:
        if has_ended(item, entry, source):
            source.remarks[_("Repeats that have ended are left out.")] += 1
        else:
            source.add(item)
