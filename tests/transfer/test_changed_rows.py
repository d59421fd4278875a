"""A row that was imported before has changed in its file. Today is Monday 2 March 2026."""

import json

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import preview_of


def imports(account, file, **query):
    answer = account.site.app.test_client().post(
        "/api/v1/import", query_string=query, data=file, headers=account.headers
    )
    assert answer.status_code == 200, answer.text
    return answer.json


def differences(report):
    return [
        (change["title"], *each.values())
        for change in report["changes"]
        for each in map(dict, map(sorted, map(dict.items, change["differences"])))
    ]


def states(account):
    return sorted((todo["title"], todo["state"]) for todo in account.todos("all"))


def coming(account):
    return [todo["due"] for todo in account.todos()] + [
        each["at"][:10] for each in account.expected()[:2]
    ]


def test_a_row_that_is_now_done_closes_its_todo_and_adds_no_copy(ada):
    imports(ada, "title,state\nTax,\nMilk,\n")
    edited = "title,state\nTax,done\nMilk,\n"
    assert differences(imports(ada, edited)) == [("Tax", "state", "done", "open")]
    assert states(ada) == [("Milk", "open"), ("Tax", "open")]
    imports(ada, edited, change="all")
    assert states(ada) == [("Milk", "open"), ("Tax", "done")]
    again = imports(ada, edited)
    assert (again["changes"], again["already_imported"]) == ([], 2)
    imports(ada, "title,state\nTax,\nMilk,\n", change="all")
    assert states(ada) == [("Milk", "open"), ("Tax", "open")]


@on_sqlite
def test_a_row_that_was_ticked_in_both_places_adds_nothing(ada):
    imports(ada, "title,due,state\nTax,2026-03-01,\n")
    ada.patch(ada.only_todo(), state="done")
    report = imports(ada, "title,due,state\nTax,2026-03-01,done\n")
    assert (report["changes"], states(ada)) == ([], [("Tax", "done")])


@on_sqlite
def test_only_what_changed_in_the_file_is_changed_here(ada):
    imports(ada, "title,notes,due\nTax,Forms,2026-03-01\n")
    ada.patch(ada.only_todo(), title="Tax return", notes="Ask Mia", flagged=True)
    assert imports(ada, "title,notes,due\nTax,Forms,2026-03-01\n")["changes"] == []
    imports(ada, "title,notes,due\nTax,Forms,2026-03-02 09:00\n", change="all")
    [todo] = ada.todos()
    found = [todo[name] for name in ("title", "notes", "flagged", "due")]
    assert found == ["Tax return", "Ask Mia", True, "2026-03-02T09:00"]


@on_sqlite
def test_the_same_words_on_a_later_day_are_no_change(site, ada):
    imports(ada, "title,due\nTax,tomorrow\n")
    site.at("2026-03-05T12:00Z")
    assert imports(ada, "title,due\nTax,tomorrow\n")["changes"] == []


@on_sqlite
def test_another_encoding_of_an_accent_or_case_of_a_list_is_no_change(ada):
    imports(ada, "title,list\nCaf\u00e9,Home\n")
    report = imports(ada, "title,list\nCafe\u0301,HOME\n")
    assert (report["changes"], report["already_imported"]) == ([], 1)


@on_sqlite
def test_a_changed_row_can_be_added_as_another_instead(ada):
    imports(ada, "title,state\nTax,\n")
    [twin] = imports(ada, "title,state\nTax,done\n")["duplicates"]
    imports(ada, "title,state\nTax,done\n", duplicate=twin["key"], change="all")
    assert states(ada) == [("Tax", "done"), ("Tax", "open")]


@on_sqlite
def test_of_rows_with_one_title_the_one_that_changed_is_found(ada):
    file = "title,due,state\nMow,2026-03-01,\nMow,2026-03-08,\nMow,2026-03-15,\n"
    imports(ada, file)
    imports(ada, file.replace("08,", "08,done") + "Mow,2026-02-01,done\n", change="all")
    assert sorted(todo["due"] for todo in ada.todos("done")) == ["2026-02-01", "2026-03-08"]
    assert len(ada.todos("all")) == 4


@on_sqlite
@pytest.mark.parametrize("is_from_an_earlier_release", [False, True])
@pytest.mark.parametrize(
    ("schedule", "old", "new", "expected"),
    [
        ("every 2 weeks", "02-23", "03-04", ["03-04", "03-18"]),
        ("every 2 weeks", "03-10", "03-04", ["03-04", "03-18"]),
        ("every 2 weeks", "03-10", "02-27", ["02-27", "03-13", "03-27"]),
        ("every 2 weeks", "02-23", "03-02", ["03-02", "03-16"]),
        ("every 2 weeks", "02-23", "03-09", ["03-09", "03-23"]),
        ("every friday", "02-27", "03-11", ["03-11", "03-13", "03-20"]),
        ("every friday", "03-06", "03-20", ["03-20", "03-27"]),
        ("2 weeks after done", "02-23", "03-04", ["03-04"]),
        ("2 weeks after done", "03-10", "03-04", ["03-04"]),
    ],
)
def test_a_repeat_takes_its_new_date(
    site, ada, schedule, old, new, expected, is_from_an_earlier_release
):
    def file(day):
        return f"title,schedule,due\nMow,{schedule},2026-{day}\n"

    imports(ada, file(old))
    if is_from_an_earlier_release:
        site.sql("DELETE FROM imported_rows")
    assert imports(ada, file(old))["changes"] == []
    imports(ada, file(new), change="all")
    assert coming(ada) == [f"2026-{day}" for day in expected]
    assert imports(ada, file(new))["changes"] == [] and len(ada.every("/tasks")) == 1


@on_sqlite
@pytest.mark.parametrize("due", ["2026-02-23", "2026-03-09"])
def test_a_repeat_that_is_now_done_is_done_this_time(ada, due):
    file = f"title,schedule,due,state\nMow,every 2 weeks,{due},"
    imports(ada, f"{file}\n")
    imports(ada, f"{file}done\n", change="all")
    assert [(todo["due"], todo["state"]) for todo in ada.todos("all")] == [(due, "done")]
    assert ada.get("/tasks/1")["state"] == "active"


@on_sqlite
def test_a_repeat_takes_a_new_schedule_people_and_a_pause(ada):
    heading = "title,schedule,list,who,state\n"
    imports(ada, f'{heading}Bins,every friday,Home,"Mia, Leo",\n')
    mia, leo = ada.get("/tasks/1")["turns"]
    imports(ada, f'{heading}Bins,every sunday,Home,"Leo, Mia",paused\n', change="all")
    [task] = ada.every("/tasks")
    assert [task["schedule"], task["turns"], task["state"]] == [
        "every Sunday",
        [leo, mia],
        "paused",
    ]
    report = imports(ada, f"{heading}Bins,every sunday,Home,Zoe,paused\n", change="all")
    assert "is not a member" in report["remarks"][0]


def test_the_page_offers_changes_and_undo_takes_them_back(ada, visitor):
    file = "title,schedule,due,state\nTax,,,\nMow,every 2 weeks,2026-02-23,\n"
    edited = file.replace("Tax,,,", "Tax,,,done").replace("02-23", "03-04")
    imports(ada, file)
    before = states(ada), coming(ada)
    preview = preview_of(visitor, edited)
    assert "Tax State: from “open” to “done”" in text_of(preview)
    answer = visitor.post(visitor.form(preview, button="Import").action, change="all")
    assert states(ada) == [("Tax", "done")]
    visitor.undo(answer)
    assert (states(ada), coming(ada)) == before
    assert len(imports(ada, edited)["changes"]) == 2


@on_sqlite
def test_a_change_that_is_refused_names_its_row_and_changes_nothing(ada):
    imports(ada, "title,notes,state\nMilk,,\nTax,,\n")
    answer = ada.site.app.test_client().post(
        "/api/v1/import?change=all",
        data=f"title,notes,state\nMilk,,done\nTax,{'x' * 20_001},\nNew,,\n",
        headers=ada.headers,
    )
    assert "Row 3: The notes" in answer.json["message"]
    assert states(ada) == [("Milk", "open"), ("Tax", "open")]


@on_sqlite
def test_our_own_sheet_brings_back_its_edits_and_no_stale_values(ada):
    ada.todo("Tax", notes="a\nb", checklist=[{"text": "Form", "done": True}])
    milk = ada.todo("Milk")
    ada.task("Mow $date", "every 2 weeks starting 2026-03-10", checklist=["Edges"])
    sheet = ada.export("csv")
    ada.patch(milk, state="done")
    assert imports(ada, sheet.encode())["changes"] == []
    edited = sheet.replace('"Tax"', '"Tax return"').replace("2026-03-10T00", "2026-03-17T00")
    imports(ada, edited.encode(), change="all")
    assert states(ada) == [("Milk", "done"), ("Tax return", "open")]
    assert coming(ada)[1:] == ["2026-03-17"]


@on_sqlite
def test_another_apps_item_that_was_finished_there_is_offered_too(ada):
    entry = {"uuid": "a", "description": "Call", "status": "pending"}
    imports(ada, json.dumps([entry]))
    finished = entry | {"status": "completed", "end": "20260301T090000Z"}
    report = imports(ada, json.dumps([finished]), change="all")
    assert report["duplicates"] == []
    assert [todo["closed_at"][:16] for todo in ada.todos("done")] == ["2026-03-01T09:00"]


@on_sqlite
def test_two_todoist_projects_with_the_same_rows_can_both_come_in(ada):
    file = "TYPE,CONTENT,DATE\ntask,Pack,Mar 9\ntask,Water,every 15th\n"
    imports(ada, file, name="Rome.csv")
    assert len(imports(ada, file, name="Paris.csv")["duplicates"]) == 2
    for _ in range(2):
        imports(ada, file, name="Paris.csv", duplicate="all")
    assert [each["name"] for each in ada.every("/lists")] == ["Rome", "Paris"]
    assert len(ada.todos("all")) == len(ada.every("/tasks")) == 2


@on_sqlite
@pytest.mark.parametrize("is_from_an_earlier_release", [False, True])
def test_a_row_that_was_ticked_here_and_edited_there_is_a_change(
    site, ada, is_from_an_earlier_release
):
    imports(ada, "title,due,notes\nTax,2026-03-02,\n")
    if is_from_an_earlier_release:
        site.sql("DELETE FROM imported_rows")
    ada.patch(ada.only_todo(), state="done")
    report = imports(ada, "title,due,notes\nTax,2026-03-02,Form B\n", change="all")
    assert differences(report) == [("Tax", "notes", "Form B", "")]
    assert states(ada) == [("Tax", "done")]
    imports(ada, "title,due,notes\nTax,2027-03-02,Form B\n")
    assert states(ada) == [("Tax", "done"), ("Tax", "open")]


@on_sqlite
def test_a_row_that_is_closed_there_too_on_another_date_adds_no_copy(ada):
    imports(ada, "title,due,state\nTax,2026-03-01,\n")
    ada.patch(ada.only_todo(), state="done")
    imports(ada, "title,due,state\nTax,2026-03-02,done\n", change="all")
    assert [todo["due"] for todo in ada.todos("all")] == ["2026-03-02"]


@pytest.mark.parametrize("gains", [True, False], ids=["gains", "loses"])
def test_a_row_that_gains_or_loses_a_schedule_stays_one_item(ada, visitor, gains):
    def schedules():
        return [task["schedule"] for task in ada.every("/tasks")]

    plain = "title,schedule,due,tags\nCall $5,,2026-02-27,work\n"
    repeating = plain.replace(",,", ",every friday,")
    first, edited = (plain, repeating) if gains else (repeating, plain)
    imports(ada, first)
    before = ada.titles(), schedules()
    form = visitor.form(preview_of(visitor, edited), button="Import")
    answer = visitor.post(form.action, change="all", duplicate="all")
    assert [(todo["title"], todo["due"]) for todo in ada.todos()] == [("Call $5", "2026-02-27")]
    assert len(schedules()) == gains
    assert ada.todos()[0]["tags"] == ["work"]
    again = imports(ada, edited)
    assert (again["changes"], again["already_imported"]) == ([], 1)
    assert "Undone." in text_of(visitor.undo(answer))
    assert (ada.titles(), schedules()) == before
    assert len(imports(ada, edited)["changes"]) == 1


@on_sqlite
def test_the_preview_names_a_changed_rows_list_and_says_if_it_is_shared(ada, bob, visitor):
    file = "title,list,notes\nPaint,Home,\nTax,Admin,\n"
    imports(ada, file)
    bob.post("/lists/join", code=ada.post("/lists/1/invitations")["code"])
    edited = file.replace(",\n", ",Private\n")
    found = [(each["list"], each["shared"]) for each in imports(ada, edited)["changes"]]
    assert found == [("Home", True), ("Admin", False)]
    page = text_of(preview_of(visitor, edited))
    assert "saved yet. 2 changed rows" in page
    assert "a shared list: its members will see this change Notes" in page
    assert "Tax In Admin Notes" in page


@on_sqlite
def test_new_points_in_a_sheet_are_offered_and_taken(ada):
    imports(ada, "title,schedule,points\nBins,every friday,2\nShed,,5\n")
    edited = "title,schedule,points\nBins,every friday,$0.50\nShed,,\n"
    offered = [("Bins", "points", "0.50", "2"), ("Shed", "points", "", "5")]
    assert differences(imports(ada, edited, change="all")) == offered
    assert [each["points"] for each in (*ada.every("/tasks"), *ada.todos())] == [0.5, None]
    assert imports(ada, edited)["changes"] == []


@on_sqlite
def test_new_points_in_our_own_sheet_are_offered_and_taken(ada):
    ada.todo("Shed", points=7.25)
    client = ada.site.app.test_client()
    exported = client.get("/api/v1/export?format=csv", headers=ada.headers).text
    assert imports(ada, exported)["changes"] == []
    report = imports(ada, exported.replace('"7.25"', '"8"'), change="all")
    assert differences(report) == [("Shed", "points", "8", "7.25")]
    assert [each["points"] for each in ada.todos()] == [8]
