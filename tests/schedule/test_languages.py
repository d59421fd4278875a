"""Lines and schedules that are typed in the languages that have a table."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from recurring.i18n import Reader, reading_as
from recurring.schedule import Place, ScheduleError, read, zone_named
from recurring.schedule.quick_add.any_language import read_line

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
    lines = (CASES / "languages" / name).read_text().splitlines()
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


@each_language
def test_english_lines_are_read_as_in_english_or_asked_about(language):
    cases = list(map(json.loads, (CASES / "lines.jsonl").read_text().splitlines()))
    differing = {}
    for case in cases:
        where = Place(zone_named(case["zone"])), datetime.fromisoformat(case["after"])
        outcome = outcome_of(language, case["text"], *where)
        if outcome != outcome_of("en", case["text"], *where):
            differing[case["text"]] = outcome
    silent = {text: each for text, each in differing.items() if each not in ("asked", "remarked")}
    assert silent == {}
    assert len(differing) < len(cases) / 100, differing


@each_language
def test_english_schedules_mean_the_same_to_every_reader(language):
    def texts():
        for text in phrases:
            try:
                yield read(text, BERLIN, NOW).text
            except ScheduleError:
                yield None

    rows = (CASES / "readings.txt").read_text().splitlines()
    phrases = [row.partition(" => ")[0] for row in rows if not row.startswith("#")]
    in_english = list(texts())
    with reading_as(Reader(language)):
        assert [
            text
            for text, before, after in zip(phrases, in_english, texts(), strict=True)
            if before and before != after
        ] == []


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
