from datetime import UTC, datetime, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recurring.schedule import Place, ScheduleError, latest, read, stored, zone_named
from tests.support.schedules import AWKWARD_ZONES, NEW_YORK, NOW, cases, described, instants

MINUTE = timedelta(minutes=1)


@cases("cron.jsonl")
def test_cases(case):
    after = datetime.fromisoformat(case["after"])
    if case.get("refused"):
        with pytest.raises(ScheduleError):
            read(case["schedule"], Place(zone_named(case["zone"])), after)
        return
    place = Place(zone_named(case["zone"]))
    expected = [datetime.fromisoformat(when) for when in case["times"]]
    assert instants(read(case["schedule"], place, after), place, after, len(expected)) == expected


@pytest.mark.parametrize(
    ("cron", "days"),
    [
        ("0 9 1 * 5#2", ["03-13", "04-01", "04-10"]),
        ("0 9 * * 1,5#2", ["03-09", "03-13", "03-16"]),
        ("0 9 */2 * 5#2", ["03-13", "09-11", "10-09"]),
        ("0 9 30 2 1", ["02-01", "02-08", "02-15"]),
        ("0 9 * * 5L", ["03-27", "04-24", "05-29"]),
        ("0 9 1,L * *", ["03-31", "04-01", "04-30"]),
        ("0 9 * * sat-mon", ["03-07", "03-08", "03-09"]),
        ("0 9 * * 6-7", ["03-07", "03-08", "03-14"]),
        ("0 9 1-31 * 1", ["03-05", "03-06", "03-07"]),
        ("0 9 ? * thu", ["03-05", "03-12", "03-19"]),
    ],
)
def test_day_fields(cron, days):
    assert [f"{at:%m-%d}" for at in instants(stored(cron), NEW_YORK, NOW, 3)] == days


@pytest.mark.parametrize(
    ("cron", "words"),
    [
        ("0 4 * * 1,2,3,4,5", "Every weekday at 04:00"),
        ("* * * * *", "Every minute"),
        ("*/15 * * * *", "Every 15 minutes"),
        ("*/45 * * * *", "At :00 and :45 past every hour"),
        ("0,30 9-17 * * 6,0", "Every Saturday and Sunday, every 30 minutes from 09:00 to 17:30"),
        (
            "0 9 */2 * 1",
            "On the odd-numbered days of every month, when that is a Monday, at 09:00",
        ),
        ("0 9 1 * 1", "Every Monday, and also on the 1st of every month, at 09:00"),
        ("0 9 L 1,7 *", "Every year on the last day of January and July at 09:00"),
        ("0 9 29 2 *", "Every year on the 29th of February at 09:00"),
        ("0 9 1 * 5#2", "On the 1st day and 2nd Friday of every month at 09:00"),
        ("0 9 * * 5#2", "On the 2nd Friday of every month at 09:00"),
        ("0 9 * 1-11 *", "Every day except in December at 09:00"),
    ],
)
def test_descriptions(cron, words):
    assert described(cron) == words


@pytest.mark.parametrize(
    ("cron", "cause"),
    [
        ("0 24 * * *", "hour must be from 0 to 23"),
        ("*/90 * * * *", "step must be from 1 to 60"),
        ("0 9 * * 5#6", "after #"),
        ("0 0 9 * * *", "has 6"),
        ("0 9 31 4,6 *", "never happens"),
        ("0 9 */15 * 1#2", "never happens"),
    ],
)
def test_a_refusal_names_the_cause(cron, cause):
    with pytest.raises(ScheduleError, match=cause):
        read(cron, NEW_YORK, NOW)


def clock_changes(zone):
    days = [datetime(2010, 1, 1, tzinfo=UTC) + timedelta(days=n) for n in range(3 * 365)]
    offset = lambda day: day.astimezone(zone).utcoffset()  # noqa: E731
    return [day for day in days if offset(day) != offset(day + timedelta(days=1))] or days[:1]


def minute_by_minute(minutes, hours, real_clock, zone, start, end):
    """Watches the wall clock, as cron itself does."""
    at = start - timedelta(days=1)
    reached = at.astimezone(zone).replace(tzinfo=None)
    while (at := at + MINUTE) <= end:
        wall = at.astimezone(zone).replace(tzinfo=None)
        newly_passed = [wall - n * MINUTE for n in range((wall - reached) // MINUTE)]
        reached = max(reached, wall)
        seen = [wall] if real_clock else newly_passed
        if at > start and any(each.minute in minutes and each.hour in hours for each in seen):
            yield at


@given(
    zone=st.sampled_from(AWKWARD_ZONES).map(ZoneInfo),
    minutes=st.sets(st.sampled_from([0, 1, 15, 30, 45, 59]), min_size=1),
    hours=st.none() | st.sets(st.sampled_from([0, 1, 2, 3, 23]), min_size=1),
    data=st.data(),
)
def test_clock_changes_match_watching_the_clock(zone, minutes, hours, data):
    start = (
        data.draw(st.sampled_from(clock_changes(zone))) + data.draw(st.integers(0, 1440)) * MINUTE
    )
    end = start + timedelta(days=1)
    cron = f"{','.join(map(str, minutes))} {','.join(map(str, hours or '*'))} * * *"
    series = stored(cron).after(start, Place(zone))
    found = [each.at for each in takewhile(lambda each: each.at <= end, series)]
    assert found == list(minute_by_minute(minutes, hours or range(24), not hours, zone, start, end))


def test_finding_the_latest_does_not_walk_the_series():
    walked = 0

    def series(after):
        nonlocal walked
        for occurrence in stored("* * * 1 *").after(after, NEW_YORK):
            walked += 1
            yield occurrence

    [found] = latest(series, 1, NOW - timedelta(days=3650), NOW)
    assert found.wall == datetime(2026, 1, 31, 23, 59)
    assert walked < 200
