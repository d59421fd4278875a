"""Phrases whose meaning depends on the account's country."""

import pytest

from recurring.schedule import ScheduleError, read, stored
from recurring.schedule.quick_add.guesses import respelled, rewordings
from recurring.schedule.quick_add.splitting import split
from tests.support.schedules import NEW_YORK, NOW


def place(country):
    return NEW_YORK._replace(holidays=country)


@pytest.mark.parametrize(
    ("text", "country", "first"),
    [
        ("every thanksgiving", "US-NY", "2026-11-26"),
        ("every Thanksgiving Day at 9am", "CA", "2026-10-12"),
        ("the day after thanksgiving", "US", "2026-11-27"),
        ("every mother's day", "US", "2026-05-10"),
        ("1 week before every mothers day", "GB", "2026-03-08"),
        ("on Father’s Day", "AU", "2026-09-06"),
        ("every christmas and father's day", "DE-BY", "2026-05-14"),
        ("every sunday starting may 9 except mother's day", "US", "2026-05-17"),
        ("0 9 * * 0 starting may 9 except mother's day", "US", "2026-05-17"),
        ("the first workday of every week", "EG", "2026-03-08"),
        ("the last workday of every week", "EG", "2026-03-05"),
        ("the last workday of every week", "HK", "2026-03-07"),
        ("the first workday of every week", "BN", "2026-03-09"),
        ("the last workday of every week", None, "2026-03-06"),
    ],
)
def test_the_country_settles_the_day(text, country, first):
    schedule = stored(read(text, place(country), NOW).text)
    assert str(next(schedule.upcoming(NOW, place(country))).wall.date()) == first


@pytest.mark.parametrize(
    ("country", "cause"), [(None, "in Settings"), ("EG", "not known for Egypt")]
)
def test_with_no_country_that_settles_it_the_readings_are_named(country, cause):
    with pytest.raises(ScheduleError, match=f"{cause}.*4th Thursday of November.*2nd Monday"):
        read("every thanksgiving", place(country), NOW)


@pytest.mark.parametrize("name", ["Thanksgiving", "Mother's Day", "fathers day"])
def test_quick_add_has_readings_to_pick(name):
    line = f"Plan {name} lunch every {name}"
    with pytest.raises(ScheduleError, match="differs by country"):
        split(line, NEW_YORK, NOW)
    readings = [split(each, NEW_YORK, NOW) for each in rewordings(respelled(line))]
    assert len({each.schedule for each in readings}) > 1
    assert {each.title for each in readings} == {f"Plan {name} lunch"}


@pytest.mark.parametrize("line", ["Plan Thanksgiving", "Buy a card for Mother's Day"])
def test_a_name_alone_stays_in_the_title(line):
    assert split(line, NEW_YORK, NOW).title == line
