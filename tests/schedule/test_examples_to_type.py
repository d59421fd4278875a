"""An example of what to type, in a translation or the manual, means what its English means."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from babel import Locale
from babel.messages.pofile import read_po

from recurring.i18n import LANGUAGES, Reader, reading_as
from recurring.i18n.languages import CATALOGUES
from recurring.schedule import ScheduleError, read, stored
from recurring.schedule.quick_add.any_language import read_line
from recurring.schedule.quick_add.guesses import rewordings
from tests.support.schedules import NEW_YORK, NOW

MANUAL = Path(__file__).parents[2] / "docs/languages.md"
QUOTED = re.compile(r"[“„«]\s*([^“”„«»]*?)\s*[”“»]")
LEADER = re.compile(r'"[^"]*"')
# The first only shows an order. The second is a fortnight in French, and so is not said there.
FREELY_TRANSLATED = ("the 1st to the 5th", "every 15 days")


def as_a_schedule(text):
    return LEADER.sub("leader", read(text, NEW_YORK, NOW).text)


def as_a_clause(text):
    """Reads words such as "except on friday", which only limit a schedule."""
    return as_a_schedule(f"{stored('every day').summary(NEW_YORK)}, {text}")


def as_a_line(text):
    """Says whether a line is read with no doubt. Its days may differ, so that it fits its box."""
    line = read_line(text, NEW_YORK, NOW, {}, {})
    return bool(line.schedule and not line.doubt)


def meaning_of(text, language, way):
    with reading_as(Reader(language)), suppress(ScheduleError):
        return way(text)
    return None


def examples_in(language):
    """Yields what each message quotes in English, and all that its translation quotes."""
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        messages = [each for each in read_po(file) if each.id and not each.pluralizable]
    for message in messages:
        for english in QUOTED.findall(message.id):
            # A single word is a label, or a word that the message speaks of.
            is_an_example = " " in english and "{" not in english
            if message.string and is_an_example and english not in FREELY_TRANSLATED:
                yield english, tuple(QUOTED.findall(message.string) or [message.string])


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_each_example_is_read_as_its_english_is(language):
    tried = 0
    misread = {}
    for english, quoted in set(examples_in(language)):
        for way in (as_a_schedule, as_a_clause, as_a_line):
            if meant := meaning_of(english, "en", way):
                tried += 1
                if meant not in (meaning_of(each, language, way) for each in quoted):
                    misread[english] = quoted
                break
    assert misread == {}
    assert tried > 50


def what_it_says(text, language):
    """Returns a line without its own words, or None if it asks."""
    with reading_as(Reader(language)), suppress(ScheduleError):
        line = read_line(text, NEW_YORK, NOW, {}, {})
        return None if line.doubt else line._replace(title="", phrase="", understood=())
    return None


def test_the_manuals_lines_are_read_or_asked_about_as_it_says():
    codes = {Locale(each).english_name: each for each in LANGUAGES}
    typing = MANUAL.read_text().split("\n## Typing\n")[1].split("\n## ")[0]
    for section in typing.split("\n### ")[1:]:
        language = codes[section.split()[0]]
        rows = re.findall(r"^\| `([^`]+)` \| (?:`([^`]+)` \|$)?", section, re.MULTILINE)
        assert len(rows) >= 10
        for text, english in rows:
            meant = what_it_says(f"Xyz, {english}", "en") if english else None
            assert bool(meant and meant.schedule) == bool(english), english
            assert what_it_says(text, language) == meant, text


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("Bad nächsten Freitag", ["Bad diesen Freitag", "Bad nächste Woche Freitag"]),
        ("Post werktags", ["Post Montag bis Freitag", "Post Montag bis Samstag"]),
        ("Chor jeden 2. Mi", ["Chor alle 2 Wochen am Mi", "Chor jeden 2. Mi im Monat"]),
        ("Bus morgen 6:30", ["Bus morgen 6:30 nachmittags", "Bus morgen 6:30 morgens"]),
        ("Sport 2-3 Mal pro Woche", ["Sport 2-mal pro Woche", "Sport 3-mal pro Woche"]),
    ],
)
def test_the_first_offers_are_in_the_readers_language_and_can_be_read(text, offers):
    with reading_as(Reader("de")):
        found = [each for each in rewordings(text) if what_it_says(each, "de")]
    assert (what_it_says(text, "de"), found[:2]) == (None, offers)
