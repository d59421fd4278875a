"""An example of what to type, in a translated message, means what its English means."""

import re
from contextlib import suppress

import pytest
from babel.messages.pofile import read_po

from recurring.i18n import Reader, reading_as
from recurring.i18n.languages import CATALOGUES
from recurring.schedule import ScheduleError, read, stored
from recurring.schedule.quick_add.any_language import read_line
from tests.support.schedules import NEW_YORK, NOW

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
