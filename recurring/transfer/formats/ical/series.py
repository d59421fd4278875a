"""A VTODO's RRULE, with its start, zone and exceptions, as an item's schedule."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

import icalendar
from icalendar.timezone import tzid_from_dt

from recurring.schedule import ScheduleError, wall_of, zone_named
from recurring.tasks.declared import EARLIEST_DAYS
from recurring.transfer.dates import as_stamp, day_of
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.ical.rule import for_due_dates
from recurring.transfer.formats.ical.values import When, dates_in, text_in
from recurring.transfer.items import Item, Source


def read_rule(
    item: Item,
    todo: icalendar.Component,
    overridden: list[When],
    closed: list[When],
    source: Source,
) -> None:
    rule = text_in(todo, "RRULE")
    item.schedule_as_written, item.due_is_owed = f"RRULE:{rule}", True
    start, due = dates_in(todo, "DTSTART"), dates_in(todo, "DUE")
    first, gap = next(iter(start + due), None), timedelta()
    item.zone = _zone_of(first, todo, item, source)
    place = source.place._replace(zone=zone_named(item.zone)) if item.zone else source.place

    def wall(when: When) -> When:
        if isinstance(when, datetime) and when.tzinfo:
            return wall_of(when, place.zone) if item.zone else when.replace(tzinfo=None)
        return when

    def written(when: When) -> str:
        return as_stamp(wall(when))

    if start and due and written(start[0]) < written(due[0]):
        moved = for_due_dates(rule, wall(start[0]), wall(due[0]), place, source.now)
        if moved is not None:
            rule, first, gap = moved, due[0], day_of(wall(due[0])) - day_of(wall(start[0]))
            item.days_early = min(gap.days, EARLIEST_DAYS)
        else:
            item.fall_due_after((day_of(wall(due[0])) - day_of(wall(start[0]))).days)
            said = "its rule names its starts, so it is due at the time of day at which it starts"
            source.remarks[f"{item.where}: {said}."] += written(start[0])[8:] != written(due[0])[8:]
    if first:
        item.due = item.start = wall(first)
    if closed:
        item.done_through = max(day_of(wall(each)) for each in closed) + gap
    excepted = [each + gap for each in dates_in(todo, "EXDATE") + overridden]
    item.passed_over = frozenset(day_of(wall(each)) for each in excepted)
    lines = [f"DTSTART:{written(first)}"] if first else []
    lines += [f"RRULE:{each.strip()}" for each in rule.split(", ")]
    several_a_day = re.search("HOURLY|MINUTELY|BYHOUR=[0-9]+,|BYMINUTE=[0-9]+,", rule)
    today = written(place.day_of(source.now))
    left_out = {written(each)[: None if several_a_day else 8] for each in excepted}
    if to_come := sorted(each for each in left_out if each >= today):
        lines.append(f"EXDATE:{','.join(to_come)}")
    item.schedule = " ".join(lines)


def _zone_of(
    first: When | None, todo: icalendar.Component, item: Item, source: Source
) -> str | None:
    """A time with a TZID, or in UTC, pins the task. Floating times and dates do not."""
    if not isinstance(first, datetime):
        return None
    if first.tzinfo:
        with suppress(ScheduleError):
            return zone_named(tzid_from_dt(first) or "").key
    if first.tzinfo or any(
        "TZID" in getattr(todo.get(name), "params", ()) for name in ("DTSTART", "DUE")
    ):
        remarks.note_unknown_zone(item, source)
    return None
