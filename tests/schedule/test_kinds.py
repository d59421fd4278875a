"""Offsets, working weeks and after-done weekdays, against dates that can be checked by eye."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import islice

import pytest
from hypothesis import given, settings

from recurring.schedule import Place, read, stored, zone_named
from recurring.schedule.days import later_by
from tests.support import phrases
from tests.support.schedules import NEW_YORK, NOW


def days(text, place=NEW_YORK, count=3):
    return [
        str(each.wall.date()) for each in islice(read(text, place, NOW).upcoming(NOW, place), count)
    ]


@pytest.mark.parametrize(
    ("text", "done", "following"),
    [
        ("every week on tuesday when done", "03-11", "03-17"),
        ("every week on tuesday when done", "03-10", "03-17"),
        ("every 4 weeks on sunday when done", "03-11", "04-05"),
        ("every week on mon and thu when done", "03-10", "03-12"),
    ],
)
def test_named_weekdays_count_from_the_day_it_was_done(text, done, following):
    when = datetime.fromisoformat(f"2026-{done}T17:00Z")
    assert str(read(text, NEW_YORK, NOW).after_done(when, NEW_YORK).wall.date())[5:] == following


def test_a_stored_after_done_rule_limited_to_a_weekday_keeps_its_meaning():
    old = stored("1 week after done only on Tuesday starting 2026-03-04")
    assert old.after_done(datetime(2026, 3, 11, 17, tzinfo=UTC), NEW_YORK).wall.day == 24


def test_workdays_follow_the_countrys_week():
    egypt = Place(zone_named("Africa/Cairo"), "EG")
    assert days("every workday", egypt) == ["2026-03-04", "2026-03-05", "2026-03-08"]
    assert days("every 2 workdays", egypt) == ["2026-03-04", "2026-03-08", "2026-03-10"]
    assert days("every day only on workdays", egypt) == days("every workday", egypt)
    assert days("every weekday", egypt)[-1] == "2026-03-06"


def test_a_month_after_a_months_end_is_a_months_end():
    assert days("1 month after every quarter end") == ["2026-04-30", "2026-07-31", "2026-10-31"]
    assert days("1 month after every 30th") == ["2026-04-30", "2026-05-30", "2026-06-30"]


def test_a_range_of_years_does_not_end_a_daily_schedule():
    assert days("every day except 2026-03-05 to 2030-01-01", count=2) == [
        "2026-03-04",
        "2030-01-02",
    ]


@settings(max_examples=settings.default.max_examples // 2)
@given(
    phrases.schedules(phrases.named_days.map(lambda text: re.sub(r"\d+", "1", text, count=1))),
    phrases.offset.filter(lambda text: "months" not in text),
)
def test_an_offset_moves_each_named_day_and_loses_none(case, offset):
    schedule, place, now = case
    count, unit, side = offset.split()
    by = int(count) * (1 if side == "after" else -1), unit[:-1]
    named = schedule.after(now - timedelta(days=800), place)
    first = place.day_of(now)
    expected = sorted({later_by(each.wall.date(), *by, place) for each in islice(named, 700)})
    moved = stored(f"{offset} {schedule.text}").upcoming(now, place)
    expected = [day for day in expected if first <= day < date(2200, 1, 1)][:5]
    assert [each.wall.date() for each in islice(moved, len(expected))] == expected


@pytest.mark.parametrize("holidays", ["IL", "US", "DE-BY", "CN"])
@pytest.mark.parametrize("offset", ["1 workday after", "3 workdays after", "3 workdays before"])
@pytest.mark.parametrize("named", ["months on the 1st and last day", "weeks on thu and fri"])
def test_an_interval_counts_from_its_first_match_wherever_holidays_put_it(holidays, offset, named):
    place = Place(zone_named("UTC"), holidays)
    for day in range(14):
        now = datetime(2026, 12, 25, 12, tzinfo=UTC) + timedelta(day)
        texts = (f"{offset} every {n} {named} at 9am and 7pm" for n in (1, 2))
        each, other = (read(text, place, now) for text in texts)
        counted = read(other.text.partition(" counting")[0] + " for 3 times", place, now)
        series = list(islice(other.upcoming(now, place), 3))
        assert series[0] == next(each.upcoming(now, place))
        assert list(counted.all(place)) == series and read(counted.text, place, now) == counted


def test_another_countrys_weekend_leaves_an_offset_in_phase():
    israel, new_year = Place(NEW_YORK.zone, "IL"), datetime(2026, 1, 1, 12, tzinfo=UTC)
    schedule = read("1 workday after every 2 months on the 1st for 2 times", israel, new_year)
    assert [str(each.wall.date()) for each in schedule.all(israel)] == ["2026-01-04", "2026-03-02"]
    assert [str(each.wall.date()) for each in schedule.all(NEW_YORK)] == [
        "2026-01-02",
        "2026-03-02",
    ]


@pytest.mark.parametrize("countries", [(None, "CN"), ("CN", None), ("IL", "US"), (None, "US")])
@pytest.mark.parametrize(
    "text",
    [
        "3 workdays after every 2 weeks on thursday",
        "2 workdays before every 3 weeks on monday",
        "every 2 months on the last workday",
        "every 2 months on the first and last workday",
        "every first workday for 3 times",
        "10 days after every 3 months on the last workday",
        "3 workdays before every 1st for 3 times",
    ],
)
def test_a_change_of_country_moves_each_occurrence_and_drops_none(text, countries):
    """Each is told by its place in the series that has no interval and no count."""
    was, now_in = (Place(zone_named("UTC"), each) for each in countries)
    rule = read(text, was, NOW).rule
    named = (replace(rule, interval=1).named(None, place) for place in (was, now_in))
    there, here = (
        [
            later_by(day, *rule.offset or (0, "day"), place)
            for day in islice(days(date(2026, 11, 10)), 90)
        ]
        for days, place in zip(named, (was, now_in), strict=True)
    )
    for day in range(0, 365, 4):
        now = datetime(2027, 1, 1, 12, tzinfo=UTC) + timedelta(day)
        schedule = stored(read(text, was, now).text)
        index = there.index(next(schedule.all(was)).wall.date())
        assert next(schedule.all(now_in)).wall.date() == here[index]
        assert read(schedule.text, now_in, now) == schedule
