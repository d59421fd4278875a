"""A reminder before the time brings an occurrence's to-do forward to then. Pure."""

from datetime import datetime
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.schedule import Occurrence
from recurring.tasks.due_within import due_day
from recurring.todos.reminding import before, due_at, minutes_in


class Lead(NamedTuple):
    minutes: int
    due_within: str | None
    calendar: Calendar

    def first_reminder(self, each: Occurrence, whole_day: bool) -> datetime:
        seen, place = self.calendar.seen(each, whole_day), self.calendar.place()
        day = due_day(seen.date(), self.due_within, place)
        return before(due_at(day, None if whole_day else seen.time()), self.minutes, place.zone)


def lead_of(remind_before: str | None, due_within: str | None, calendar: Calendar) -> Lead | None:
    minutes = max(minutes_in(remind_before) or [0]) if remind_before else 0
    return Lead(minutes, due_within, calendar) if minutes else None
