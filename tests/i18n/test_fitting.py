"""Dates, times and amounts inside translated sentences."""

from datetime import date, time, timedelta

import pytest
from babel.messages.pofile import read_po

from recurring.i18n import LANGUAGES, Reader, dates, durations, reading_as
from recurring.i18n.fitting import fitted
from recurring.i18n.languages import CATALOGUES


@pytest.mark.parametrize(
    ("language", "message", "value", "expected"),
    [
        ("fr", "jusqu’{x:au|à}", "demain à 09:00", "jusqu’à demain à 09:00"),
        ("fr", "jusqu’{x:au|à}", "ven. 1er janv.", "jusqu’au ven. 1er janv."),
        ("es", "Vence {x:el|}", "Hoy", "Vence Hoy"),
        ("es", "Vence {x:el|}", "hoy", "Vence hoy"),
        ("es", "Vence {x:el|}", '<time title="1">hoy</time>', 'Vence <time title="1">hoy</time>'),
        ("es", "Vence {x:el|}", "1 mar 2026", "Vence el 1 mar 2026"),
        ("es", "a {x:las|la}", "1:30", "a la 1:30"),
        ("es", "a {x:las|la}", "13:30", "a las 13:30"),
        ("es", "a {x:las|la}.", "1 p. m.", "a la 1 p. m."),
        ("es", "a {x:las|la}.", "11:00", "a las 11:00."),
        ("de", "Seit {x}.", "4. Jan.", "Seit 4. Jan."),
        ("de", "{{x}}. {x}.", "{x:a|b}", "{x}. {x:a|b}."),
        ("en", "Added {x}.", "Wait...", "Added Wait...."),
    ],
)
def test_small_words_fit_their_value(language, message, value, expected):
    with reading_as(Reader(language)):
        assert fitted(message, {"x": value}).format(x=value) == expected


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_script_or_stored_phrase_offers_a_choice_of_words(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        choosing = [each for each in read_po(file) if "|" in str(each.string)]
    unfitted = ("static/", "recurring/wording/")
    places = [(path, each.id) for each in choosing for path, _line in each.locations]
    assert [each for each in places if each[0].startswith(unfitted)] == []


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1 March 2026", "21 March", "2.5 s", "5.5 hours", "01:00"]),
        ("de", ["1. März 2026", "21. März", "2,5 s", "5,5 Stunden", "01:00 Uhr"]),
        ("fr", ["1er mars 2026", "21 mars", "2,5 s", "5,5 h", "01:00"]),
        ("es", ["1 de marzo de 2026", "21 de marzo", "2,5 s", "5,5 horas", "la 01:00"]),
    ],
)
def test_dates_and_amounts_are_written_as_the_language_has_them(language, expected):
    with reading_as(Reader(language)):
        assert expected == [
            dates.long_date(date(2026, 3, 1)),
            dates.day_of_year(3, 21),
            durations.duration(timedelta(seconds=2.5)),
            durations.in_hours(330),
            dates.time_in_sentence(time(1)),
        ]
