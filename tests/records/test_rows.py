"""A Record has a true row for each occurrence, whatever became of it and however old it is."""

import pytest

from tests.support.sharing import Home

ITEMS = ["Fridge: ___ °C (2 to 7)"]


def live(site, ada, day, state="done", hour=8):
    site.at(f"2026-03-{day:02}T{hour:02}:00Z")
    todo = f"/todos/{ada.todos()[-1]['id']}"
    if state:
        ada.patch(todo, state=state)
    return todo


@pytest.fixture
def month(site, ada):
    task = ada.task(schedule="every day at 7am", checklist=ITEMS, missed="latest")
    live(site, ada, 3)
    live(site, ada, 4, "skipped")
    ada.delete(live(site, ada, 5, None))
    live(site, ada, 6, "missed")
    ada.post(f"{task}/pause", until="2026-03-09")
    live(site, ada, 9)
    ada.patch("/me", away_from="2026-03-10", away_until="2026-03-12")
    live(site, ada, 13)
    site.tick()
    site.tick("2026-03-17T07:30Z")
    live(site, ada, 17, None)
    return task


MONTH = [
    *("03 07:00 done", "04 07:00 skipped", "05 07:00 deleted", "06 07:00 missed"),
    *("07 07:00 skipped paused", "08 07:00 skipped paused", "09 07:00 done"),
    *(f"{day} 07:00 skipped vacation" for day in (10, 11, 12)),
    "13 07:00 done",
    *(f"{day} 07:00 missed outage" for day in (14, 15, 16)),
    "17 07:00 open",
]


def test_every_kind_of_day_has_its_row(month, rows):
    assert rows(month) == MONTH
    assert rows(month, "2026-03-15", "2026-03-15") == ["15 07:00 missed outage"]


def test_the_reasons_outlast_the_log_a_new_schedule_and_a_forgotten_zone(site, ada, month, rows):
    ada.patch("/me", zone="America/New_York")
    ada.patch(month, schedule="every day at 9pm", missed="all")
    site.at("2026-05-01T12:00Z")
    ada.todos()
    site.upkeep("2027-03-01T12:00Z")
    assert site.sql("SELECT 1 FROM runs WHERE status = 'succeeded' AND due_at < '2026-03-18'") == []
    assert rows(month, last="2026-03-18") == [*MONTH, "17 21:00 open", "18 21:00 open"]


def test_a_day_whose_reason_is_gone_is_not_called_missed(site, month, rows):
    site.sql("DELETE FROM runs")
    assert rows(month, "2026-03-08", "2026-03-10") == [*MONTH[5:7], "10 07:00 unknown"]


def test_it_is_the_same_after_an_export_and_an_import(site, ada, month, rows):
    other = site.account("other")
    other.imports(ada.export())
    [task] = other.every("/tasks")
    assert rows(f"/tasks/{task['id']}", account=other) == MONTH


def test_days_held_back_by_an_open_todo_are_missed(site, ada, rows):
    task = ada.task(schedule="every day", if_open="wait")
    site.at("2026-03-05T08:00Z")
    expected = ["02 open", *(f"0{day} missed still_open" for day in (3, 4, 5))]
    assert rows(task) == expected
    site.sql("DELETE FROM runs")
    assert rows(task) == expected


def test_days_on_which_nobody_opened_it_are_missed(site, ada, rows):
    task = ada.task(schedule="every day at 7am")
    for day in range(3, 16):
        site.tick(f"2026-03-{day:02}T07:00Z")
    found = rows(task)
    assert [row[:2] for row in found] == [f"{day:02}" for day in range(3, 16)]
    assert found[-2:] == ["14 07:00 missed absence", "15 07:00 open"]


def test_each_day_follows_the_schedule_of_its_time(site, ada, rows):
    task = ada.task(schedule="every tuesday and thursday")
    ada.post(f"{task}/pause")
    site.at("2026-03-09T12:00Z")
    ada.patch(task, schedule="every monday and friday at 9am")
    site.at("2026-03-17T12:00Z")
    days = ("03", "05", "13 09:00", "16 09:00")
    assert rows(task) == [f"{day} skipped paused" for day in days]


def test_a_schedule_that_was_undone_names_nothing(site, ada, rows):
    task = ada.task(schedule="every tuesday at 7am")
    ada.post(f"{task}/pause")
    site.at("2026-03-04T12:00Z")
    visitor = site.visitor(ada)
    form = dict(visitor.form(f"{task}/edit", action=f"{task}/edit").values.lists())
    changed = visitor.post(f"{task}/edit", **form | {"kind": "text", "schedule": "every hour"})
    site.at("2026-03-04T18:00Z")
    visitor.undo(changed)
    site.at("2026-03-11T12:00Z")
    assert rows(task) == ["03 07:00 skipped paused", "10 07:00 skipped paused"]


def test_each_day_follows_the_holidays_of_its_time(site, ada, rows):
    ada.patch("/me", holidays="DE-BY")
    task = ada.task(schedule="every workday")
    ada.post(f"{task}/pause")
    site.at("2026-04-10T12:00Z")
    ada.patch("/me", holidays=None)
    site.upkeep("2027-01-01T12:00Z")
    assert rows(task, "2026-04-02", "2026-04-07") == ["02 skipped paused", "07 skipped paused"]


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Asia/Tokyo"])
@pytest.mark.parametrize("pinned", [None, "Europe/Berlin"])
def test_travel_neither_doubles_a_day_nor_drops_one(site, ada, zone, pinned):
    task = ada.task(schedule="every day at 10am and 4pm", missed="all", zone=pinned)
    site.at("2026-03-04T12:00Z")
    ada.patch("/me", zone=zone)
    site.at("2026-03-07T12:00Z")
    made = [todo["id"] for todo in ada.todos()]
    path = f"{task}/record?from=2026-03-01&to=2026-03-31"
    assert sorted(row["todo_id"] or 0 for row in ada.every(path)) == made
    site.sql("DELETE FROM edits WHERE table_name = 'users'")
    assert [row["todo_id"] for row in ada.every(path) if row["day"] > "2026-03-02"].count(None) == 0


def test_the_hour_that_the_clocks_repeat_has_two_rows(site, rows):
    site.at("2026-10-24T21:30Z")
    berliner = site.account("berliner", zone="Europe/Berlin")
    task = berliner.task(schedule="every hour", missed="latest")
    site.at("2026-10-25T02:30Z")
    found = rows(task, "2026-10-25", "2026-10-25", berliner)
    assert [row[3:8] for row in found] == ["00:00", "01:00", "02:00", "02:00", "03:00"]


def test_todays_vacation_and_an_extra_and_a_skip_ahead(site, ada, rows):
    task = ada.task(schedule="every day")
    ada.post(f"{task}/run")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-03")
    ada.post(f"{task}/skip")
    site.at("2026-03-03T12:00Z")
    found = rows(task)
    assert found[:3] == ["02 open", "02 12:00 open", "03 skipped vacation"]
    assert [row[:10] for row in found[3:]] == ["04 skipped"]


def test_an_after_done_task_has_only_the_todos_that_it_made(site, ada, rows):
    task = ada.task(schedule="3 days after done")
    live(site, ada, 6)
    site.at("2026-03-20T12:00Z")
    assert rows(task) == ["02 done", "09 open"]


def test_a_quota_has_its_visits_and_its_short_weeks(site, ada, rows):
    task = ada.task(schedule="twice a week")
    for day in (3, 5, 11):
        live(site, ada, day)
    site.at("2026-03-17T12:00Z")
    found = [row for row in rows(task) if "open" not in row]
    assert found == ["03 done", "05 done", "11 done", "15 missed short"]
    assert "with 1 of 2 done" in site.visitor(ada).read(f"{task}/record")


def test_a_deleted_task_keeps_its_record_and_names_no_more_days(site, ada, month, rows):
    ada.delete(month)
    site.at("2026-03-25T12:00Z")
    assert rows(month) == MONTH
    visitor = site.visitor(ada)
    assert f'href="{month}/record"' in visitor.get("/tasks/deleted").text
    assert "You were on vacation." in visitor.read(f"{month}/record")


def test_a_member_is_not_told_of_the_private_past(site, ada, month, rows):
    member = site.account("member")
    home = Home(ada, member)
    ada.patch(month, checklist=["Secret"])
    ada.patch(month, checklist=[])
    ada.patch(month, list_id=home.id)
    ada.post(f"{month}/pause", until="2026-03-19")
    live(site, ada, 19)
    assert rows(month, last="2026-03-16") == MONTH[:-1]
    seen = rows(month, account=member)
    assert [row for row in seen if not row.startswith("17")] == [
        *("18 07:00 skipped paused", "19 07:00 done")
    ]
    record = member.get(f"{month}/record")
    assert record["columns"] == []
    assert record["remarks"][0].startswith("Up to 17 March 2026, days that had no to-do may be")
    assert ada.get(f"{month}/record")["remarks"] == []


def test_a_todo_that_was_taken_elsewhere_shows_nothing_of_itself(site, ada, rows):
    member = site.account("member")
    task = Home(ada, member).task(schedule="every day at 7am", checklist=ITEMS)
    todo = live(site, ada, 3, None)
    ada.patch(todo, list_id=None)
    ada.post(f"{todo}/tick", id=1, value=4)
    [row] = member.get(f"{task}/record")["items"]
    assert (row["state"], row["todo_id"], row["checklist"]) == ("moved", None, [])
    ada.patch(todo, list_id=ada.get(task)["list_id"])
    [row] = member.get(f"{task}/record")["items"]
    assert [(item["value"], item["by"], item["at"]) for item in row["checklist"]] == [
        (4, None, None)
    ]


def test_a_token_reads_only_the_records_of_its_lists(site, ada, receiver):
    home = Home(ada)
    inside = home.task(schedule="every day")
    token = ada.with_token(access="read", list_ids=[home.id])
    assert [row["state"] for row in token.every(f"{inside}/record")] == ["open"]
    assert token.status("GET", f"{ada.task()}/record") == 404
    automation = ada.automation(receiver.url)
    assert ada.with_token(access="read").status("GET", f"{automation}/record") == 403
    assert ada.get(f"{automation}/record")["items"] == []


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("from=2026-03-09&to=2026-03-02", "cannot be before the first"),
        ("from=0001-01-01&to=2026-03-02", "1970 to 2199"),
        ("to=9999-12-31", "1970 to 2199"),
        ("from=soon", "date"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(site, ada, query, said):
    path = f"{ada.task()}/record?{query}"
    for answer in (ada.send("GET", path), site.visitor(ada).get(path)):
        assert answer.status_code == 422 and said in answer.text


def test_too_many_rows_are_refused_and_many_come_in_pages(site, ada):
    task = ada.task(schedule="every minute")
    ada.post(f"{task}/pause")
    site.at("2029-03-01T12:00Z")
    refusal = ada.send("GET", f"{task}/record?from=2026-03-01&format=csv")
    assert refusal.status_code == 422 and "over 50,000 rows" in refusal.text
    page = site.visitor(ada).get(f"{task}/record?day=2026-04-01")
    assert page.status_code == 422 and "over 2,000 rows" in page.text and "Save as CSV" in page.text
    first = ada.get(f"{task}/record?from=2026-04-01&to=2026-04-03")
    assert len(first["items"]) == 2 * 1440 and "from=2026-04-03&to=2026-04-03" in first["next"]


@pytest.mark.parametrize("schedule", ["every day at 7am", "every day"])
def test_an_entry_keeps_its_time_when_the_zone_changes(site, ada, sheet, schedule):
    ada.patch("/me", zone="Europe/Berlin")
    task = ada.task(schedule=schedule, checklist=ITEMS)

    def take_reading(at):
        site.at(at)
        todo = f"/todos/{ada.todos()[-1]['id']}"
        ada.post(f"{todo}/tick", id=1, value=4)
        ada.patch(todo, state="done")

    def times():
        lines = (line for line in sheet(task) if line["state"] == "done")
        return [(line["closed at"][8:], line["zone"]) for line in lines]

    take_reading("2026-03-03T06:05Z")
    take_reading("2026-03-04T06:05Z")
    ada.patch("/me", zone="America/New_York")
    take_reading("2026-03-05T12:10Z")
    abroad = ("05 07:10", "America/New_York")
    assert times() == [("03 07:05", "Europe/Berlin"), ("04 07:05", "Europe/Berlin"), abroad]
    page = site.visitor(ada).read(f"{task}/record")
    assert "Europe/Berlin time" in page and "Times here are in America/New_York." in page
    assert "ada 07:05" in page and "01:05" not in page
    site.sql("DELETE FROM edits WHERE table_name = 'users'")
    assert times() == [("03 07:05", "UTC+01:00"), ("04 07:05", "UTC+01:00"), abroad]


def test_an_excused_day_stays_excused_with_no_checklist(site, ada, rows):
    task = ada.task(schedule="every day at 7am", missed="all")
    ada.patch("/me", away_from="2026-03-03", away_until="2026-03-04")
    site.at("2026-03-05T12:00Z")
    ada.todos()
    site.at("2026-04-05T12:00Z")
    ada.todos()
    site.upkeep("2027-03-01T12:00Z")
    assert rows(task, last="2026-03-04") == [f"0{day} 07:00 skipped vacation" for day in (3, 4)]


def test_the_owners_days_off_close_the_whole_list(site, ada, rows):
    home = Home(ada, names=["Mia"])
    task = home.task("Open up", "every day at 7am", "Mia", checklist=ITEMS)
    days = {"here": "every tue to sun", "away_from": "2026-03-06", "away_until": "2026-03-07"}
    own_page = f"{home.url}/members/{home.members['ada']}"
    assert f"{own_page}#presence" in site.visitor(ada).get(f"{home.url}/people").text
    ada.patch(own_page, **days)
    for day in (3, 4, 5, 8, 10):
        live(site, ada, day)
    skipped = [row[:2] for row in rows(task) if "skipped" in row]
    assert skipped == ["06", "07", "09"]


def test_deleting_one_that_takes_readings_says_to_save_its_record(site, ada):
    visitor = site.visitor(ada)
    for checklist, is_said in ((["Lock up"], False), (ITEMS, True)):
        task = ada.task(schedule="every day", checklist=checklist)
        answer = visitor.form(task, button="Delete").send()
        assert ("Save its Record within 30 days" in answer.text) == is_said
