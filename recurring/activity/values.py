"""Reads the values in an edit, and puts its dates, times and schedules into words.

`Edit.fields` maps each changed column to `[old value, new value]`.
"""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.i18n import _
from recurring.i18n.dates import clock_time, date_as
from recurring.schedule import ScheduleError
from recurring.tasks.leader_titles import past_schedule, past_schedule_text

Fields = Mapping[str, list[Any]]
UNCHANGED = [None, None]


def new_value(fields: Fields, name: str) -> Any:
    """Returns what the edit set a column to, or None if it left that alone."""
    _before, after = fields.get(name, UNCHANGED)
    return after


class Times(NamedTuple):
    """Writes the dates, times and schedules of one list."""

    calendar: Calendar
    for_export: bool = False
    """Whether they are written as they are stored, and not for a reader."""

    def schedule(self, text: str, owner_id: int) -> str:
        if self.for_export:
            return past_schedule_text(text, owner_id)
        try:
            return past_schedule(text, owner_id).summary(self.calendar.place())
        except ScheduleError:
            return text

    def when(self, moment: datetime) -> str:
        local = self.calendar.local(moment)
        return self._written(local.date(), local.time())

    def recorded(self, day: str | None, hour: str | None = None) -> str | None:
        if not day:
            return None
        return self._written(date.fromisoformat(day), time.fromisoformat(hour) if hour else None)

    def _written(self, day: date, hour: time | None) -> str:
        """Returns a date in full, since "tomorrow" would mislead in a record of the past."""
        if self.for_export:
            return str(day) if hour is None else f"{day} {hour:%H:%M}"
        in_full = date_as("yMMMd", day)
        if hour is None:
            return in_full
        return _("{day} at {time}", day=in_full, time=clock_time(hour))
