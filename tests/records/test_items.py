"""What a Record says of each item, on its page and in its sheet."""

from datetime import date

import sqlalchemy as sa

from recurring.storage.db import db
from tests.support.fixtures import on_sqlite
from tests.support.long_record import ITEMS, fill_past
from tests.support.sharing import Home
from tests.support.transfer import import_by_page

FREEZER = "Freezer: ___ °C (max -18)"


def todays(site, ada, day):
    site.at(f"2026-03-{day:02}T08:00Z")
    return f"/todos/{ada.todos()[-1]['id']}"


def test_numbers_stay_numbers_and_text_stays_text(site, ada, sheet):
    task = ada.task(schedule="every day at 7am", checklist=[FREEZER, "=Batch: ___", "Lock up"])
    for day, reading, batch in ((3, "-18", "=1+1"), (4, "-20,5", '-2+3,"x"'), (5, 0, "-18")):
        todo = todays(site, ada, day)
        ada.post(f"{todo}/tick", id=1, value=reading, note="@cmd")
        ada.post(f"{todo}/tick", id=2, value=batch)
    ada.post(f"{todo}/tick", id=3)
    assert [(row[FREEZER], row["'=Batch: ___"], row["Lock up"]) for row in sheet(task)] == [
        *((-18, "'=1+1", "no"), (-20.5, '\'-2+3,"x"', "no"), (0, -18, "yes"))
    ]


def test_a_reading_has_who_when_what_was_done_and_what_it_was(site, ada, sheet):
    home = Home(ada, names=["Cook"])
    task = home.task(schedule="every day at 7am", checklist=[FREEZER])
    todo = todays(site, ada, 3)
    ada.post(f"{todo}/tick", id=1, value=-19)
    site.at("2026-03-04T06:30Z")
    ada.post(f"{todo}/tick", id=1, value=-9, note="<b>Binned it</b>")
    ada.patch(todo, state="done", done_by_id=home.members["Cook"], closed_on="2026-03-03")
    [row] = sheet(task)
    name = row["closed by"]
    assert (row[f"{FREEZER}: by"], row[f"{FREEZER}: at"]) == (name, "2026-03-04 06:30")
    assert (row["out of range"], row["done by"], row["closed at"]) == (
        *("Freezer", "Cook", "2026-03-03"),
    )
    assert row["remarks"] == "Last changed: 2026-03-04 06:30."
    assert row[f"{FREEZER}: remarks"] == (
        f"Out of range (max -18): -9 °C. Note: “<b>Binned it</b>” ({name}, 2026-03-04 06:30). "
        f"Earlier: -19 °C ({name}, 2026-03-03 08:00). Changed by {name}, 2026-03-04 06:30."
    )
    page = site.visitor(ada).get(f"{task}/record").text
    for said in (f"{name} for Cook", "&lt;b&gt;Binned it", f"Earlier: -19 °C ({name}, 08:00)"):
        assert said in page
    assert '<circle class="outside"' in page and "1 out of range" in page


def test_a_later_correction_keeps_a_true_closing_time_and_makes_up_none(site, ada, sheet):
    task = ada.task(schedule="every day at 7am", checklist=[FREEZER])
    on_time = todays(site, ada, 3)
    ada.patch(on_time, state="done")
    backdated = todays(site, ada, 4)
    site.at("2026-03-05T06:30Z")
    ada.patch(backdated, state="done", closed_on="2026-03-04")
    ada.patch(on_time, closed_on="2026-03-03")
    for todo in (on_time, backdated):
        ada.post(f"{todo}/tick", id=1, value=-19)
    closings = [(row["closed at"], row["received at"]) for row in sheet(task)[:2]]
    assert closings == [("2026-03-03 08:00", ""), ("2026-03-04", "")]
    assert "Received" not in site.visitor(ada).read(f"{task}/record")


def test_a_late_arrival_is_told(site, ada, sheet):
    task = ada.task(schedule="every day at 7am")
    ada.patch(todays(site, ada, 3), state="done")
    site.sql("UPDATE todos SET arrived_at = '2026-03-03 11:00:00.000000'")
    assert sheet(task)[0]["received at"] == "2026-03-03 11:00"
    assert "Marked: 08:00. Received: 11:00." in site.visitor(ada).read(f"{task}/record")


def test_each_item_that_it_ever_had_is_a_column_with_its_wording_at_the_time(site, ada, sheet):
    task = ada.task(schedule="every day at 7am", checklist=[FREEZER, "Mop"])
    todo = todays(site, ada, 3)
    ada.post(f"{todo}/tick", id=1, value=-19)
    items = ada.get(todo)["checklist"]
    ada.patch(todo, checklist=[*items, {"text": "Delivery: ___", "value": "Late"}], state="done")
    colder = "Freezer: ___ °C (max -20)"
    ada.patch(task, checklist=[colder, "Mop"])
    ada.patch(task, checklist=[colder])
    ada.patch(task, checklist=["Sweep", colder])
    ada.post(f"{todays(site, ada, 4)}/tick", text=colder, value=-19)
    first, second = sheet(task)
    assert list(first)[3:6] == ["Sweep", colder, "Mop"]
    assert [(row["Sweep"], row["Mop"], row["out of range"]) for row in (first, second)] == [
        *(("", "no", ""), ("no", "", "Freezer"))
    ]
    assert first[f"{colder}: remarks"] == f"It read “{FREEZER}”."
    assert first["other items"].startswith("Delivery: ___: Late (")
    assert "Mop" in sheet(task, "from=2026-03-04")[0]
    assert FREEZER in sheet(task, "to=2026-03-03")[0]
    page = site.visitor(ada).read(f"{task}/record")
    assert f"“{colder}” read “{FREEZER}”" in page and "Late (" in page


def test_it_is_reached_from_the_task_and_from_its_todo(site, ada):
    task = ada.task(schedule="every day at 7am")
    todo = todays(site, ada, 3)
    site.at("2026-04-02T08:00Z")
    visitor = site.visitor(ada)
    assert f'href="{task}/record"' in visitor.get(task).text
    assert f'href="{task}/record?day=2026-03-03"' in visitor.get(todo).text
    page = visitor.get(f"{task}/record?day=2026-03-03").text
    for month in ("2026-02-01&amp;to=2026-02-28", "2026-04-01&amp;to=2026-04-30"):
        assert f"record?from={month}" in page


def cost_of(site, get):
    """Returns the statements, and the hundreds of SQLite's steps, that a request takes."""
    steps = []

    def watch(connection, cursor, *rest):
        cursor.connection.set_progress_handler(lambda: steps.append(1), 100)

    with site.app.app_context():
        engine = db.engine
    assert get().status_code == 200
    sa.event.listen(engine, "before_cursor_execute", watch)
    with site.statements() as statements:
        get()
    sa.event.remove(engine, "before_cursor_execute", watch)
    return len(statements), len(steps)


@on_sqlite
def test_a_month_costs_the_same_after_years_and_a_sheet_grows_only_with_its_rows(site, ada):
    visitor = site.visitor(ada)
    months = []
    sheets = []
    for first, count in ((date(2025, 3, 1), 365), (date(2023, 3, 2), 3 * 365)):
        task = ada.task(schedule="every day at 7am", checklist=ITEMS[:2])
        with site.database() as session:
            fill_past(session, int(task.rpartition("/")[2]), first, count)
        path = f"{task}/record?from="
        months.append(
            cost_of(site, lambda path=path: visitor.get(path + "2025-06-01&to=2025-06-30"))
        )
        sheets.append(cost_of(site, lambda path=path: visitor.get(path + "2023-01-01&format=csv")))
    assert months[1][0] == months[0][0]
    assert months[1][1] <= months[0][1] + 3
    # It reads the checklists twice, 500 at a time.
    assert sheets[1][0] == sheets[0][0] + 4
    assert sheets[1][1] <= 3.1 * sheets[0][1]


def test_the_schema_has_both_formats(ada):
    path = ada.get("/openapi.json")["paths"]["/api/v1/tasks/{id}/record"]
    assert set(path["get"]["responses"]["200"]["content"]) == {"application/json", "text/csv"}


@on_sqlite
def test_the_pages_sheet_opens_in_a_german_excel_and_the_apis_stays_as_it_is(site, ada, sheet):
    ada.patch("/me", language="de")
    task = ada.task(schedule="every day at 7am", checklist=[FREEZER, "Kasse: ___", "Tür"])
    for day, cash in ((3, "-2,5"), (4, "-1.250")):
        todo = todays(site, ada, day)
        ada.post(f"{todo}/tick", id=1, value="-3,5", note="Tür; offen")
        ada.post(f"{todo}/tick", id=2, value=cash)
    header, first, second = site.visitor(ada).get(f"{task}/record?format=csv").text.splitlines()
    assert header.startswith(f'\ufeff"Tag";"Uhrzeit";"Status";"{FREEZER}";"Kasse: ___";"Tür";')
    assert first.startswith('"2026-03-03";"07:00";"offen";-3,5;-2,5;"nein";"Freezer";')
    assert "„Tür; offen“" in first and ';-3,5;"\'-1.250";' in second
    assert [(row["state"], row[FREEZER]) for row in sheet(task)] == [("open", -3.5)] * 2


def test_a_deleted_todos_readings_travel_once_and_it_stays_deleted(site, ada, bob, sheet):
    home = Home(ada, names=["Cook"])
    task = home.task(schedule="every day at 7am", checklist=[FREEZER], turns="Cook", points=2)
    for day, state in ((3, "done"), (4, "open")):
        todo = todays(site, ada, day)
        ada.post(f"{todo}/tick", id=1, value=-day)
        ada.patch(todo, state=state)
        ada.delete(todo)
    ada.delete(ada.todo("A secret", checklist=["Kept by no Record"]))
    export = ada.export()
    assert "A secret" not in export

    browser = site.visitor(bob)
    browser.undo(import_by_page(browser, export))
    assert site.sql("SELECT count(*) FROM todos") == [(3,)]
    bob.imports(export)
    bob.imports(export)
    [copy] = bob.every("/tasks")
    copied = sheet(f"/tasks/{copy['id']}", account=bob)
    assert [(row["state"], row[FREEZER]) for row in copied] == [("deleted", -3), ("deleted", -4)]
    assert copied == sheet(task)
    assert bob.todos("all") == []
    assert site.sql("SELECT count(*) FROM todos") == [(5,)]
    assert site.sql("SELECT count(*) FROM payouts") == [(0,)]
    assert bob.next_run(f"/tasks/{copy['id']}") == ada.next_run(task)
