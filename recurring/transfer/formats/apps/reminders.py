"""Other apps' reminders. Each is put as a VALARM, so that one rule says which can be kept."""

from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

import icalendar

from recurring.todos.reminding import MOST_BEFORE
from recurring.transfer.formats.ical.alarms import alarms_in
from recurring.transfer.items import Item, Source

NOT_KEPT = (
    "A reminder is not kept if it has no due date, comes after it or over a year before, "
    f"goes by a place or by chance, cannot be read, or is one of more than {MOST_BEFORE}."
)
ONLY_ONCE = "A reminder that repeats is kept as one, unless it repeats from when it is due."


class Reminder(NamedTuple):
    when: datetime | timedelta | None
    """An instant, or how long after it is due, or after a whole day's midnight. None is neither."""
    every: timedelta | None = None


def keep_reminders(item: Item, reminders: Iterable[Reminder], source: Source) -> None:
    todo = icalendar.Todo()
    for when, every in reminders:
        todo.add_component(alarm := icalendar.Alarm())
        if when is not None:
            alarm["TRIGGER"] = icalendar.vDDDTypes(when)
        if every:
            alarm["REPEAT"], alarm["DURATION"] = 1, icalendar.vDDDTypes(every)
    keep_alarms(item, todo, source.place.zone, source)


def keep_alarms(item: Item, todo: icalendar.Component, zone: tzinfo, source: Source) -> None:
    """`zone` is that of the item's due date. With none to keep, it reminds as usual."""
    if not todo.subcomponents:
        return
    due = item.due and item.due + timedelta(item.due_days_later)
    before, item.nag_every, others = alarms_in(todo, due, zone)
    item.remind_before = tuple(before) if before or item.nag_every else None
    # Apple writes an alarm that does nothing, to say that there is none.
    source.remarks[NOT_KEPT] += sum(
        str(each.get("ACTION", "")).upper() != "NONE" for each in others
    )
    kept = (each for each in todo.subcomponents if not any(each is other for other in others))
    repeating = sum(str(each.get("REPEAT", 0)) != "0" for each in kept)
    source.remarks[ONLY_ONCE] += repeating - bool(item.nag_every)
