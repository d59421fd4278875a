"""Cycles, numbered weeks, a day's slip and ranges, each against a count made day by day."""

import random
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile

import holidays
import pytest
from dateutil.rrule import rrulestr

from recurring.occurrences.chores import is_chore
from recurring.schedule import most_in_a_day, read, stored, warnings_about
from recurring.schedule.words import WEEKDAYS, ordinal
from recurring.transfer.formats.ical.as_rrule import as_rrule
from tests.support.schedules import NEW_YORK, NOW

DAY = timedelta(days=1)
US = NEW_YORK._replace(holidays="US")
seeded = pytest.mark.parametrize("seed", range(12))


def days_from(first, count):
    return [first + n * DAY for n in range(count)]


def some_day(chance):
    return date(2026, 1, 1) + chance.randrange(730) * DAY


def noon(day):
    return datetime.combine(day, time(12), NEW_YORK.zone).astimezone(UTC)


def walls(text, today, days, place=NEW_YORK):
    """Returns the local times in the next days, of a text typed at noon and then read back."""
    schedule = stored(read(text, place, noon(today)).text)
    found = (each.wall for each in schedule.upcoming(noon(today), place))
    return list(takewhile(lambda wall: wall.date() < today + days * DAY, found))


def dates(*args):
    return [wall.date() for wall in walls(*args)]


@seeded
def test_a_cycle_keeps_its_phase_under_times_and_a_count(seed):
    chance = random.Random(seed)
    lengths = [chance.randint(1, 15) for _ in range(chance.choice([2, 2, 4]))]
    text = " ".join(f"{n} {word}" for n, word in zip(lengths, ["on", "off"] * 2, strict=False))
    pattern = [index % 2 == 0 for index, n in enumerate(lengths) for _ in range(n)]
    hours = chance.choice([[8], [8, 20], [20]])
    count = chance.randint(1, 40)
    today = some_day(chance)
    expected = [
        datetime.combine(day, time(hour))
        for day, is_on in zip(days_from(today, 200), pattern * 100, strict=False)
        for hour in hours
        if is_on and (day, hour) > (today, 12)
    ]
    text += " at " + " and ".join(f"{hour:02}:00" for hour in hours)
    assert walls(text, today, 200) == expected
    assert walls(f"{text} for {count} times", today, 200) == expected[:count]


@seeded
def test_days_that_run_over_sunday_stay_together_and_export(seed):
    chance = random.Random(seed)
    first = chance.randint(1, 6)
    last = chance.randrange(first)
    weeks = chance.randint(2, 4)
    today = some_day(chance)
    begins = next(day for day in days_from(today, 7) if day.weekday() == first)
    expected = []
    for turn in range(60):
        expected += days_from(begins + 7 * weeks * turn * DAY, 8 - first + last)
    text = f"every {weeks} weeks, from {WEEKDAYS[first]} to {WEEKDAYS[last]}"
    assert dates(text, today, 400) == [day for day in expected if day < today + 400 * DAY]

    schedule = read(text, NEW_YORK, noon(today))
    second = list(islice(schedule.all(NEW_YORK), 2))[1]
    exported = rrulestr(as_rrule(schedule, second, NEW_YORK), dtstart=second.wall)
    assert [each.date() for each in islice(exported, 99)] == expected[1:100]


def week_of(day):
    thursday = day + (3 - day.weekday()) * DAY
    return (thursday - date(thursday.year, 1, 1)).days // 7 + 1


@pytest.mark.parametrize(
    ("text", "weekdays", "weeks"),
    [
        ("every tuesday in even weeks", {1}, range(2, 54, 2)),
        ("odd weeks", {0}, range(1, 54, 2)),
        ("every year in week 12", {0}, {12}),
        ("every day in week 53", range(7), {53}),
        ("weekends in weeks 52 to 1", {5, 6}, {52, 53, 1}),
        ("mon and fri in odd weeks except week 1", {0, 4}, range(3, 54, 2)),
    ],
)
def test_numbered_weeks(text, weekdays, weeks):
    today = date(2026, 3, 4)
    days = days_from(today, 2600)
    expected = [day for day in days if day.weekday() in weekdays and week_of(day) in weeks]
    assert dates(text, today, 2600) == expected


@seeded
def test_a_day_slips_after_a_holiday_in_its_week(seed):
    chance = random.Random(seed)
    region = chance.choice(["US", "GB", "DE"])
    days_off = holidays.country_holidays(region)
    weekdays = chance.sample(range(7), chance.randint(1, 3))
    today = some_day(chance)
    expected = set()
    for day in days_from(today - 7 * DAY, 400):
        if day.weekday() == 0 or day == today - 7 * DAY:
            has_slipped = False
        has_slipped = has_slipped or day in days_off
        if day.weekday() in weekdays:
            expected.add(day + has_slipped * DAY)
    text = f"every {' and '.join(WEEKDAYS[n] for n in weekdays)}, a day later after a holiday"
    found = dates(text, today, 365, NEW_YORK._replace(holidays=region))
    assert found == sorted(expected.intersection(days_from(today, 365)))


@seeded
def test_a_range_begins_with_the_one_that_is_not_over(seed):
    chance = random.Random(seed)
    first, last = sorted(chance.sample(range(1, 29), 2))
    today = some_day(chance)
    text = f"between the {ordinal(first)} and the {ordinal(last)} of every month"
    ends = [day for day in days_from(today, 200) if day.day == last]
    assert dates(text, today, 150)[:4] == [day.replace(day=first) for day in ends[:4]]
    assert read(text, NEW_YORK, NOW).range == (last - first, "day")


@pytest.mark.parametrize(
    ("text", "are_chores"),
    [
        ("21 days on 7 days off", True),
        ("every thursday, a day later after a holiday", True),
        ("every monday except week 20", True),
        ("every tuesday in even weeks", False),
        ("every year in week 12", False),
        ("1 day on 13 off", False),
    ],
)
def test_chores_and_rare_ones(text, are_chores):
    schedule = read(text, US, NOW)
    found = {is_chore(each, schedule, US) for each in islice(schedule.upcoming(NOW, US), 30)}
    assert found == {are_chores}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("5 on 2 off", "FREQ=WEEKLY;WKST=WE;BYDAY=WE,TH,FR,SA,SU"),
        ("every year in week 12", "FREQ=YEARLY;BYWEEKNO=12;BYDAY=MO"),
        ("21 days on 7 days off", None),
        ("4 on 4 off", None),
        ("every monday except week 20", None),
        ("every thursday, a day later after a holiday", None),
    ],
)
def test_an_rrule_is_exported_where_one_can_say_it(text, rule):
    schedule = read(text, NEW_YORK, NOW)
    assert as_rrule(schedule, next(schedule.upcoming(NOW, NEW_YORK)), NEW_YORK) == rule
    assert schedule.cron == []


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("every thursday, a day later after a holiday", "so it never comes a day later"),
        ("every year in week 53", "skips the years"),
        ("odd weeks", "two weeks in a row"),
    ],
)
def test_warnings(text, warning):
    [found] = warnings_about(read(text, NEW_YORK, NOW), NEW_YORK, NOW)
    assert warning in found


def test_the_busiest_day_of_a_cycle():
    assert most_in_a_day(read("4 on 4 off at 8am and 8pm", NEW_YORK, NOW)) == 2
