"""Descriptions in each language, and what they mean when they are typed back in."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recurring.i18n import LANGUAGES, Reader, reading_as
from recurring.schedule import ScheduleError, read, stored
from recurring.schedule.describing.lists import numbers, numbers_in_english
from recurring.schedule.describing.month_days import on_days
from recurring.schedule.feasts import MOVABLE
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.rrule import Rrule
from recurring.schedule.month_day import MOVING, MonthDay, name_days
from recurring.web.tasks.schedule_words import in_readers_words
from tests.support import phrases
from tests.support.examples import examples
from tests.support.schedules import NEW_YORK, NOW, instants

# The languages that have a table, and so must read their own descriptions.
TYPED = [
    "en",
    "de",
    "es",
    "fr",
]
each_typed_language = pytest.mark.parametrize("language", TYPED)


def expected_descriptions():
    """Returns each schedule's descriptions, by language. They are model-labelled."""
    table = {}
    for block in (Path(__file__).parent / "cases/descriptions.txt").read_text().split("\n\n"):
        text, *lines = block.strip().splitlines()
        table[text] = dict(line.strip().split(": ", 1) for line in lines)
    return table


EXPECTED = expected_descriptions()


def readers_of(language):
    return Reader(language), Reader(language, clock=12, is_month_first=True)


def typed_back(schedule, place, now):
    """Returns the schedule that its description is read as, or the refusal."""
    try:
        return read(schedule.summary(place), place, now)
    except ScheduleError as refusal:
        return str(refusal)


def schedule_of(text):
    # Only a monitor's form reads this kind.
    return stored(text) if text.startswith("at least") else read(text, NEW_YORK, NOW)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_kind_of_schedule_is_described(language):
    schedules = {text: schedule_of(text) for text in EXPECTED}
    with reading_as(Reader(language)):
        found = {text: each.summary(NEW_YORK) for text, each in schedules.items()}
    found = {text: words.replace("\N{NO-BREAK SPACE}", " ") for text, words in found.items()}
    assert found == {text: row[language] for text, row in EXPECTED.items()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_canonical_text_is_the_same_in_each_language(language):
    for schedule in map(schedule_of, EXPECTED):
        usual = schedule.rule.text(schedule.bounds)
        with reading_as(Reader(language, clock=12, is_month_first=True)):
            assert schedule.rule.text(schedule.bounds) == usual


def test_every_feast_has_a_description():
    days = [MonthDay(distance, "feast", month=MOVING) for distance in MOVABLE]
    assert on_days(days) == name_days(days)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_box_of_week_numbers_reads_back(language):
    with reading_as(Reader(language)):
        assert numbers_in_english(numbers([2, 5, 10, 11, 12, 13])) == "2, 5 and 10 to 13"


def test_the_box_for_a_schedule_shows_the_readers_language_only_if_that_reads_back():
    texts = ["every Tuesday at 19:00", "0 9 * * 2", 'after "Wash" is done']
    with reading_as(Reader("de")):
        shown = [in_readers_words(text, NEW_YORK, NOW) for text in texts]
    assert shown == ["Jeden Dienstag um 19:00 Uhr", "0 9 * * 2", "Nachdem „Wash“ erledigt ist"]


@each_typed_language
def test_each_kinds_description_reads_back(language):
    misread = {}
    for schedule in map(schedule_of, EXPECTED):
        if isinstance(schedule.rule, Cron | Rrule) or schedule.counts_from_ping:
            continue
        for person in readers_of(language):
            with reading_as(person):
                if (again := typed_back(schedule, NEW_YORK, NOW)) != schedule:
                    misread[schedule.summary(NEW_YORK)] = getattr(again, "text", again)
    assert misread == {}


@each_typed_language
def test_a_description_of_cron_or_an_rrule_is_read_rightly_or_refused(language):
    misread = {}
    for schedule in map(schedule_of, EXPECTED):
        if not isinstance(schedule.rule, Cron | Rrule):
            continue
        with reading_as(Reader(language)):
            again = typed_back(schedule, NEW_YORK, NOW)
            if isinstance(again, str):
                continue
            if instants(again, NEW_YORK, NOW, 20) != instants(schedule, NEW_YORK, NOW, 20):
                misread[schedule.summary(NEW_YORK)] = again.text
    assert misread == {}


@each_typed_language
@examples(100)
@given(phrases.schedules(st.one_of(phrases.by_controls, phrases.only_typed, phrases.other_kinds)))
def test_any_description_reads_back(language, case):
    schedule, place, now = case
    for person in readers_of(language):
        with reading_as(person):
            assert typed_back(schedule, place, now) == schedule, schedule.summary(place)
