"""A task's "lead": how long before a to-do is due its first reminder is sent.

The to-do must exist by then, so the plan adds it early.
"""

from datetime import datetime
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.schedule import Occurrence
from recurring.tasks.due_within import due_day
from recurring.todos.reminding import before, due_at, minutes_in


class Lead(NamedTuple):
    """The minutes from the first reminder to the due time, and the settings that give that time."""

    minutes: int
    due_within: str | None
    calendar: Calendar

    def first_reminder(self, each: Occurrence, whole_day: bool) -> datetime:
        """Returns the instant of the first reminder of an occurrence's to-do."""
        seen = self.calendar.seen(each, whole_day)
        place = self.calendar.place()
        day = due_day(seen.date(), self.due_within, place)
        hour = None if whole_day else seen.time()
        return before(due_at(day, hour), self.minutes, place.zone)


def lead_of(remind_before: str | None, due_within: str | None, calendar: Calendar) -> Lead | None:
    """Returns a task's lead, or None if it has no reminder before the time."""
    if not remind_before:
        return None
    minutes = max(minutes_in(remind_before) or [0])
    if not minutes:
        return None
    return Lead(minutes, due_within, calendar)
