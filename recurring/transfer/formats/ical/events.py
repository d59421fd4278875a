"""Reading an iCalendar file that has only VEVENTs, such as a council's bin days."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import icalendar

from recurring.i18n import N_, _
from recurring.i18n.dates import long_date
from recurring.transfer.dates import as_stamp, as_wall, day_of, first_from
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.reminders import keep_alarms
from recurring.transfer.formats.apps.repeats import has_ended, parts_of, rule_of
from recurring.transfer.formats.ical.pieces import Pieces
from recurring.transfer.formats.ical.rule import for_due_dates
from recurring.transfer.formats.ical.series import read_rule
from recurring.transfer.formats.ical.values import When, categories_in, dates_in, local, text_in
from recurring.transfer.items import Item, Source, as_it_reads
from recurring.transfer.our_words import our_text

_EVENING = time(19)
_DAY = timedelta(1)
_PAST = N_("Events that are past are left out.")
_NOT_KEPT = {
    "ATTACH": remarks.ATTACHMENTS,
    "ATTENDEE": N_("An event’s guests are not kept."),
    "EXRULE": N_("Exceptions that are given as a rule (EXRULE) are not kept."),
}


def read_events(pieces: Pieces, source: Source) -> None:
    """Adds an item to `source` for each event, and each series, that is still to come."""
    reader = _Events(source)
    # By UID: the series, and the events that stand in for one of their occurrences. Those can come
    # after their series in the file, so both are read last.
    series = []
    overrides = defaultdict[str, list[icalendar.Component]](list)
    for event, calendar in pieces.take("VEVENT"):
        list_name = sys.intern(text_in(calendar, "X-WR-CALNAME"))
        _note_scope(event, list_name, source)
        if "RECURRENCE-ID" in event:
            event["X-WR-CALNAME"] = icalendar.vText(list_name)
            overrides[text_in(event, "UID")].append(event)
        elif "RRULE" in event or "RDATE" in event:
            series.append((event, list_name))
        else:
            reader.add_single(event, list_name)
    for event, list_name in series:
        reader.add_series(event, list_name, overrides.pop(text_in(event, "UID"), []))
    for without_series in overrides.values():
        for event in without_series:
            reader.add_single(event, text_in(event, "X-WR-CALNAME"))


def _note_scope(event: icalendar.Component, list_name: str, source: Source) -> None:
    source.calendar_names.add(list_name)
    source.event_titles.add(text_in(event, "SUMMARY"))
    for start in dates_in(event, "DTSTART") + dates_in(event, "RDATE"):
        source.event_days.add(day_of(local(start, source.place.zone)))


class _Events:
    """Adds events to a source. Each is known by its title and day, since councils change UIDs."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._today = source.place.day_of(source.now)
        self._seen = set[tuple[str, When]]()

    def add_single(self, event: icalendar.Component, list_name: str, series_id: str = "") -> None:
        if start := self._start_of(event):
            item = self._item(event, list_name)
            item.series_id = series_id
            self._add_on(start, item, event)

    def add_series(
        self, event: icalendar.Component, list_name: str, overrides: list[icalendar.Component]
    ) -> None:
        """Adds an event's rule as a task, and each of its extra or moved days as a to-do."""
        start = self._start_of(event)
        if start is None:
            return
        item = self._item(event, list_name)
        replaced = [day for each in overrides for day in dates_in(each, "RECURRENCE-ID")]
        days = dates_in(event, "RDATE")
        series_id = ""
        if "RRULE" in event:
            series_id = self._add_rule(_copy(item), event, replaced)
        else:
            days.insert(0, start)
        zone = self._source.place.zone
        left_out = {day_of(local(each, zone)) for each in dates_in(event, "EXDATE") + replaced}
        for day in dict.fromkeys(days):
            is_the_rules = "RRULE" in event and day == start
            if not is_the_rules and day_of(local(day, zone)) not in left_out:
                self._add_on(day, _copy(item), event)
        for override in overrides:
            override.setdefault("SUMMARY", item.title)
            if "RANGE" in getattr(override["RECURRENCE-ID"], "params", ()):
                remark = _(
                    "{where}: a change to “this and all later events” is made only to the first "
                    "of them.",
                    where=item.where,
                )
                self._source.remarks[remark] = 1
            self.add_single(override, list_name, series_id)

    def _start_of(self, event: icalendar.Component) -> When | None:
        """Returns when the event starts, or None if it is cancelled or does not say."""
        if text_in(event, "STATUS").upper() == "CANCELLED":
            self._source.remarks[_("Canceled events are left out.")] += 1
            return None
        starts = dates_in(event, "DTSTART") + dates_in(event, "RECURRENCE-ID")
        if not starts:
            title = text_in(event, "SUMMARY")[:60]
            remark = _("The event “{title}” has no readable date, and is left out.", title=title)
            self._source.remarks[remark] += 1
            return None
        return starts[0]

    def _item(self, event: icalendar.Component, list_name: str) -> Item:
        title = " ".join(text_in(event, "SUMMARY").split()) or "Untitled"
        item = Item(
            _("The event “{title}”", title=title[:60]), title, [text_in(event, "DESCRIPTION")]
        )
        item.is_event = True
        item.uid = text_in(event, "UID")
        for replaced in dates_in(event, "RECURRENCE-ID"):
            item.uid += f" {replaced}"
        item.list_name = list_name
        item.location = text_in(event, "LOCATION")
        item.take_tags(categories_in(event), self._source)
        if link := text_in(event, "URL"):
            item.notes.append(our_text(N_("Link: {text}"), text=link))
        self._source.remarks.update(_(said) for name, said in _NOT_KEPT.items() if name in event)
        has_periods = "/" in text_in(event, "RDATE")
        if has_periods or any(name in ("EXDATE", "RDATE") for name, _error in event.errors):
            remark = _(
                "{where}: some of its extra or skipped days cannot be read.", where=item.where
            )
            self._source.remarks[remark] = 1
        return item

    def _add_on(self, start: When, item: Item, event: icalendar.Component) -> None:
        """Adds the item as a to-do for the event that starts then, unless that is past."""
        source = self._source
        start = local(start, source.place.zone)
        if text_in(event, "X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE":
            start = day_of(start)
        day = day_of(start)
        if day < self._today:
            source.remarks[_(_PAST)] += 1
            return
        title = as_it_reads(item.title)
        if (title, start) in self._seen:
            source.remarks[_("An event that is in the file twice arrives once.")] += 1
            return
        self._seen.add((title, start))
        item.id = f"event {title} {day}"
        item.where = _("The event “{title}” on {day}", title=item.title[:60], day=long_date(day))
        item.due = start
        if _lasts_days(event):
            remark = _("An event that lasts several days becomes a to-do on its first day.")
            source.remarks[remark] += 1
        source.add(item)
        if source.choices.evening_before:
            item.due = datetime.combine(day - _DAY, _EVENING)
        else:
            keep_alarms(item, event, source.place.zone, source)

    def _add_rule(self, item: Item, event: icalendar.Component, replaced: list[When]) -> str:
        """Adds the item as a series, and returns its id. Returns "" if it has ended."""
        source = self._source
        read_rule(item, event, replaced, [], source)
        # An event that is past leaves nothing to do, unlike an overdue to-do.
        item.due_is_owed = False
        if has_ended(item, source):
            source.remarks[_(_PAST)] += 1
            return ""
        item.id = f"events {as_it_reads(item.title)} {item.start} {item.schedule_as_written}"
        if item.passed_over:
            item.schedule_as_written += f" except {', '.join(map(str, sorted(item.passed_over)))}"
        if item.due and day_of(item.due) < self._today and not source.schedule_in(item.schedule):
            # It arrives as a to-do, which should not be years overdue.
            item.due = None
        source.add(item)
        if not source.choices.evening_before:
            zone = source.place_of(item).zone
            keep_alarms(item, event, zone, source)
        elif self._move_to_evenings(item, text_in(event, "RRULE")):
            item.schedule_as_written += ", the evening before"
        else:
            item.days_early = 1
            remark = _(
                "{where} is due on its day, and appears the day before. "
                "Its rule cannot be moved to the evening.",
                where=item.where,
            )
            source.remarks[remark] = 1
        return item.id

    def _move_to_evenings(self, item: Item, rule: str) -> bool:
        """Moves a series to the evenings before its days. Returns False if no rule says those."""
        source = self._source
        place = source.place_of(item)
        parts = parts_of(rule)
        start = item.start or self._today
        schedule = source.schedule_in(f"DTSTART:{as_stamp(start)} RRULE:{rule}", place)
        if schedule is None:
            return False
        first = first_from(schedule, day_of(start), place)
        if first is None or parts.get("FREQ") in ("HOURLY", "MINUTELY"):
            return False
        # Months differ in length, so the day before is not always on the same date.
        by_date = parts.get("FREQ") in ("MONTHLY", "YEARLY")
        if by_date and not 1 < first.wall.day <= 28:
            return False
        if last_day := _last_day(parts.get("UNTIL", ""), first.wall, item, source):
            parts["UNTIL"] = f"{last_day:%Y%m%d}"

        eve = source.place.day_of(first.at) - _DAY
        moved = for_due_dates(rule_of(parts), first.wall.date(), eve, place, source.now)
        if moved is None:
            return False
        item.zone = None
        item.start = datetime.combine(eve, _EVENING)
        item.due = item.start
        item.schedule = f"DTSTART:{as_stamp(item.start)} RRULE:{moved}"
        excepted = (day + (eve - first.wall.date()) for day in sorted(item.passed_over))
        if to_come := [as_stamp(day) for day in excepted if day >= self._today]:
            item.schedule += f" EXDATE:{','.join(to_come)}"
        return True


def _last_day(until: str, first: datetime, item: Item, source: Source) -> date | None:
    """Returns the last day that an UNTIL with a time allows, for a series at `first`'s time."""
    if not re.fullmatch("[12][0-9]{7}T[0-9]{6}Z?", until):
        return None
    zone = source.place_of(item).zone
    with suppress(ValueError):
        end = as_wall(local(datetime.fromisoformat(until), zone))
        if end.time() < first.time():
            return end.date() - _DAY
        return end.date()
    return None


def _lasts_days(event: icalendar.Component) -> bool:
    starts = dates_in(event, "DTSTART")
    ends = dates_in(event, "DTEND")
    if not (starts and ends):
        return False
    return day_of(local(ends[0], UTC)) - day_of(local(starts[0], UTC)) > _DAY


def _copy(item: Item) -> Item:
    return replace(item, notes=list(item.notes))
