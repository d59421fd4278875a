"""Shifting an RRULE from start dates to due dates.

In iCalendar a rule repeats DTSTART, but our schedules repeat the due date. For example, with a
start on Monday and a due date on Wednesday, BYDAY=MO becomes BYDAY=WE.
"""

import re
from datetime import date, datetime, timedelta

from recurring.schedule import Here, Place, ScheduleError, understand
from recurring.schedule.kinds.rrule import DAY_CODES
from recurring.transfer.dates import day_of, first_from
from recurring.transfer.formats.apps.repeats import parts_of, rule_of


def for_due_dates(rule: str, start: date, due: date, place: Place, now: datetime) -> str | None:
    """Returns the rule shifted so that it repeats `due` and not `start`, or None if impossible."""
    parts = parts_of(rule)
    gap = (day_of(due) - day_of(start)).days
    named = {name for name in parts if name.startswith("BY")}
    if named & {"BYHOUR", "BYMINUTE"}:
        return None
    if not gap:
        return rule
    if named and not _has_occurrence_on(rule, day_of(start), place, now):
        # The start does not match the rule, so assume that the app wrote it for the due date.
        return rule
    if parts.get("FREQ") == "MONTHLY" and due.day > 28:
        # The moved rule would skip the months that lack that day.
        return None
    days = parts.get("BYDAY", "").split(",")
    if named == {"BYDAY"} and set(days) <= set(DAY_CODES):
        if parts.get("FREQ") not in ("DAILY", "WEEKLY"):
            return None
        parts["BYDAY"] = ",".join(_later(each, gap) for each in days)
        if len(days) > 1 and parts.get("WKST", "MO") in DAY_CODES and "INTERVAL" in parts:
            parts["WKST"] = _later(parts.get("WKST", "MO"), gap)
    elif named:
        # Drop BYMONTHDAY and BYMONTH if they just restate the start, since DTSTART implies them.
        its_own = {"BYMONTHDAY": str(start.day), "BYMONTH": str(start.month)}
        if any(parts[name] != its_own.get(name) for name in named):
            return None
        if "BYMONTH" in named and parts.get("FREQ") != "YEARLY":
            return None
        parts = {name: value for name, value in parts.items() if name not in named}
    if until := re.fullmatch(r"([12][0-9]{7})(T.*)?", parts.get("UNTIL", "")):
        try:
            last = date.fromisoformat(until[1]) + timedelta(gap)
        except ValueError:
            return rule
        parts["UNTIL"] = f"{last:%Y%m%d}"
    return rule_of(parts)


def _later(code: str, days: int) -> str:
    """Returns the code of the weekday that is so many days after this one."""
    return DAY_CODES[(DAY_CODES.index(code) + days) % 7]


def _has_occurrence_on(rule: str, day: date, place: Place, now: datetime) -> bool:
    """Returns whether the rule, started on this day, has its first occurrence on it."""
    try:
        schedule = understand(f"DTSTART:{day:%Y%m%d} RRULE:{rule}", Here(place, now, now))
        # A start that is past and sets no phase is not kept, so count from the day itself.
        first = first_from(schedule, day, place)
    except ScheduleError:
        return False
    return first is not None and first.wall.date() == day
