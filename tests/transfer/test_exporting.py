import csv
import io
import json

import icalendar
import pytest

from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.transfer import EXPORTS, KINDS


@pytest.fixture
def lived_in(site, ada, receiver):
    ada.patch("/me", holidays="US", date_format="dmy_dots")
    home = ada.post("/lists", name="Home")["id"]
    ada.task(
        "Bins $date", "every other tuesday at 7am", checklist=["Glass"], list_id=home, days_early=1
    )
    ada.task("$date " * 80, "every day", if_open="replace")
    fern, paused = ada.task("Fern", "3 days after done"), ada.task("Paused", "every last workday")
    ada.task("Once", "tomorrow at 9am")
    ada.automation(f"{receiver.url}/echo", action={"headers": {"X-Key": "hunter22"}})
    (
        ada.post(f"{paused}/pause"),
        ada.post(f"{paused}/resume"),
        ada.post(f"{paused}/pause", until="2026-05-01"),
    )
    site.run("2026-03-03T09:00Z")
    ada.patch(f"/todos/{ada.every(f'/todos?task_id={fern[7:]}')[0]['id']}", state="done")
    first = ada.todo(
        "=SUM(A1)", notes="a\nb", due="2026-04-01T09:30", flagged=True, shows_on="2026-03-20"
    )
    ada.post(f"{first}/move", before=ada.todos()[0]["id"])
    ada.delete(ada.todo("Deleted"))
    return ada


def comparable(account):
    """Its export, with ids as positions and without what an import changes on purpose."""
    export = json.loads(account.export())
    number = {
        name: {None: None} | {each.pop("id"): n for n, each in enumerate(export[f"{name}s"])}
        for name in ("list", "task", "todo")
    }
    open_order = sorted(todo["place"] for todo in export["todos"] if todo["state"] == "open")
    for each in export["tasks"] + export["todos"]:
        each |= {
            f"{n}_id": number[n][each[f"{n}_id"]] for n in ("list", "task") if f"{n}_id" in each
        }
    for each in export["lists"]:
        each["members"] = [member["me"] for member in each["members"]]
    for todo in export["todos"]:
        todo["place"] = todo["state"] == "open" and open_order.index(todo["place"])
    for task in export["tasks"]:
        if task["action"]["type"] != "todo":
            task["state"] = task["halted_at"] = task["next_run_wall"] = None
    del export["exported_at"], export["account"]["email"]
    return export


def test_an_export_comes_back_whole(site, lived_in):
    bob = site.account("bob")
    report = bob.imports(lived_in.export())
    assert comparable(bob) == comparable(lived_in)
    assert report["remarks"] == [
        "“Sync” arrives paused. Enter its values for X-Key again. It has a new signing secret."
    ]
    assert bob.every("/tasks")[-1]["state"] == "paused"


def test_importing_it_where_it_came_from_adds_nothing(lived_in):
    report = lived_in.imports(lived_in.export())
    assert (report["tasks"], report["todos"]) == ([], [])


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_of_the_export_still_imports(site, version):
    site.at("2026-03-04T12:00Z")
    ada = site.account()
    report = ada.imports((EXPORTS / f"version-{version}.json").read_bytes())
    assert (len(report["tasks"]), report["todo_counts"]) == (6, {"open": 4, "done": 1, "missed": 1})
    assert report["tasks"][0]["times"][0] == "2026-03-17T07:00:00+00:00"
    assert [task["missed"] for task in ada.every("/tasks")] == ["auto"] * 5 + ["skip"]


def test_version_2_has_reminders_and_members(site):
    site.at("2026-03-04T12:00Z")
    bob = site.account("bob")
    bob.imports((EXPORTS / "version-2.json").read_bytes())
    bins, names = (
        bob.every("/tasks")[0],
        {n["id"]: n["name"] for n in bob.every("/lists/1/members")},
    )
    assert [bins[name] for name in ("remind_before", "nag_every", "escalate_after")] == [
        [30],
        15,
        60,
    ]
    assert [names[id] for id in bins["turns"]] == ["bob", "Mia"]
    assert bob.get("/me")["summary_at"].startswith("07:30")


def test_version_3_has_what_caldav_keeps(site):
    site.at("2026-03-04T12:00Z")
    bob = site.account("bob")
    bob.imports((EXPORTS / "version-3.json").read_bytes())
    [file] = [each for each in Dav(bob).files() if "LOCATION" in each.todo]
    assert (file["LOCATION"], file["X-SORT-ORDER"]) == ("Town hall", "3")


def test_version_3_has_retries(site):
    site.at("2026-03-04T12:00Z")
    bob = site.account("bob")
    bob.imports((EXPORTS / "version-3.json").read_bytes())
    sync = bob.every("/tasks")[-1]
    [attempt] = bob.runs(f"/tasks/{sync['id']}")[0]["earlier_attempts"]
    assert (sync["action"]["retries"], attempt["result"]) == (2, "HTTP 503")


def test_version_3_has_readings(site):
    site.at("2026-03-04T12:00Z")
    bob = site.account("bob")
    bob.imports((EXPORTS / "version-3.json").read_bytes())
    [item] = [item for each in bob.todos("all") for item in each["removed_items"]]
    assert (item["value"], item["out_of_range"], item["note"]) == (21.5, True, "Split it")
    assert [(each["value"], each["corrected_by"]) for each in item["corrections"]] == [(215, "ada")]


def test_version_3_has_who_is_here(site):
    site.at("2026-03-04T12:00Z")
    bob = site.account("bob")
    bob.imports((EXPORTS / "version-3.json").read_bytes())
    [bins] = [each for each in bob.every("/tasks") if each["turns"]]
    me, mia = bob.every(f"/lists/{bins['list_id']}/members")
    assert (bins["personal"], bins["cover_id"]) == (True, me["id"])
    assert (mia["here"], mia["away_until"]) == ("every weekday", "2026-08-09")
    passed = site.sql("SELECT assignee_id, passed_from_id FROM todos WHERE passed_from_id > 0")
    assert passed == [(me["id"], mia["id"])]


def test_what_was_taken_stays_so_in_another_zone(site, ada):
    task = ada.task("$date", "every day at 7pm", days_early=1)
    ada.post(f"{task}/skip", scheduled_for="2026-03-05T19:00Z")
    bob = site.account("bob", zone="America/New_York")
    bob.imports(ada.export())
    for day in (3, 4, 5):
        site.at(f"2026-03-0{day}T20:00-05:00")
        bob.todos()
    assert (bob.titles("skipped"), [title[-1] for title in bob.titles()]) == (
        ["2026-03-05"],
        list("2346"),
    )


@pytest.mark.parametrize("kind", KINDS)
def test_no_export_holds_a_secret(site, lived_in, kind):
    secrets = site.sql("SELECT password_hash FROM users UNION SELECT secret_hash FROM tokens")
    secrets += [*site.sql("SELECT signing_secret FROM tasks WHERE automation"), ("hunter22",)]
    export = lived_in.export(kind)
    assert "Bins" in export and not [each for (each,) in secrets if each in export]


def test_a_script_that_its_importer_may_not_run_arrives_as_a_todo(site, ada):
    root = site.account("root", admin=True)
    root.task("Dedupe", action=site.script("dedupe", ""))
    [unread] = ada.imports(root.export())["unread"]
    assert "Only admins" in unread["cause"] and (ada.every("/tasks"), ada.titles()) == (
        [],
        ["Dedupe"],
    )


def test_no_csv_cell_is_a_formula_and_each_reads_back(site, ada):
    titles = ["=1+1", "+1", "-1", "@A", "'=1", "＝1", 'a";=1']
    for title in titles:
        ada.todo(title, notes=f"x\n{title}")
    ada.todo("Padded", notes=" \t=1")
    ada.task("Daily", "@daily")
    export = ada.export("csv")
    cells = [cell for row in csv.reader(io.StringIO(export)) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    bob = site.account("bob")
    bob.imports(export.encode())
    assert (bob.titles(), bob.every("/tasks")[0]["schedule"]) == ([*titles, "Padded"], "0 0 * * *")


def test_icalendar_has_rules_for_other_apps_and_reads_back(site, ada):
    ada.task("Bins", "every other tuesday at 7am", zone="Europe/Berlin")
    ada.task("Payday", "every last workday")
    ada.todo("Semi;colon, and\x0b\\n", due="2026-04-01")
    export = ada.export("ics")
    bins, payday, _ = icalendar.Calendar.from_ical(export).walk("VTODO")
    assert (
        bins["RRULE"].to_ical() == b"FREQ=WEEKLY;INTERVAL=2;BYDAY=TU"
        and "BEGIN:VTIMEZONE" in export
    )
    assert "RRULE" not in payday and "last workday" in payday["DESCRIPTION"]
    bob = site.account("bob")
    bob.imports(export)
    same = lambda account: [(t["schedule"], t["zone"]) for t in account.every("/tasks")]  # noqa: E731
    assert same(bob) == same(ada)


@pytest.mark.parametrize("kind", ["csv", "ics"])
def test_the_other_formats_come_back_with_nothing_doubled_or_set_going(site, ada, kind):
    ada.task("Daily $date", "every day")
    ada.task("Descale", "3 days after done")
    ada.task("Call", "every monday", zone="Asia/Tokyo")
    ada.post(f"{ada.task('Resting')}/pause")
    titles, bob = sorted(ada.titles()), site.account("bob")
    bob.imports(ada.export(kind).encode())
    same = lambda who: [(t["state"], t["zone"]) for t in who.every("/tasks")]  # noqa: E731
    assert (sorted(bob.titles()), same(bob)) == (titles, same(ada))
    for todo in bob.todos():
        bob.patch(f"/todos/{todo['id']}", state="done")
    assert bob.every("/tasks")[1]["next_run_at"].startswith("2026-03-05")


def test_json_has_its_instants_in_utc(site):
    site.at("2026-03-02T12:00Z")
    tokyo = site.account("kei", zone="Asia/Tokyo")
    tokyo.todo()
    [todo] = json.loads(tokyo.export("json"))["todos"]
    assert todo["created_at"].startswith("2026-03-02T12:00:")
    assert todo["created_at"].endswith("+00:00") and "closed_at" not in todo


@on_sqlite
def test_the_sheets_new_columns_come_after_those_of_0_2_0(ada):
    ada.todo("Milk", tags=["shop"])
    header, row = csv.reader(io.StringIO(ada.export("csv").removeprefix("\ufeff")))
    assert ",".join(header).startswith(
        "title,schedule,notes,list,due,checklist,flagged,state,closed,time zone,who,"
        "recurring id,days early,due within,missed,if open,essential,remind before,"
        "nag every,escalate after,turn by,paused until,next,taken,set at,shows on,series,"
        "occurrence,snoozed until,closed by,next turn,me,list zone,list holidays,holidays"
    )
    assert row[header.index("tags")] == "shop"


@on_sqlite
def test_json_gives_a_tasks_missed_even_when_it_is_the_default(ada):
    """The manual names this key, so leaving out empty values must never take it."""
    ada.task("Bins", "every monday")
    [task] = json.loads(ada.export())["tasks"]
    assert task["missed"] == "auto"
