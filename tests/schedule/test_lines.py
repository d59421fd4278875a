"""Lines as people type them. The lines and their labels are model-written and model-labelled."""

import json
from datetime import datetime
from itertools import islice
from pathlib import Path

import pytest

from recurring.schedule import Place, ScheduleError, zone_named
from recurring.schedule.quick_add.any_language import read_line
from tests.support.schedules import NEW_YORK, NOW
from tests.support.timing import timed


def outcome_of(case):
    place = Place(zone_named(case["zone"]))
    now = datetime.fromisoformat(case["after"])
    try:
        line = read_line(case["text"], place, now, {})
    except ScheduleError:
        return "asked"
    if line.doubt and (line.schedule or case["times"]):
        return "asked"
    series = line.schedule.upcoming(now, place) if line.schedule else []
    times = [each.at for each in islice(series, 3)]
    if times != [datetime.fromisoformat(when) for when in case["times"]]:
        return f"read as {line.schedule and line.schedule.text}"
    if line.title.casefold() != case["title"].casefold():
        return f"titled {line.title}"
    return "right"


def test_each_line_is_read_rightly_or_asked_about():
    rows = (Path(__file__).parent / "cases/lines.jsonl").read_text().splitlines()
    failures = {}
    for case in map(json.loads, rows):
        outcome = outcome_of(case)
        if outcome != "right" and not (outcome == "asked" and case.get("may_ask")):
            failures[case["text"]] = outcome
    assert failures == {}


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("remind me to buy milk", "buy milk"),
        ("Please don’t forget to lock up", "lock up"),
        ("remind me", "remind me"),
        ("Ask Bo to remind me tomorrow", "Ask Bo to remind me"),
        ("Remember the milk", "Remember the milk"),
        ("Reminder to self", "Reminder to self"),
        ("Bins tomorrow at 7pm sharp", "Bins"),
        ("Buy a sharp knife tomorrow", "Buy a sharp knife"),
    ],
)
def test_words_that_only_ask_are_no_part_of_the_title(text, title):
    assert read_line(text, NEW_YORK, NOW, {}).title == title


@pytest.mark.parametrize(
    ("text", "follows"),
    [
        ('Fold 2 hours after "Laundry" is done', True),
        ('Fold after "Unknown" is done', True),
        ("Fold when Laundry is done", True),
        ('Fold after "Laundry"', True),
        ("Paint when the plastering is done", False),
        ('Name the cat after "Garfield"', False),
    ],
)
def test_a_name_that_may_be_ordinary_words_is_a_leader_only_if_a_task_has_it(text, follows):
    line = read_line(text, NEW_YORK, NOW, {}, is_a_task=lambda title: title == "Laundry")
    assert (line.title, bool(line.schedule)) == (("Fold", True) if follows else (text, False))


@pytest.mark.parametrize("words", ["monday ", "1 ", "at 9 x ", "1, ", "every day go ", "* "])
def test_the_longest_line_takes_a_bounded_time(words):
    line, was_slow = timed(read_line, f"Do {words * 500}"[:500], NEW_YORK, NOW, {})
    assert line.doubt or not line.schedule
    assert not was_slow()
