"""Lines and schedules that are typed in the languages that have a table."""

import json
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest

from recurring.i18n import Reader, reading_as
from recurring.schedule import Place, ScheduleError, read, zone_named
from recurring.schedule.languages import table_for
from recurring.schedule.quick_add.any_language import read_line
from recurring.schedule.quick_add.guesses import clarifications
from tests.support.examples import is_a_long_run

CASES = Path(__file__).parent / "cases"
LANGUAGES = sorted(each.stem for each in (CASES / "languages").glob("??.txt"))
BERLIN = Place(zone_named("Europe/Berlin"), "DE-BY", "dmy")
NOW = datetime.fromisoformat("2026-03-04T10:30+01:00")
LISTS = {"Home": 1}
MEMBERS = {"Mia": 1, "Leo": 2}
each_language = pytest.mark.parametrize("language", LANGUAGES)


def line_in(language, text, place=BERLIN, now=NOW):
    with reading_as(Reader(language)):
        return read_line(text, place, now, LISTS, MEMBERS, lambda title: title == "Backup")


def outcome_of(language, text, place=BERLIN, now=NOW):
    """Returns all that a line says, or else "plain", "remarked" (on, but plain) or "asked"."""
    try:
        line = line_in(language, text, place, now)
    except ScheduleError:
        return "asked"
    if line.doubt:
        return "asked" if line.schedule else "remarked"
    if not line.understood:
        return "plain"
    said = line._replace(phrase="", understood=(), schedule=line.schedule and line.schedule.text)
    return {name: value for name, value in said._asdict().items() if value}


def rows_of(name):
    usual, _, more = (CASES / "languages" / name).read_text().partition("# Only in a long run")
    lines = (usual + more if is_a_long_run() else usual).splitlines()
    return [line.split(" => ") for line in lines if line and not line.startswith("#")]


@each_language
def test_a_line_says_what_its_english_says(language):
    failures = {}
    for text, label in rows_of(f"{language}.txt"):
        expected = label
        if " |" in label:
            title, _, english = label.partition(" |")
            expected = outcome_of("en", f"Xyz, {english.strip()}")
            assert isinstance(expected, dict) and expected["title"] == "Xyz", label
            expected["title"] = title
        if (outcome := outcome_of(language, text)) != expected:
            failures[text] = outcome
    assert failures == {}


@cache
def english_lines():
    """Returns a sample of the English corpus, or in a long run all of it, with each outcome."""
    rows = (CASES / "lines.jsonl").read_text().splitlines()
    cases = []
    for case in map(json.loads, rows if is_a_long_run() else rows[::5]):
        where = Place(zone_named(case["zone"])), datetime.fromisoformat(case["after"])
        cases.append((case["text"], where, outcome_of("en", case["text"], *where)))
    return cases


@each_language
def test_english_lines_are_read_as_in_english_or_asked_about(language):
    cases = english_lines()
    differing = {}
    for text, where, in_english in cases:
        if (outcome := outcome_of(language, text, *where)) != in_english:
            differing[text] = outcome
    silent = {text: each for text, each in differing.items() if each not in ("asked", "remarked")}
    assert silent == {}
    assert len(differing) < len(cases) / 100, differing


@cache
def english_schedules_in(language):
    """Returns the canonical text of each English schedule that a reader's language accepts."""
    rows = (CASES / "readings.txt").read_text().splitlines()
    phrases = [row.partition(" => ")[0] for row in rows if not row.startswith("#")]
    texts = {}
    for phrase in phrases if is_a_long_run() else phrases[::3]:
        with reading_as(Reader(language)), suppress(ScheduleError):
            texts[phrase] = read(phrase, BERLIN, NOW).text
    return texts


@each_language
def test_english_schedules_mean_the_same_to_every_reader(language):
    assert english_schedules_in("en").items() - english_schedules_in(language).items() == set()


@pytest.mark.parametrize(
    ("text", "title", "schedule"),
    [
        ("Bins every friday um 19 Uhr", "Bins", "every Friday at 19:00"),
        ("Notiz $date jeden Montag", "Notiz $date", "every Monday"),
        ("Lies „Jeden Montag“ morgen", "Lies „Jeden Montag“", "on 2026-03-05"),
        ("Sichern 0 4 * * mon", "Sichern", "0 4 * * mon"),
        (
            "Falten nachdem „Wäsche am Montag“ erledigt ist",
            "Falten",
            'after "Wäsche am Montag" is done',
        ),
    ],
)
def test_names_marks_and_english_are_left_as_they_are_typed(text, title, schedule):
    line = line_in("de", text)
    assert (line.title, line.schedule.text, line.doubt) == (title, schedule, "")


def test_a_leader_with_no_quotes_is_looked_for_by_its_typed_name():
    with reading_as(Reader("de")):
        text = "Falten nachdem Wäsche und Co erledigt ist"
        line = read_line(text, BERLIN, NOW, {}, is_a_task="Wäsche und Co".__eq__)
    assert (line.title, line.schedule.rule.leader) == ("Falten", "Wäsche und Co")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Vélo dimanche prochain", ["on 2026-03-08", "on 2026-03-15"]),
        ("Vélo demain à 3h", ["on 2026-03-05 at 15:00", "on 2026-03-05 at 03:00"]),
        (
            "Vélo demain à quatre heures et demie",
            ["on 2026-03-05 at 16:30", "on 2026-03-05 at 04:30"],
        ),
        ("Vélo à 10, ce soir", ["on 2026-03-04 at 22:00"]),
        ("Vélo demain en fin de matinée", ["on 2026-03-05 at 11:00"]),
        ("Vélo les jours ouvrables", ["every workday", "every Monday to Saturday"]),
        (
            "Vélo tous les 15 jours",
            ["every 2 weeks on Wednesday starting 2026-03-04", "every 15 days starting 2026-03-04"],
        ),
    ],
)
def test_an_unclear_french_line_is_offered_its_readings(text, meant):
    assert outcome_of("fr", text) in ("asked", "remarked")
    offered = [outcome_of("fr", each) for each in table_for("fr").rewordings(text)]
    assert all({"title": "Vélo", "schedule": each, "turn_by": "each"} in offered for each in meant)


@pytest.mark.parametrize(
    ("language", "text", "schedule"),
    [
        ("de", "Xyz morgen Nachmittag", "on 2026-03-05 at 15:00"),
        ("de", "Xyz montags nachmittags", "every Monday at 15:00"),
        ("fr", "Xyz tous les après-midi", "every day at 15:00"),
        ("es", "Xyz por la mañana y por la tarde", "every day at 09:00 and 16:00"),
        ("es", "Xyz tomorrow afternoon", "on 2026-03-05 at 12:00"),
        ("de", "Xyz täglich um 9 Uhr Moskauer Zeit", "every day at 09:00 in Europe/Moscow time"),
        ("fr", "Xyz chaque jour à 9h heure d’Athènes", "every day at 09:00 in Europe/Athens time"),
        ("es", "Xyz a diario a las 9 hora de japon", "every day at 09:00 in Asia/Tokyo time"),
    ],
)
def test_afternoons_and_zones_are_the_languages_own(language, text, schedule):
    line = line_in(language, text)
    assert (line.title, line.schedule.text, line.doubt) == ("Xyz", schedule, "")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Xyz thursday and friday at 9am"),
        ("de", "Xyz Donnerstag und Freitag um 9 Uhr"),
        ("fr", "Xyz jeudi et vendredi à 9h"),
        ("es", "Xyz jueves y viernes a las 9"),
    ],
)
def test_two_bare_days_are_offered_as_once_each(language, text):
    with reading_as(Reader(language)):
        offered = [outcome_of(language, each) for each in clarifications(text)]
    once_each = "every Thursday and Friday at 09:00 starting 2026-03-05 for 2 times"
    assert {"title": "Xyz", "schedule": once_each, "turn_by": "each"} in offered


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Xyz from monday to thursday"),
        ("de", "Xyz von Montag bis Donnerstag"),
        ("fr", "Xyz de lundi à jeudi"),
        ("es", "Xyz del lunes al jueves"),
    ],
)
def test_a_short_range_of_days_asks_and_is_offered_for_one_week(language, text):
    assert outcome_of(language, text) == "asked"
    with reading_as(Reader(language)):
        offered = [outcome_of(language, each) for each in clarifications(text)]
    one_week = "every Monday to Thursday starting 2026-03-09 until 2026-03-15"
    assert {"title": "Xyz", "schedule": one_week, "turn_by": "each"} in offered


@pytest.mark.parametrize(
    ("language", "zone"), [("en", "Martian time"), ("es", "hora de la montaña")]
)
def test_an_unknown_zone_is_named_as_the_doubt(language, zone):
    doubt = line_in(language, f"Xyz 2026-03-05 18:00 {zone}").doubt
    assert zone in doubt and "Lond" in doubt


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Tomorrow is Xyz"),
        ("de", "Freitag ist Xyz"),
        ("fr", "Vendredi c'est Xyz"),
        ("es", "El viernes es Xyz"),
    ],
)
def test_a_verb_that_joins_the_day_to_the_title_is_no_part_of_it(language, text):
    assert line_in(language, text).title == "Xyz"


def test_what_was_understood_is_marked_in_the_typed_line():
    text = "Müll jeden Dienstag um 19 Uhr rausbringen #Home"
    marked = [text[start:end] for start, end in line_in("de", text).understood]
    assert marked == ["jeden Dienstag um 19 Uhr", "#Home"]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("morgen um halb vier", "halb vier"),
        ("jeden Schnurps", "Schnurps"),
        ("werktags", "werktags"),
    ],
)
def test_a_refusal_quotes_what_was_typed(text, quoted):
    with reading_as(Reader("de")), pytest.raises(ScheduleError, match=f"[„“]{quoted}[“”]"):
        read(text, BERLIN, NOW)


@pytest.mark.parametrize("order", [None, "dmy", "mdy"])
def test_a_date_that_ends_in_a_dot_has_its_day_first(order):
    line = line_in("en", "Dentist 10.02.", BERLIN._replace(date_order=order))
    assert (line.title, line.schedule.text) == ("Dentist", "on 2027-02-10")
