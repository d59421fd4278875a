"""Refusals, doubts and warnings are translated for each reader, and canonical text is not."""

import gettext
import re

import pytest

from recurring.i18n import Reader, messages, reading_as
from recurring.schedule import ScheduleError, read, stored, warnings_about
from recurring.schedule.quick_add.any_language import read_line
from tests.support.schedules import NEW_YORK, NOW, pairs

FRENCH = Reader("fr")
TRANSLATED = re.compile(r"⟦.*⟧")
BANNED = re.compile(r"\b(?:tasks?|occurrences?|quota|follower|leader)\b")


class Brackets(gettext.NullTranslations):
    """A catalogue that puts each message in brackets."""

    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(super().ngettext(singular, plural, count))


@pytest.fixture(autouse=True)
def catalogues(monkeypatch):
    by_language = {"en": gettext.NullTranslations(), "fr": Brackets()}
    monkeypatch.setattr(messages, "catalogue_of", by_language.get)


def refusal_of(text):
    with pytest.raises(ScheduleError) as refusal:
        read(text, NEW_YORK, NOW)
    return str(refusal.value)


def check_refusal(text):
    """Checks that a refusal suits each reader in turn, though they share its cached parse."""
    english = refusal_of(text)
    with reading_as(FRENCH):
        assert TRANSLATED.fullmatch(refusal_of(text))
    assert refusal_of(text) == english
    assert not BANNED.search(english)


@pairs("refusals.txt")
def test_a_refusal_of_a_phrase_is_translated(text, expected):
    check_refusal(text)


@pytest.mark.parametrize(
    "text", ["", "61 * * * *", "*/99 * * * *", "@reboot", "3/4", "every 0 hours", "every 0 days"]
)
def test_a_refusal_of_cron_or_of_figures_is_translated(text):
    check_refusal(text)


def test_typed_braces_stay_text_in_a_refusal():
    assert "“{word}”" in refusal_of("every {word}")


@pytest.mark.parametrize(
    "line",
    [
        "Weekly review Friday 4pm",
        "Slides for Monday",
        "Antibiotics every 8 hours",
        "Dinner tomorrow at 7:30",
        "Call Sam remind me 1 day before",
    ],
)
def test_a_doubt_is_translated(line):
    with reading_as(FRENCH):
        assert TRANSLATED.fullmatch(read_line(line, NEW_YORK, NOW, {}).doubt)


@pytest.mark.parametrize(
    "text",
    [
        "every 29th",
        "every 30th",
        "every 31st",
        "every 5th monday",
        "every day at 2:30am",
        "every sunday at 1:30am",
        "every 6 hours",
        "every workday",
        "every monday in odd weeks",
    ],
)
def test_a_warning_is_translated_and_its_schedule_is_not(text):
    english = read(text, NEW_YORK, NOW).text
    with reading_as(FRENCH):
        schedule = read(text, NEW_YORK, NOW)
        assert schedule.text == english
        [warning] = warnings_about(schedule, NEW_YORK, NOW)
    assert TRANSLATED.fullmatch(warning)


def test_a_description_does_not_call_an_unseen_leader_a_task():
    assert stored("after task 7 is done").summary(NEW_YORK) == "After something else is done"
