"""A repeating to-do that a client makes. The clock starts on Monday 2 March."""

from datetime import date, timedelta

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
@pytest.mark.parametrize("today", ["2026-03-02", "2026-03-27"])
def test_a_rule_that_names_its_starts_is_read_as_an_import_reads_it(site, ada, dav, today):
    site.at(f"{today}T12:00Z")
    dates = ("DTSTART;VALUE=DATE:20260325", "DUE;VALUE=DATE:20260330")
    text = vtodo("SUMMARY:Rent", *dates, "RRULE:FREQ=MONTHLY")
    bob = site.account("bob")
    bob.imports(text)
    dav.put(href := f"{dav.inbox}rent.ics", text)
    dav.put(href, text.replace("202603", "202604").replace("DTSTAMP:202604", "DTSTAMP:202603"))
    [ours], [theirs] = ada.every("/tasks"), bob.every("/tasks")
    assert (ours["schedule"], ours["due_within"]) == (theirs["schedule"], "5 days")
    site.tick("2026-04-25T12:00Z")
    assert states(ada) == [("03-30", "done"), ("04-30", "open")]


FERN = ("SUMMARY:Fern", "DUE;VALUE=DATE:20260302", "RRULE:FREQ=WEEKLY")


@pytest.fixture
def fern(dav):
    """Sends a repeating file, with some of its text replaced, and never reads it back."""

    def send(*replacements, to=dav.inbox, more=()):
        text = vtodo(*FERN, *more)
        for old, new in replacements:
            text = text.replace(old, new)
        assert dav.put(f"{to}fern.ics", text).status_code < 300

    send()
    return send


def on(day):
    return "DATE:20260302", f"DATE:202603{day:02}"


@pytest.mark.parametrize("day", [2, 9])
def test_renaming_it_reaches_the_task(site, ada, fern, day):
    fern(on(day))
    fern(on(day), ("Fern", "Ivy $date"), more=["DESCRIPTION:Soak", "PRIORITY:1"])
    site.tick("2026-03-09T12:00Z")
    assert {(n["title"], n["notes"], n["flagged"]) for n in ada.todos()} == {
        ("Ivy $date", "Soak", True)
    }
    assert len(ada.todos("all")) == 2


@pytest.mark.parametrize(
    ("changes", "dues"),
    [
        ([("WEEKLY", "DAILY;INTERVAL=4")], ["03-02", "03-06", "03-10"]),
        ([on(4)], ["03-04", "03-11"]),
        ([on(3), ("WEEKLY", "WEEKLY;BYDAY=TU")], ["03-03", "03-10"]),
        ([("DUE;VALUE=DATE:20260302", "DUE:20260302T180000")], ["03-02T18:00", "03-09T18:00"]),
        ([("RRULE:FREQ=WEEKLY\r\n", "")], ["03-02"]),
    ],
)
def test_changing_its_rule_or_its_date_reaches_the_task(site, ada, fern, changes, dues):
    for _ in range(2):
        fern(*changes)
    for day in (3, 6, 9, 11):
        site.tick(f"2026-03-{day:02}T19:00Z")
    older = "missed" if "DAILY" in changes[0][1] else "open"
    assert states(ada) == [*((due, older) for due in dues[:-1]), (dues[-1], "open")]
    assert {each["notes"] for each in ada.todos()} == {""}


@on_sqlite
def test_a_rule_that_is_changed_after_a_tick_counts_from_where_it_stands(site, ada, fern):
    fern(on(9))
    fern(on(9), ("WEEKLY", "DAILY;INTERVAL=2"))
    fern(on(11), ("WEEKLY", "DAILY;INTERVAL=2"))
    site.tick("2026-03-11T12:00Z")
    assert states(ada) == [("03-02", "done"), ("03-09", "done"), ("03-11", "open")]


def test_a_new_rule_that_cannot_be_followed_leaves_the_task_as_it_was(site, ada, fern):
    before = ada.every("/tasks")
    fern(("WEEKLY", "SECONDLY"))
    assert ada.every("/tasks") == before and "Not followed" in ada.todos()[0]["notes"]


def test_a_title_that_the_task_cannot_take_is_not_refused(ada, fern):
    fern(("Fern", "$date" * 100))
    [todo] = ada.todos()
    assert todo["title"] == "$date" * 100 and "were not changed" in todo["notes"]
    assert [each["title"] for each in ada.every("/tasks")] == ["Fern"]


@on_sqlite
def test_a_rule_put_on_another_tasks_to_do_never_reaches_that_task(ada, dav):
    task = ada.task("Bins", "every tuesday")
    file = dav.only()
    file.put(RRULE={"FREQ": "DAILY"})
    file.put(SUMMARY="Glass")
    file.put(RRULE={"FREQ": "MONTHLY"})
    file.put(RRULE=None)
    assert (ada.get(task)["title"], ada.get(task)["schedule"]) == ("Bins", "every Tuesday")
    assert ada.titles() == ["Glass"]


@on_sqlite
def test_a_rule_that_is_put_right_makes_its_task(ada, dav):
    file = dav.add("SUMMARY:Gym", "DUE;VALUE=DATE:20260305", "RRULE:FREQ=SECONDLY")
    file.put(RRULE={"FREQ": "WEEKLY"})
    file.put(SUMMARY="Swim")
    assert [each["title"] for each in ada.every("/tasks")] == ["Swim"]


@on_sqlite
def test_a_tick_can_be_taken_back(ada, fern):
    fern(on(9))
    fern(on(2))
    assert states(ada) == [("03-02", "open")]


@on_sqlite
@pytest.mark.parametrize("day", [2, 9])
def test_deleting_it_reaches_the_task(site, ada, dav, fern, day):
    fern(on(day))
    assert dav.send("DELETE", f"{dav.inbox}fern.ics").status_code == 204
    assert (ada.every("/tasks"), ada.todos(), dav.titles()) == ([], [], [])


@on_sqlite
def test_once_it_has_been_read_back_it_is_only_one_to_do(site, ada, dav, fern):
    file = dav.get(f"{dav.inbox}fern.ics")
    site.at("2026-03-02T12:05Z")
    file.put(SUMMARY="Ivy")
    file.delete()
    assert [each["title"] for each in ada.every("/tasks")] == ["Fern"]


@on_sqlite
@pytest.mark.parametrize("how", ["MOVE", "put, delete", "delete, put"])
def test_every_way_of_moving_it_moves_the_task(ada, dav, fern, how):
    work = ada.post("/lists", name="Work")["id"]
    for step in how.split(", "):
        if step == "put":
            fern(to=dav.list(work))
        else:
            there = {"Destination": f"{dav.list(work)}fern.ics"}
            dav.send(step.upper(), f"{dav.inbox}fern.ics", headers=there)
    assert [each["list_id"] for each in ada.every("/tasks") + ada.todos()] == [work, work]


@on_sqlite
def test_its_place_is_in_every_later_to_do(site, ada, dav, fern):
    dav.add("SUMMARY:Gym", "DUE;VALUE=DATE:20260302", "RRULE:FREQ=WEEKLY", "LOCATION:Pool", uid="g")
    fern(more=["LOCATION:Hall"])
    site.tick("2026-03-09T12:00Z")
    later = {n["title"]: n["notes"] for n in ada.todos() if n["due"] == "2026-03-09"}
    assert later == {"Gym": "Place: Pool", "Fern": "Place: Hall"}


@on_sqlite
def test_of_very_many_overrides_the_latest_are_followed(ada, dav):
    days = [date(2026, 3, 2) - timedelta(ago) for ago in range(103, 0, -1)]
    lines = ["SUMMARY:Gym", f"DUE;VALUE=DATE:{days[0]:%Y%m%d}", "RRULE:FREQ=DAILY"]
    for day in days:
        lines += ["END:VTODO", "BEGIN:VTODO", "UID:new@phone"]
        lines += [f"RECURRENCE-ID;VALUE=DATE:{day:%Y%m%d}"]
        lines += ["STATUS:COMPLETED"] if day in (days[1], days[-1]) else []
    assert "Not kept" in dav.add(*lines)["DESCRIPTION"]
    assert [each["due"] for each in ada.todos("done")] == ["2026-03-01"]


def send_bins(dav, day, uid="bins", rule="FREQ=WEEKLY"):
    lines = ("SUMMARY:Bins", f"DUE;VALUE=DATE:202603{day:02}", f"RRULE:{rule}")
    assert dav.put(f"{dav.inbox}{uid}.ics", vtodo(*lines, uid=uid)).status_code < 300


@on_sqlite
@pytest.mark.parametrize(
    ("schedule", "second"),
    [("every thursday", "03-05"), ("7 days after done", "03-09"), ("every 20th", "03-20")],
)
def test_a_tick_under_an_unchanged_rule_leaves_a_schedule_that_was_changed_here(
    ada, dav, schedule, second
):
    send_bins(dav, 3)
    changed = ada.patch("/tasks/1", schedule=schedule)["schedule"]
    send_bins(dav, 10)
    send_bins(dav, 10)
    assert states(ada) == [("03-03", "done")]
    send_bins(dav, 17)
    assert states(ada) == [("03-03", "done"), (second, "done")]
    send_bins(dav, 10)
    assert states(ada) == [("03-03", "done"), (second, "open")]
    assert ada.get("/tasks/1")["schedule"] == changed


@on_sqlite
def test_only_a_changed_rule_replaces_a_schedule_that_was_changed_here(ada, dav):
    send_bins(dav, 3)
    ada.patch("/tasks/1", schedule="every thursday")
    send_bins(dav, 4)
    assert states(ada) == [("03-04", "open")]
    send_bins(dav, 11)
    assert (states(ada), ada.get("/tasks/1")["schedule"]) == ([("03-04", "done")], "every Thursday")
    send_bins(dav, 11, rule="FREQ=DAILY")
    assert ada.get("/tasks/1")["schedule"] != "every Thursday"


@on_sqlite
def test_a_next_instance_under_an_unchanged_rule_makes_no_second_task(ada, dav):
    send_bins(dav, 3)
    ada.patch("/tasks/1", schedule="every thursday")
    send_bins(dav, 10, uid="next")
    assert [each["schedule"] for each in ada.every("/tasks")] == ["every Thursday"]
    assert states(ada) == [("03-03", "done")]
