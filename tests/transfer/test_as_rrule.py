"""A schedule, written as an RRULE for other apps."""

from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from hypothesis import assume, given

from recurring.schedule import stored
from recurring.transfer.formats.ical.as_rrule import as_rrule
from tests.support.phrases import schedules
from tests.support.schedules import NEW_YORK, NOW


@given(schedules())
def test_an_exported_rrule_means_the_same_to_dateutil(case):
    schedule, place, now = case
    ours = list(islice(schedule.after(now, place), 8))
    assume(ours and not schedule.rule.keeps_instant)
    rule = as_rrule(schedule, ours[0], place)
    # Where clocks change, iCalendar and cron differ on which local times exist.
    assume(
        rule
        and all(each.at.astimezone(place.zone).replace(tzinfo=None) == each.wall for each in ours)
    )
    assume("*" not in schedule.text and "BYSETPOS" not in schedule.text)
    assert list(islice(rrulestr(rule, dtstart=ours[0].wall), 8)) == [each.wall for each in ours]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("every day", "FREQ=DAILY"),
        ("0 4 * * 1-5", "FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR"),
        ("every month on the 30th or the last day", "FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1"),
        ("every day at 07:30 and 19:00", None),
    ],
)
def test_as_rrule(text, rule):
    schedule = stored(text)
    assert as_rrule(schedule, next(schedule.after(NOW, NEW_YORK)), NEW_YORK) == rule
