"""A repeating to-do that a client makes. The clock starts on Monday 2 March."""

import pytest

from tests.support.dav import vtodo
from tests.support.fixtures import on_sqlite

GYM = ("SUMMARY:Gym", "DUE:20260302T180000")


def states(account):
    return sorted((each["due"][5:], each["state"]) for each in account.todos("all"))


def override(day, *lines):
    begin = ("END:VTODO", "BEGIN:VTODO", "UID:new@phone")
    return (*begin, f"RECURRENCE-ID:202603{day:02}T180000", *lines)


@pytest.mark.parametrize(
    ("lines", "due", "following"),
    [
        (["DUE:20260305T180000", "RRULE:FREQ=WEEKLY"], "2026-03-05T18:00", "2026-03-12T18:00"),
        (["DUE;VALUE=DATE:20260215", "RRULE:FREQ=MONTHLY"], "2026-02-15", "2026-03-15T00:00"),
        (
            ["DTSTART:20260303T070000Z", "RRULE:FREQ=DAILY;COUNT=2"],
            "2026-03-03T07:00",
            "2026-03-04T07:00",
        ),
        (
            ["DUE;TZID=Asia/Tokyo:20260306T010000", "RRULE:FREQ=WEEKLY;BYDAY=FR"],
            "2026-03-05T16:00",
            "2026-03-12T16:00",
        ),
        (
            ["DTSTART;VALUE=DATE:20260329", "DUE;VALUE=DATE:20260401", "RRULE:FREQ=MONTHLY"],
            "2026-04-01",
            "2026-05-01T00:00",
        ),
    ],
)
@on_sqlite
def test_a_rule_becomes_a_task_and_its_file_the_first_to_do(ada, dav, lines, due, following):
    file = dav.add("SUMMARY:Gym $5", *lines)
    dav.put(file.href, vtodo("SUMMARY:Gym $5", *lines))
    [task], [todo] = ada.every("/tasks"), ada.todos()
    assert (todo["due"], todo["task_id"], todo["notes"]) == (due, task["id"], "")
    assert task["next_run_at"].startswith(following) and "RRULE" not in file.todo


@on_sqlite
def test_a_phone_that_moves_its_rule_on_before_reading_again_has_ticked(ada, dav):
    file = dav.add("SUMMARY:Gym", "DUE;VALUE=DATE:20260302", "RRULE:FREQ=WEEKLY")
    dav.put(file.href, vtodo("SUMMARY:Gym", "DUE;VALUE=DATE:20260309", "RRULE:FREQ=WEEKLY"))
    assert [(each["due"], each["state"]) for each in ada.todos("all")] == [("2026-03-02", "done")]


@pytest.mark.parametrize("rule", ["FREQ=SECONDLY", "nonsense", "FREQ=DAILY;UNTIL=20200101"])
@on_sqlite
def test_a_rule_that_cannot_be_read_keeps_its_to_do(ada, dav, rule):
    dav.add("SUMMARY:Gym", "DUE;VALUE=DATE:20260305", f"RRULE:{rule}")
    assert f"RRULE:{rule}" in ada.todos()[0]["notes"] and ada.every("/tasks") == []


@on_sqlite
def test_to_move_a_rule_to_a_day_that_it_does_not_name_is_no_tick(ada, dav):
    file = dav.add("SUMMARY:Gym", "DUE;VALUE=DATE:20260302", "RRULE:FREQ=WEEKLY")
    dav.put(file.href, vtodo("SUMMARY:Gym", "DUE;VALUE=DATE:20260304", "RRULE:FREQ=WEEKLY"))
    assert [(each["due"], each["state"]) for each in ada.todos("all")] == [("2026-03-04", "open")]


@pytest.mark.parametrize(
    ("freq", "dues"),
    [("WEEKLY", ["03-09T18:00", "03-16T18:00"]), ("HOURLY", ["03-02T19:00", "03-02T20:00"])],
)
def test_each_move_on_ticks_one_occurrence_while_the_count_runs_down(site, ada, dav, freq, dues):
    href = dav.add(*GYM, f"RRULE:FREQ={freq};COUNT=3").href
    for left, due in zip((2, 1), dues, strict=True):
        lines = (
            f"DUE:2026{due.replace('-', '').replace(':', '')}00",
            f"RRULE:COUNT={left};FREQ={freq}",
        )
        for _ in range(2):
            dav.put(href, vtodo("SUMMARY:Gym", *lines))
    assert states(ada) == [("03-02T18:00", "done"), (dues[0], "done")]
    dav.put(href, vtodo("SUMMARY:Gym", *lines, "STATUS:COMPLETED"))
    site.tick("2026-03-17T12:00Z")
    assert states(ada) == [(due, "done") for due in ("03-02T18:00", *dues)]
    assert {each["notes"] for each in ada.todos("all")} == {""}


@pytest.mark.parametrize("was_sent_before", [False, True])
def test_an_override_changes_its_own_occurrence_once(site, ada, dav, was_sent_before):
    series = (*GYM, "RRULE:FREQ=WEEKLY")
    if was_sent_before:
        dav.add(*series)
    ticks = (*override(2, "STATUS:COMPLETED"), *override(9, "STATUS:COMPLETED"))
    text = vtodo(*series, "EXDATE:20260323T180000", *ticks, *override(16, "DUE:20260317T090000"))
    href = f"{dav.inbox}new%40phone.ics"
    assert dav.put(href, text).status_code < 300
    ada.patch(f"/todos/{ada.todos('done')[1]['id']}", state="open")
    dav.put(href, text)
    site.tick("2026-03-23T18:00:01Z")
    assert [each for each in states(ada) if each[1] != "skipped"] == [
        *(("03-02T18:00", "done"), ("03-09T18:00", "open"), ("03-17T09:00", "open"))
    ]
    assert set(ada.titles("all")) == {"Gym"}


@on_sqlite
def test_an_override_names_its_occurrence_by_its_start(ada, dav):
    series = ("SUMMARY:Gym", "DTSTART:20260302T180000", "DUE:20260303T190000", "RRULE:FREQ=WEEKLY")
    dav.add(*series, *override(9, "STATUS:COMPLETED"))
    assert states(ada) == [("03-03T19:00", "open"), ("03-10T19:00", "done")]


@on_sqlite
def test_a_rule_that_names_only_its_starts_makes_no_task_that_is_due_too_soon(ada, dav):
    dates = ("DTSTART:20260310T090000Z", "DUE:20260311T090000Z")
    dav.add("SUMMARY:Report", *dates, "RRULE:FREQ=MONTHLY;BYDAY=2TU")
    assert "Not followed" in ada.todos()[0]["notes"] and ada.every("/tasks") == []
