"""Converting a VTODO's RRULE, start, zone and exceptions to an item's schedule."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

import icalendar
from icalendar.timezone import tzid_from_dt

from recurring.i18n import _
from recurring.schedule import ScheduleError, wall_of, zone_named
from recurring.tasks.declared import EARLIEST_DAYS
from recurring.transfer.dates import as_stamp, day_of
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.ical.rule import for_due_dates
from recurring.transfer.formats.ical.values import When, dates_in, text_in
from recurring.transfer.items import Item, Source

_DATE_WIDTH = len("20260309")
_SEVERAL_A_DAY = re.compile("HOURLY|MINUTELY|BYHOUR=[0-9]+,|BYMINUTE=[0-9]+,")


def read_rule(
    item: Item,
    todo: icalendar.Component,
    overridden: list[When],
    closed: list[When],
    source: Source,
) -> None:
    """Gives the item its schedule, its zone and its open occurrence.

    `overridden` are the occurrences that have a VTODO of their own, and `closed` the done ones.
    """
    rule = text_in(todo, "RRULE")
    item.schedule_as_written = f"RRULE:{rule}"
    item.due_is_owed = True
    start = next(iter(dates_in(todo, "DTSTART")), None)
    due = next(iter(dates_in(todo, "DUE")), None)
    first = start or due
    item.zone = _zone_of(first, todo, item, source)
    place = source.place_of(item)

    def wall(when: When) -> When:
        if not (isinstance(when, datetime) and when.tzinfo):
            return when
        if item.zone:
            return wall_of(when, place.zone)
        return when.replace(tzinfo=None)

    def stamp(when: When) -> str:
        return as_stamp(wall(when))

    # An RRULE repeats the start, but our schedules repeat the due date, so shift the rule. If that
    # is impossible, keep the rule and make each to-do due some days after its occurrence.
    moved_by = timedelta()
    if start and due and stamp(start) < stamp(due):
        gap = day_of(wall(due)) - day_of(wall(start))
        moved_rule = for_due_dates(rule, wall(start), wall(due), place, source.now)
        if moved_rule is not None:
            rule = moved_rule
            first = due
            moved_by = gap
            item.days_early = min(gap.days, EARLIEST_DAYS)
        else:
            item.fall_due_after(gap.days)
            if stamp(start)[_DATE_WIDTH:] != stamp(due)[_DATE_WIDTH:]:
                remark = _(
                    "{where}: it is due at the time of day at which it starts, because its "
                    "rule repeats the start.",
                    where=item.where,
                )
                source.remarks[remark] += 1
    if closed:
        item.done_through = max(day_of(wall(each)) for each in closed) + moved_by
    excepted = [each + moved_by for each in dates_in(todo, "EXDATE") + overridden]
    item.passed_over = frozenset(day_of(wall(each)) for each in excepted)

    lines = []
    if first:
        item.start = wall(first)
        item.due = item.start
        lines.append(f"DTSTART:{stamp(first)}")
    lines += [f"RRULE:{each.strip()}" for each in rule.split(", ")]
    left_out = {stamp(each) for each in excepted}
    if not _SEVERAL_A_DAY.search(rule):
        left_out = {each[:_DATE_WIDTH] for each in left_out}
    today = stamp(place.day_of(source.now))
    to_come = sorted(each for each in left_out if each >= today)
    if to_come:
        lines.append(f"EXDATE:{','.join(to_come)}")
    item.schedule = " ".join(lines)


def _zone_of(
    first: When | None, todo: icalendar.Component, item: Item, source: Source
) -> str | None:
    """Returns the zone that the task is pinned to. A floating time or a date has none."""
    if not isinstance(first, datetime):
        return None
    if first.tzinfo:
        with suppress(ScheduleError):
            return zone_named(tzid_from_dt(first) or "").key
    parameters = (getattr(todo.get(name), "params", ()) for name in ("DTSTART", "DUE"))
    if first.tzinfo or any("TZID" in each for each in parameters):
        remarks.note_unknown_zone(item, source)
    return None
