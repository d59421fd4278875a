"""iCalendar files that have only events. Today is Monday 2 March 2026, in New York."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, preview_of

BINS = (FILES / "bins.ics").read_text()


@pytest.fixture
def ada(site):
    return site.account(zone="America/New_York")


def calendar(*events):
    blocks = [f"BEGIN:VEVENT\nSUMMARY:Glass\n{event}\nEND:VEVENT\n" for event in events]
    return f"BEGIN:VCALENDAR\nX-WR-CALNAME:Bins 2027\n{''.join(blocks)}END:VCALENDAR\n"


def dues(ada):
    return sorted((todo["due"], todo["title"]) for todo in ada.todos("all"))


def times(report):
    return [each[:16] for each in report["tasks"][0]["times"]]


@on_sqlite
def test_those_still_to_come_arrive_and_leave_today_alone(ada, visitor):
    report = ada.imports(BINS)
    assert dues(ada) == [("2026-03-10", "Paper"), ("2026-04-04", "Glass"), ("2026-12-29", "Paper")]
    assert times(report) == ["2026-03-05T00:00", "2026-04-16T00:00", "2026-04-30T00:00"]
    assert len(report["tasks"]) == 1 and visitor.titles() == []
    assert "Events that are past are left out. (2 times)" in report["remarks"]


@on_sqlite
def test_the_evening_before(ada, visitor):
    report = ada.imports(BINS, evening_before=True, dry_run=True)
    assert times(report) == ["2026-03-04T19:00", "2026-04-15T19:00", "2026-04-29T19:00"]
    visitor.post(
        visitor.form(preview_of(visitor, BINS), button="Import").action, evening_before="on"
    )
    assert dues(ada)[:2] == [("2026-03-09T19:00", "Paper"), ("2026-04-03T19:00", "Glass")]
    again = ada.imports(BINS)
    assert (again["tasks"], again["todos"], len(again["changes"])) == ([], [], 4)


@on_sqlite
@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ("DTSTART:20200106\nRRULE:FREQ=WEEKLY;BYDAY=MO", ["03-08T19", "03-15T19", "03-22T19"]),
        (
            "DTSTART:20260305T120000Z\nRRULE:FREQ=WEEKLY;UNTIL=20260319T040000Z",
            ["03-04T19", "03-11T19"],
        ),
    ],
)
def test_a_rule_on_the_evening_before(ada, event, expected):
    report = ada.imports(calendar(event), evening_before=True)
    assert [each[5:13] for each in times(report)] == expected


@on_sqlite
def test_a_rule_that_cannot_be_moved_appears_a_day_early(ada):
    event = "DTSTART:20260305\nRRULE:FREQ=MONTHLY;BYDAY=1TH"
    report = ada.imports(calendar(event), evening_before=True)
    assert ada.every("/tasks")[0]["days_early"] == 1 and "cannot be moved" in report["remarks"][0]


def test_new_uids_and_next_years_file_double_nothing(ada):
    ada.imports(BINS)
    renamed = ada.imports(BINS.replace("UID:", "UID:new").replace("Bins 2026", "Waste"))
    assert (renamed["tasks"], renamed["todos"], renamed["duplicates"]) == ([], [], [])

    overlapping = calendar("DTSTART:20261224", "DTSTART:20261210\nRRULE:FREQ=WEEKLY;INTERVAL=2")
    report = ada.imports(overlapping)
    assert (report["tasks"], report["todos"], len(report["duplicates"])) == ([], [], 2)

    paper = calendar("UID:2\nDTSTART:20261229", "UID:3\nDTSTART:20270112").replace("Glass", "Paper")
    assert [todo["due"] for todo in ada.imports(paper)["todos"]] == ["2027-01-12"]
    next_year = ada.imports(calendar("DTSTART:20270107\nRRULE:FREQ=WEEKLY;INTERVAL=2"))
    assert times(next_year)[0] == "2027-01-07T00:00"


@on_sqlite
def test_extra_days_and_what_cannot_be_read(ada):
    listed = "DTSTART:20260201\nRDATE;VALUE=DATE:20260310,20260317\nEXDATE;VALUE=DATE:20260317"
    broken = "DTSTART:20200101\nRRULE:FREQ=SOMETIMES"
    report = ada.imports(
        calendar(listed, "DTSTART:20260310", "DTSTART:20260401T030000Z", "", broken)
    )
    assert {todo["due"] for todo in ada.todos("all")} == {"2026-03-10", "2026-03-31T23:00", None}
    assert len(report["unread"]) == 1 and "no readable date" in str(report["remarks"])


def on_days(*days, uids="abcdef"):
    return calendar(
        *(f"UID:{uid}\nDTSTART:2026{day}" for uid, day in zip(uids, days, strict=False))
    )


def days_of(ada):
    return [due[5:] for due, _ in dues(ada)]


@pytest.mark.parametrize(
    ("later", "days"),
    [
        (on_days("0303", "0311", "0317"), ["03-03", "03-11", "03-17"]),
        (on_days("0303", "0310", "0401"), ["03-03", "03-10", "04-01"]),
        (on_days("0304", "0310", "0317", uids="xyz"), ["03-04", "03-10", "03-17"]),
    ],
    ids=["by a day", "far, with its UID", "with new UIDs"],
)
def test_a_moved_event_is_offered_as_a_change(ada, later, days):
    ada.imports(on_days("0303", "0310", "0317"))
    report = ada.imports(later)
    assert (len(report["changes"]), report["todos"]) == (1, [])
    ada.imports(later, change="all")
    assert days_of(ada) == days
    assert ada.imports(later)["already_imported"] == 3


@on_sqlite
def test_next_years_file_moves_nothing_though_it_reuses_uids(ada):
    ada.imports(on_days("1222", "1229"))
    report = ada.imports(on_days("0102", "1228").replace(":2026", ":2027"))
    assert (len(report["todos"]), report["changes"], report["remarks"]) == (2, [], [])


@on_sqlite
def test_a_cancelled_or_removed_event_is_named(ada):
    ada.imports(on_days("0303", "0310", "0317", "0324"))
    report = ada.imports(calendar("DTSTART:20260303", "DTSTART:20260317\nSTATUS:CANCELLED"))
    named = [remark[:34] for remark in report["remarks"] if "has no event" in remark]
    assert named == ["The to-do “Glass” on 10 March 2026", "The to-do “Glass” on 17 March 2026"]


@on_sqlite
def test_a_renamed_event_is_a_change_but_another_bins_file_is_not(ada):
    first = on_days("0303", "0310")
    ada.imports(first)
    ada.imports(first.replace("Glass", "Jars", 1), change="all")
    assert dues(ada) == [("2026-03-03", "Jars"), ("2026-03-10", "Glass")]
    assert len(ada.imports(first.replace("Glass", "Paper"))["todos"]) == 2


@on_sqlite
def test_a_series_or_its_moved_day_can_move(ada):
    series = "UID:a\nDTSTART:20260108\nRRULE:FREQ=WEEKLY"
    moved = "UID:a\nRECURRENCE-ID:20260312\nDTSTART:20260313"
    ada.imports(calendar(series, moved))
    ada.imports(calendar(series, moved.replace("0313", "0314")), change="all")
    assert days_of(ada) == ["03-14"]
    ada.imports(calendar(series.replace("0108", "0109")), change="all")
    assert [task["schedule"] for task in ada.every("/tasks")] == ["every Friday"]
