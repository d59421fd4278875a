"""The schedules of flexible chores. Today is Monday 2 March 2026."""

from datetime import UTC, date, datetime

import pytest

from recurring.schedule import Place, ScheduleError, read, zone_named

PLACE = Place(zone_named("UTC"))
NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("about every 10 days", "about every 10 days"),
        ("roughly every 2 weeks", "about every 2 weeks"),
        ("every 10 days or so", "about every 10 days"),
        ("every ten or so days", "about every 10 days"),
        ("every ~10 days", "about every 10 days"),
        ("every 10ish days", "about every 10 days"),
        ("approx. every other week", "about every 2 weeks"),
        ("about once a month", "about every month"),
        ("monthly-ish", "about every month"),
        ("about 10 days after done", "about every 10 days"),
        ("about every 10 days after it is done", "about every 10 days"),
        ("every 5 to 7 days", "every 5 to 7 days"),
        ("every 2-3 months", "every 2 to 3 months"),
        ("once every 3 or 4 weeks", "every 3 to 4 weeks"),
        ("every week or two", "every 1 to 2 weeks"),
        ("every 6 months to a year", "every 6 months to 1 year"),
        ("5-7 days after done", "every 5 to 7 days"),
        ("every 5 to 7 days at 6pm", "every 5 to 7 days at 18:00"),
        ("every 5 to 7 days, last done feb 27", "every 5 to 7 days last done 2026-02-27"),
        ("roughly weekly, last done 3 days ago", "about every week last done 2026-02-27"),
        ("roughly weekly, last done yesterday", "about every week last done 2026-03-01"),
        ("about every 2 weeks on saturday", "about every 2 weeks only on Saturday"),
    ],
)
def test_it_is_read(typed, text):
    schedule = read(typed, PLACE, NOW)
    assert schedule.text == f"{text} starting 2026-03-02"
    assert schedule.is_flexible


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("every 7 to 5 days", "shorter time first"),
        ("every 7 days to a week", "shorter time first"),
        ("about monthly", "not understood"),
        ("every 0 to 5 days", "from 1 to 999"),
        ("every 5 to 5000 days", "from 1 to 999"),
        ("every 4 to 6 hours", "days or longer"),
        ("every 12 hours to 2 days", "days or longer"),
        ("about every 3 hours", "days or longer"),
        ("about every month on the 5th", "leave out the day of the month"),
        ("about every 10 days, last done 9 may 2030", "has passed"),
        ("about every 10 days, last done 99999 years ago", "which day"),
    ],
)
def test_it_is_refused(typed, cause):
    with pytest.raises(ScheduleError, match=cause):
        read(typed, PLACE, NOW)


@pytest.mark.parametrize(
    ("typed", "opens", "last"),
    [
        ("about every 10 days", "03-10", "03-12"),
        ("about every 2 days", "03-03", "03-04"),
        ("about every week", "03-07", "03-09"),
        ("about every month", "03-26", "04-02"),
        ("about every 10 workdays", "03-12", "03-16"),
        ("every 2 to 3 months", "05-02", "06-02"),
        ("every 5 to 7 days only in may", "05-01", "05-01"),
    ],
)
def test_its_window_counts_from_the_day_it_was_done(typed, opens, last):
    schedule = read(typed, PLACE, NOW)
    assert f"{schedule.after_done(NOW, PLACE).wall:%m-%d}" == opens
    assert f"{schedule.rule.last_day(date(2026, 3, 2), PLACE, schedule.bounds):%m-%d}" == last
