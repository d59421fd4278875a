"""Making a series of one of a list's recurrences, and of the tasks that are its occurrences."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, tzinfo

from recurring.i18n import _
from recurring.schedule import ScheduleError, zone_named
from recurring.schedule.icalendar.reading import is_icalendar
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.schedule.words import WEEKDAYS
from recurring.transfer.dates import as_stamp, as_wall, day_of
from recurring.transfer.formats.apps.entries import Entry
from recurring.transfer.formats.apps.google_tasks.entries import day_in, item_of
from recurring.transfer.formats.apps.repeats import has_ended, set_repeat
from recurring.transfer.items import Item, Source

_CODES = {name.upper(): code for name, code in zip(WEEKDAYS, DAY_CODES, strict=True)}
# What each kind of interval can say. A yearly one is on the date of its first occurrence.
_KNOWN = {"daily": set(), "weekly": {"day_of_week"}, "monthly": {"day_of_month"}}


def read_recurrence(recurrence: Entry, tasks: list[Entry], list_name: str, source: Source) -> None:
    """Adds the series, unless it has ended, and those of its occurrences that are worth having."""
    zone = _zone_of(recurrence, source)
    kept = [item_of(each, list_name, zone, source) for each in tasks if not each.flag("deleted")]
    kept.sort(key=lambda each: as_wall(each.due or date.min))
    deleted = [item_of(each, list_name, zone, source) for each in tasks if each.flag("deleted")]
    done = [each for each in kept if each.state != "open"]
    owed = _owed(kept, source)

    series = _series(recurrence, kept, list_name, source)
    has_stopped = recurrence.flag("stopped") or recurrence.flag("deleted")
    if has_stopped or has_ended(series, source):
        source.remarks[_("Where a repeat has ended, its to-dos arrive but do not repeat.")] += 1
        for item in done + owed:
            source.add(item)
        return

    today = source.place.day_of(source.now)
    handled = [day_of(each.due) for each in done + deleted if each.due]
    _leave_out(series, sorted({day for day in handled if day >= today}))
    series.due_is_owed = bool(owed)
    if owed:
        series.due = owed[0].due
    source.add(series)
    for item in done:
        item.series_id = series.id
        source.add(item)


def _owed(tasks: list[Item], source: Source) -> list[Item]:
    """Returns the one open occurrence to bring: the latest that is due, or else the next."""
    today = source.place.day_of(source.now)
    due = [each for each in tasks if day_of(each.due or date.min) <= today]
    later = [each for each in tasks[len(due) :] if each.state == "open"]
    still_open = sum(each.state == "open" for each in tasks)
    owed = [each for each in due[-1:] if each.state == "open"] or later[:1]
    remark = _("Only the current to-do of each repeat is imported. Later ones appear on schedule.")
    source.remarks[remark] += still_open - len(owed)
    return owed


def _series(recurrence: Entry, tasks: list[Item], list_name: str, source: Source) -> Item:
    # The notes and the time of day are only on the occurrences.
    latest = tasks[-1] if tasks else Item(recurrence.where, "Untitled", list_name=list_name)
    series = replace(latest, notes=list(latest.notes), state="open", closed_at=None, due=None)
    series.title = recurrence.text("title").strip() or latest.title
    series.id = f"google recurrence {recurrence.text('id')}"
    schedule = recurrence.part("schedule")
    first: date | datetime | None = day_in(schedule, "first_instance_date")
    if first is None and latest.due:
        first = day_of(latest.due)
    if first and isinstance(latest.due, datetime):
        first = datetime.combine(first, latest.due.time())
    series.start = first
    written = json.dumps(
        {name: schedule.values.get(name) for name in ("interval", "end_condition")}
    )
    set_repeat(series, written, _parts(schedule), first, source)
    if series.schedule:
        series.schedule_as_written = series.schedule
    return series


def _parts(schedule: Entry) -> dict[str, str]:
    """Returns the schedule as an RRULE's parts, or none if it says something that is not known."""
    interval = schedule.part("interval")
    end = schedule.part("end_condition")
    kinds = interval.values.keys() - {"interval_multiplier"}
    if len(kinds) != 1 or end.values.keys() - {"date_boundary", "instance_number_limit"}:
        return {}
    kind = kinds.pop()
    detail = interval.part(kind)
    if kind != "yearly" and (kind not in _KNOWN or detail.values.keys() - _KNOWN[kind]):
        return {}

    parts = {"FREQ": kind.upper(), "INTERVAL": str(interval.number("interval_multiplier", 1))}
    if kind == "weekly" and (days := detail.texts("day_of_week")):
        parts["BYDAY"] = ",".join(_CODES.get(day, day) for day in days)
    if kind == "monthly" and (day := detail.number("day_of_month")):
        parts["BYMONTHDAY"] = str(day)
    if last_day := day_in(end, "date_boundary"):
        parts["UNTIL"] = as_stamp(last_day)
    if count := end.number("instance_number_limit"):
        parts["COUNT"] = str(count)
    return parts


def _leave_out(series: Item, days: list[date]) -> None:
    """Excepts the days whose occurrences were completed or deleted ahead of time."""
    if not (days and series.schedule):
        return
    if is_icalendar(series.schedule):
        series.schedule += f" EXDATE:{','.join(map(as_stamp, days))}"
    else:
        series.schedule += f" except {', '.join(map(str, days))}"


def _zone_of(recurrence: Entry, source: Source) -> tzinfo:
    with suppress(ScheduleError):
        return zone_named(recurrence.part("schedule").text("time_zone"))
    return source.place.zone
