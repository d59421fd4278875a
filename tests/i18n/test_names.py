"""The names of zones, ordinals and named days that pages show."""

import pytest

from recurring.i18n import Reader, reading_as
from recurring.i18n.ordinals import ordinal
from recurring.i18n.places import zone_in_words
from recurring.schedule import feasts, words
from recurring.web.templating.feast_labels import FEASTS


@pytest.mark.parametrize(
    ("zone", "name"),
    [
        ("America/New_York", "New York time"),
        ("US/Eastern", "New York time"),
        ("UTC", "UTC"),
        ("EST", "EST"),
        ("Etc/GMT+5", "Etc/GMT+5"),
        ("Mars/Olympus", "Mars/Olympus"),
        ("US/Pacific-New", "US/Pacific-New"),
    ],
)
def test_a_zone_is_named_by_its_city_if_it_has_one(zone, name):
    assert zone_in_words(zone) == name


def test_a_zones_city_is_in_the_readers_language():
    with reading_as(Reader("de")):
        assert "Wien" in zone_in_words("Europe/Vienna")


def test_a_page_shows_the_english_ordinals_that_the_grammar_reads():
    numbers = range(-31, 32)
    assert list(map(ordinal, numbers)) == list(map(words.ordinal, numbers))


def test_every_named_day_has_a_label():
    assert list(FEASTS) == [*feasts.MOVABLE.values(), *feasts.FIXED]
