from datetime import datetime
from itertools import islice

import pytest

from recurring.schedule import Place, ScheduleError, read, warnings_about, zone_named
from recurring.schedule.quick_add.any_language import read_line
from recurring.schedule.quick_add.splitting import split
from tests.support.schedules import NEW_YORK, NOW, cases, pairs


@cases("phrases.jsonl")
def test_times(case):
    place, now = Place(zone_named(case["zone"])), datetime.fromisoformat(case["after"])
    if case.get("refused"):
        with pytest.raises(ScheduleError):
            read(case["schedule"], place, now)
        return
    if "text" in case:
        title, _, schedule, *_ = split(case["text"], place, now)
        assert title == case["title"]
    else:
        schedule = read(case["schedule"], place, now)
    expected = [datetime.fromisoformat(when) for when in case["times"]]
    series = schedule.upcoming(now, place) if schedule else []
    assert [each.at for each in islice(series, len(expected) + ("ends" in case))] == expected


@pairs("readings.txt")
def test_readings(text, expected):
    assert read(text, NEW_YORK, NOW).text == expected


@pairs("refusals.txt")
def test_refusals(text, expected):
    with pytest.raises(ScheduleError) as refusal:
        read(text, NEW_YORK, NOW)
    assert str(refusal.value).startswith(expected)


@pairs("quick_add.txt")
def test_quick_add(text, expected):
    if expected == "refused":
        with pytest.raises(ScheduleError):
            split(text, NEW_YORK, NOW)
        return
    line = read_line(text, NEW_YORK, NOW, {})
    assert bool(line.schedule and line.doubt) == (expected == "asked"), line.doubt
    if expected == "asked":
        return
    found = (line.title, line.schedule and line.schedule.text)
    assert found == ((text, None) if expected == "plain" else tuple(expected.split(" | ")))


@pytest.mark.parametrize(("order", "day"), [("dmy", "2026-04-03"), ("mdy", "2026-03-04")])
def test_the_accounts_date_order_settles_3_slash_4(order, day):
    assert read("on 3/4", NEW_YORK._replace(date_order=order), NOW).text == f"on {day}"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("every weekday at 4am", ["0 4 * * 1,2,3,4,5"]),
        ("every day at 7:30am and 7pm", ["30 7 * * *", "0 19 * * *"]),
        ("every 30th or the last day", ["0 0 30 1,3,4,5,6,7,8,9,10,11,12 *", "0 0 L 2 *"]),
        ("every 15th and last friday in jun-aug", ["0 0 15 6,7,8 *", "0 0 * 6,7,8 L5"]),
        ("RRULE:FREQ=WEEKLY;BYDAY=MO;BYHOUR=9", ["0 9 * * 1"]),
        ("every other day", []),
        ("every last workday", []),
        ("every day until june", []),
    ],
)
def test_what_cron_can_say_is_stored_as_cron(text, lines):
    assert read(text, NEW_YORK, NOW).cron == lines


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("every 30th", ["The 30th skips February. To use the last day instead, write"]),
        ("0 9 29 * *", ["The 29th skips February, except in leap years."]),
        ("every 3 months on the 31st", ["The 31st skips June and September."]),
        ("every 5th monday", ["It skips the months that have no 5th Monday."]),
        (
            "every day at 2:30am",
            ["The clocks skip 02:30 on 8 March, so it comes at 03:00 that day."],
        ),
        ("every sunday at 1:30am", ["01:30 comes twice on 1 November"]),
        ("every 6 hours", ["It counts real time"]),
        ("every workday", ["No public holidays are set"]),
        ("every monday at 2:30am", []),
        ("every 30th or the last day", []),
        ("every 30th except in february", []),
        ("30 * * * *", []),
    ],
)
def test_warnings(text, said):
    found = warnings_about(read(text, NEW_YORK, NOW), NEW_YORK, NOW)
    assert len(found) == len(said) and all(map(str.startswith, found, said))
