"""A zone that only its file defines."""

from datetime import datetime, timedelta

import icalendar
import pytest

from recurring.transfer.formats.ical.zones import Zones

# Summer time ends for good in March 2007, on a Sunday that is still Saturday in UTC.
FILE = """BEGIN:VCALENDAR
BEGIN:VTIMEZONE
TZID:Far East
BEGIN:STANDARD
DTSTART:19900325T030000
RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU;UNTIL=20070324T160000Z
TZOFFSETFROM:+1100
TZOFFSETTO:+1000
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:19901028T020000
RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU;UNTIL=20061028T160000Z
TZOFFSETFROM:+1000
TZOFFSETTO:+1100
END:DAYLIGHT
END:VTIMEZONE
END:VCALENDAR
"""


@pytest.mark.parametrize(
    ("day", "hours"), [("2007-01-15", 11), ("2007-06-15", 10), ("2026-01-15", 10)]
)
def test_one_that_gave_up_summer_time_stays_at_its_last_change(day, hours):
    todo = icalendar.Todo()
    todo.add("DUE", datetime.fromisoformat(day), parameters={"TZID": "Far East"})
    Zones([icalendar.Calendar.from_ical(FILE)]).apply_to(todo)
    assert todo["DUE"].dt.utcoffset() == timedelta(hours=hours)
