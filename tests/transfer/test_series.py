"""A series from another app keeps its dates. Today is Monday 2 March 2026."""

import json

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import preview_of


def vtodo(*lines):
    lines = ["BEGIN:VCALENDAR", "BEGIN:VTODO", "UID:1", "SUMMARY:Rent", *lines, "END:VTODO"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""])


def row(schedule, due="", state=""):
    return f'title,schedule,due,state\nRent,"{schedule}",{due},{state}\n'


def todoist(*dates):
    return "TYPE,CONTENT,DATE\n" + "".join(f"task,T{n},{each}\n" for n, each in enumerate(dates))


def dues(account, state="open"):
    return [todo["due"] for todo in account.todos(state) if todo["due"]]


def coming(report):
    return [when[5:10] for when in report["tasks"][0]["times"][:2]]


@pytest.mark.parametrize(
    ("file", "is_open", "to_come"),
    [
        (row("RRULE:FREQ=MONTHLY", "2026-03-15"), [], ["03-15", "04-15"]),
        (row("FREQ=WEEKLY;INTERVAL=2", "2026-03-10T09:00"), [], ["03-10", "03-24"]),
        (row("monthly", "2026-02-20"), ["2026-02-20"], ["03-20", "04-20"]),
        (row("every 1st", "2026-03-04"), ["2026-03-04"], ["04-01", "05-01"]),
        (row("0 9 * * 5", "2026-02-27"), ["2026-02-27T09:00"], ["03-06", "03-13"]),
        (row("every day at 9am", "2026-03-02"), ["2026-03-02T09:00"], ["03-03", "03-04"]),
        (row("every day", "2026-03-02"), ["2026-03-02"], ["03-02", "03-03"]),
        (row("3 days after done", "2026-02-20"), ["2026-02-20"], []),
        (vtodo("DUE:20260210", "RRULE:FREQ=MONTHLY"), ["2026-02-10"], ["03-10", "04-10"]),
        (vtodo("DUE:20260304", "RRULE:FREQ=WEEKLY;BYDAY=MO"), ["2026-03-04"], ["03-09", "03-16"]),
        (vtodo("DUE:20260210", "RRULE:FREQ=MONTHLY", "EXDATE:20260210"), [], ["03-10", "04-10"]),
    ],
    ids=range(11),
)
def test_its_open_occurrence_arrives_and_it_carries_on_in_phase(ada, file, is_open, to_come):
    assert (coming(ada.imports(file)), dues(ada)) == (to_come, is_open)


@on_sqlite
@pytest.mark.parametrize("state", ["Done", "Closed", "Finished", "✓", "✔️"])
def test_a_row_that_is_done_this_time_still_repeats(ada, state):
    report = ada.imports((row("weekly", "2026-03-02", state) + f"Once,,,{state}\n").encode())
    assert (coming(report), ada.titles()) == (["03-09", "03-16"], [])
    assert sorted(ada.titles("done")) == ["Once", "Rent"]


@on_sqlite
def test_after_done_counts_from_the_row_that_is_done_and_cancelled_rows_stay_out(ada):
    report = ada.imports(row("10 days after done", "2026-02-25", "done") + "Off,,,Cancelled\n")
    assert (coming(report), ada.titles("all")) == (["03-07"], ["Rent"])
    assert report["remarks"] == ["Canceled rows are left out."]


@on_sqlite
@pytest.mark.parametrize(
    ("rule", "to_come"),
    [
        ("FREQ=MONTHLY", ["04-01", "05-01"]),
        ("FREQ=MONTHLY;BYMONTHDAY=29", ["04-01", "05-01"]),
        ("FREQ=MONTHLY;BYMONTHDAY=1", ["04-01", "05-01"]),
        ("FREQ=WEEKLY;BYDAY=SU", ["04-01", "04-08"]),
        ("FREQ=WEEKLY;UNTIL=20260405", ["04-01", "04-08"]),
    ],
)
def test_a_start_before_the_due_date_is_when_it_appears(site, ada, rule, to_come):
    report = ada.imports(vtodo("DTSTART:20260329", "DUE:20260401", f"RRULE:{rule}"))
    site.tick("2026-03-29T00:01Z")
    assert (coming(report), dues(ada)) == (to_come, ["2026-04-01"])


@on_sqlite
def test_a_rule_that_can_only_name_its_starts_is_still_due_on_its_due_dates(site, ada):
    alarm = ("BEGIN:VALARM", "TRIGGER;RELATED=START:PT9H", "END:VALARM")
    rule = "RRULE:FREQ=MONTHLY;BYDAY=2TU"
    assert ada.imports(vtodo("DTSTART:20260310", "DUE:20260313", rule, *alarm))["remarks"] == []
    site.tick("2026-03-10T00:01Z")
    assert [(n["due"], n["remind_before"]) for n in ada.todos()] == [("2026-03-13", [3 * 1440])]


@on_sqlite
def test_taskwarriors_scheduled_is_when_it_appears(ada):
    entry = {"uuid": "s", "description": "Rent", "status": "recurring", "recur": "monthly"}
    ada.imports(json.dumps([entry | {"scheduled": "20260329T000000Z", "due": "20260401T000000Z"}]))
    assert ada.get("/tasks/1")["days_early"] == 3


@on_sqlite
def test_todoists_own_meanings(ada):
    ada.patch("/me", holidays="US")
    report = ada.imports(todoist("Dec 20", "Aug 1", "every day until feb 27", "every workday"))
    assert dues(ada) == ["2025-12-20", "2026-08-01", "2026-03-02"]
    assert "past" in report["unread"][0]["cause"]
    assert [task["schedule"] for task in report["tasks"]] == ["every weekday"]


@on_sqlite
def test_only_what_depends_on_a_start_is_asked(ada):
    asked = ["every year", "every month", "every week", "every other friday", "every 2 days"]
    known = ["every day", "every 15th", "every dec 25", "every 2 weeks starting 2026-01-01"]
    report = ada.imports(todoist(*asked, *known), dry_run=True)
    assert [each["rule"] for each in report["questions"]] == asked


def test_the_preview_asks_and_a_todo_lists_the_unanswered(ada, visitor):
    file = todoist("every year", "every 2 weeks")
    key = ada.imports(file, name="Home.csv", dry_run=True)["questions"][0]["key"]
    preview = preview_of(visitor, file)
    action = visitor.form(preview, button="Import").action
    assert f'name="start-{key}"' in preview.text
    assert "must be a date" in text_of(visitor.post(action, **{f"start-{key}": "soon"}))
    visitor.post(action, **{f"start-{key}": "2026-07-04"})
    assert ada.get("/tasks/1")["next_run_at"].startswith("2026-07-04")
    [check] = [todo for todo in ada.todos() if not todo["due"]]
    assert "T1" in check["notes"] and "T0" not in check["notes"]


def test_a_dry_run_writes_nothing_and_takes_no_lock(site, ada):
    export = site.account("bob")
    export.patch("/me", holidays="US"), export.task(schedule="every day")
    files = [row("weekly", "2026-02-20"), export.export()]
    with site.statements() as statements:
        ada.get("/me"), statements.clear()
        assert all(ada.imports(file, dry_run=True)["tasks"] for file in files)
    assert [each for each in statements if each[:6] != "SELECT" or " FOR " in each] == []


def test_many_series_take_no_more_statements_than_few(site, ada, bob):
    counts = []
    for account, size in ((bob, 20), (ada, 200)):
        rows = "".join(f"T{n},every {n + 1} days,2026-02-20,L{n % 3}\n" for n in range(size))
        with site.statements() as statements:
            account.imports(f"title,schedule,due,list\n{rows}")
        counts.append(len(statements))
    assert counts[1] <= counts[0] < 75
    lists = {task["id"]: task["list_id"] for task in ada.every("/tasks")}
    assert all(lists[todo["task_id"]] == todo["list_id"] for todo in ada.todos())


@on_sqlite
@pytest.mark.parametrize("day", ["", ";BYMONTHDAY=25"])
def test_one_that_starts_on_the_25th_and_is_due_on_the_31st_skips_no_month(site, ada, day):
    dates = ("DTSTART;VALUE=DATE:20260325", "DUE;VALUE=DATE:20260331")
    ada.imports(vtodo(*dates, f"RRULE:FREQ=MONTHLY{day}"))
    for month in (3, 4):
        site.at(f"2026-0{month}-26T12:00Z")
        found = dues(ada)
    assert found == ["2026-03-31", "2026-05-01"]


def ticktick(content, due, rule):
    headings = "List Name,Title,Is Check list,Content,Due Date,Repeat,Status,Timezone,Is All Day"
    return f'{headings}\nHome,Rent,Y,"{content}",{due}T00:00:00+0000,RRULE:{rule},0,UTC,true\n'


@on_sqlite
def test_an_apps_31st_is_the_last_day_of_a_short_month(ada):
    report = ada.imports(ticktick("", "2026-03-31", "FREQ=MONTHLY;BYMONTHDAY=31"))
    assert coming(report) == ["03-31", "04-30"]


@on_sqlite
@pytest.mark.parametrize("day", ["01", "02", "06"])
def test_the_ticks_of_its_open_occurrence_are_kept(site, ada, day):
    ada.imports(ticktick("▪Kitchen\n▫Bath", f"2026-03-{day}", "FREQ=WEEKLY"))
    site.at("2026-03-06T12:00Z")
    assert [[n["done"] for n in each["checklist"]] for each in ada.todos()] == [[True, False]]


@on_sqlite
@pytest.mark.parametrize(
    ("first", "due", "expected"),
    [
        ("0201", "0310", ["2026-03-10", "2026-04-01"]),
        ("0205", "0310", ["2026-03-10", "2026-04-05"]),
        ("0205", "0305", ["2026-03-05", "2026-04-05"]),
    ],
)
def test_a_postponed_taskwarrior_occurrence_comes_once_on_its_new_day(
    site, ada, first, due, expected
):
    rent = {"description": "Rent", "recur": "monthly"}
    series = {"uuid": "s", "status": "recurring", "due": f"2026{first}T000000Z", "mask": "+-"}
    child = {"uuid": "c", "parent": "s", "imask": 1, "status": "pending"}
    ada.imports(json.dumps([rent | series, rent | child | {"due": f"2026{due}T000000Z"}]))
    site.at("2026-04-06T12:00Z")
    assert sorted(dues(ada)) == expected


@on_sqlite
def test_a_spreadsheets_schedule_takes_the_nearest_year(ada):
    report = ada.imports("title,schedule\nBins,every monday starting 5 jan\nTax,20 feb\n")
    assert coming(report) == ["03-02", "03-09"] and "2026-02-20" in dues(ada)
    assert coming(ada.imports(row("every monday except from 2 march to 9 march")))[0] == "03-16"


@on_sqlite
def test_a_row_with_a_closed_date_and_no_state_is_done(ada):
    ada.imports("title,closed\nTax,2026-01-20\n")
    assert [each["closed_at"][:10] for each in ada.todos("done")] == ["2026-01-20"]


@on_sqlite
def test_what_a_vtodo_loses_is_named(ada):
    times = ("DTSTART:20260310T090000", "DUE:20260310T170000")
    said = str(ada.imports(vtodo("PRIORITY:5", "PERCENT-COMPLETE:60", *times))["remarks"])
    assert all(each in said for each in ("Priorities", "Progress", "A start"))


def test_a_rule_that_began_long_ago_is_still_moved_to_its_due_dates(ada):
    todo = "SUMMARY:Report\nDTSTART:20200106\nDUE:20200108\nRRULE:FREQ=WEEKLY;BYDAY=MO"
    report = ada.imports(f"BEGIN:VCALENDAR\nBEGIN:VTODO\n{todo}\nEND:VTODO\nEND:VCALENDAR\n")
    assert report["tasks"][0]["schedule"] == "every Wednesday"
