"""Finds the time zone that each row of a Record was in."""

from collections.abc import Sequence
from datetime import UTC, datetime, timezone, tzinfo

from recurring.schedule import resolve
from recurring.schedule.clock_changes import DAY
from recurring.tasks.past_zones import PastCalendar


def zone_of(calendars: Sequence[PastCalendar], local: datetime, at: datetime | None) -> tzinfo:
    """Returns the owner's zone at an occurrence. `calendars` are latest first.

    An account's earlier zones are forgotten in time. The occurrence's local time and its instant
    then still give the offset from UTC.
    """
    moment = at or local.replace(tzinfo=UTC)
    in_force = next((each for each in reversed(calendars) if moment <= each.until), calendars[0])
    if at is None:
        return in_force.calendar.place().zone
    for each in (in_force, *calendars):
        # A whole day begins in the task's pinned zone, if it has one.
        if each.calendar.local(at) == local or resolve(local, each.place.zone) == at:
            return each.calendar.place().zone
    offset = local.replace(tzinfo=UTC) - at.replace(second=0, microsecond=0)
    return timezone(offset) if abs(offset) < DAY else in_force.calendar.place().zone
