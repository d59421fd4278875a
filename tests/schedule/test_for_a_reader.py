"""Descriptions follow their reader, and what is stored does not."""

import re

import pytest
from hypothesis import example, given

from recurring.i18n import Reader, reading_as
from recurring.schedule import ScheduleError, read, stored, warnings_about
from recurring.schedule.quick_add.any_language import read_line
from tests.support.examples import examples
from tests.support.phrases import schedules
from tests.support.schedules import NEW_YORK, NOW, described

AMERICAN = Reader(clock=12, is_month_first=True, week_start=6)
ON_THE_24_HOUR_CLOCK = re.compile(r"\d:\d\d(?! [AP]M)")


def case(text):
    return read(text, NEW_YORK, NOW), NEW_YORK, NOW


def typed_back(description, place, now):
    try:
        return read(description, place, now)
    except ScheduleError:
        return None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("every tuesday at 20:00", "Every Tuesday at 8 PM"),
        ("every 25 december at 07:30", "Every year on December 25 at 7:30 AM"),
        ("9 march at noon", "Once, on Monday March 9, 2026 at 12 PM"),
        (
            "3 days after done at 18:00",
            "At 6 PM, 3 days after the last one is done, starting March 4, 2026",
        ),
        (
            "about every 10 days at 18:00",
            "About every 10 days after it is done at 6 PM, starting March 4, 2026",
        ),
        ("every hour from 9am to 5pm", "Every day, every hour from 9 AM to 5 PM"),
        ("0 4 * * 1-5", "Every weekday at 4 AM"),
        ("5,20 9-17 * * *", "Every day at :05 and :20 past the hours 9 AM to 5 PM"),
        (
            "every day except from 24 dec to 2 jan",
            "Every day, except from December 24 to January 2",
        ),
    ],
)
def test_a_description_is_in_the_readers_clock_and_date_order(text, words):
    with reading_as(AMERICAN):
        assert described(text) == words


def test_a_warning_and_a_refusal_follow_the_reader():
    with reading_as(AMERICAN):
        warnings = warnings_about(*case("every day at 02:30"))
        with pytest.raises(ScheduleError, match="March 9, 2026 is a Monday"):
            case("tuesday 9 march 2026")
    assert warnings == ["The clocks skip 2:30 AM on March 8, so it comes at 3 AM that day."]


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("Antibiotics every 8 hours", "“every 8 hours” could count from now, or from midnight."),
        (
            "Dinner tomorrow at 7:30",
            "“Dinner” sounds like the evening, but this would be at 7:30 AM.",
        ),
        ("Bins every day at 7pm and 9:30pm", ""),
    ],
)
def test_a_line_is_doubted_alike_on_either_clock(line, doubt):
    with reading_as(AMERICAN):
        assert read_line(line, NEW_YORK, NOW, {}, {}, lambda title: False).doubt == doubt


@examples(150)
@given(schedules())
@example(case("every day at 00:00 and 12:00"))
@example(case("every friday at 00:00"))
@example(case("2026-03-20 at 00:00"))
@example(case("every day at 00:00 until 2026-03-20 at 00:00"))
@example(case("every day at 00:00 starting 2026-03-20 at 12:00"))
@example(case("every 30 minutes from 00:00 to 03:00"))
@example(case("every day at 00:00 and 05:00 except on friday at 00:00"))
@example(case("every day except on 2026-03-20, 2026-04-02 and 2026-05-01"))
@example(case("every year on the 1st monday of january and 1 february"))
@example(case("every 5 march and 7 june at 01:00"))
def test_a_description_typed_back_in_reads_alike_for_every_reader(case):
    schedule, place, now = case
    usual = typed_back(schedule.summary(place), place, now)
    for person in (Reader(clock=12), AMERICAN):
        with reading_as(person):
            description = schedule.summary(place)
            # An end at the very start of a day has no other wording.
            assert not ON_THE_24_HOUR_CLOCK.search(re.sub("until .* at 00:00", "", description))
            assert typed_back(description, place, now) == usual, description


@examples(100)
@given(schedules())
def test_canonical_text_is_the_same_for_every_reader(case):
    schedule, place, now = case
    with reading_as(AMERICAN):
        again = read(schedule.text, place, now)
        assert (again.text, again.cron) == (schedule.text, schedule.cron)
    assert stored(again.text) == schedule
