"""Importing other apps' reminders.

Each is converted to a VALARM, so that `ical/alarms.py` decides for every format which can be kept.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

import icalendar

from recurring.i18n import N_, _
from recurring.todos.reminding import MOST_BEFORE
from recurring.transfer.formats.ical.alarms import alarms_in
from recurring.transfer.items import Item, Source

NOT_KEPT = N_(
    "Some reminders are not kept. A to-do can have {most} at most, each at a set time in the year "
    "before it is due."
)
ONLY_ONCE = N_("A reminder that repeats is sent only once, unless it starts when the to-do is due.")


class Reminder(NamedTuple):
    when: datetime | timedelta | None
    """An instant, or an offset from the due time (from midnight, for an all-day item).

    None marks a reminder that cannot be expressed either way, and will be reported as not kept.
    """
    every: timedelta | None = None


def keep_reminders(item: Item, reminders: Iterable[Reminder], source: Source) -> None:
    """Sets the item's reminders from those of another app's that Recurring can represent."""
    todo = icalendar.Todo()
    for when, every in reminders:
        alarm = icalendar.Alarm()
        todo.add_component(alarm)
        if when is not None:
            alarm["TRIGGER"] = icalendar.vDDDTypes(when)
        if every:
            alarm["REPEAT"] = 1
            alarm["DURATION"] = icalendar.vDDDTypes(every)
    keep_alarms(item, todo, source.place.zone, source)


def keep_alarms(item: Item, todo: icalendar.Component, zone: tzinfo, source: Source) -> None:
    """Sets the item's reminders from the VALARMs of `todo`, with remarks for any that are dropped.

    `zone` is the zone of the item's due date. If no alarm is usable, the default reminder applies.
    """
    if not todo.subcomponents:
        return
    due = item.due
    if due:
        due += timedelta(item.due_days_later)
    alarms = alarms_in(todo, due, zone)
    item.nag_every = alarms.nag_every
    item.remind_before = None
    if alarms.before or alarms.nag_every:
        item.remind_before = tuple(alarms.before)

    for alarm in alarms.others:
        # Apple writes ACTION:NONE to mean "no alarm", so dropping it needs no remark.
        if str(alarm.get("ACTION", "")).upper() != "NONE":
            source.remarks[_(NOT_KEPT, most=MOST_BEFORE)] += 1
    lost = {id(alarm) for alarm in alarms.others}
    taken = (alarm for alarm in todo.subcomponents if id(alarm) not in lost)
    repeating = sum(str(alarm.get("REPEAT", 0)) != "0" for alarm in taken)
    if alarms.nag_every:
        repeating -= 1
    source.remarks[_(ONLY_ONCE)] += repeating
