"""An import meets what an earlier one left. Today is Monday 2 March 2026."""

import pytest

from tests.support.clients import text_of
from tests.support.transfer import KINDS, import_by_page, preview_of


def expected(account):
    return [each["at"][:10] for each in account.expected()]


def test_a_deleted_task_comes_back_to_its_open_todo(ada):
    file = "title,schedule,due\nFilter,every 3 months,2026-02-15\n"
    for id in (1, 2, 3):
        ada.imports(file)
        assert [(each["id"], each["task_id"]) for each in ada.todos()] == [(1, id)]
        ada.delete(f"/tasks/{id}")


def test_undo_leaves_the_todo_that_was_taken_back(ada, visitor):
    file = "title,schedule,due\nFilter,every 3 months,2026-02-15\n"
    ada.imports(file)
    ada.delete("/tasks/1")
    answer = import_by_page(visitor, file)
    assert [each["task_id"] for each in ada.todos()] == [2]
    visitor.undo(answer)
    assert ada.every("/tasks") == [] and ada.titles() == ["Filter"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_own", [True, False])
def test_an_after_done_task_waits_for_the_todo_that_it_left(site, ada, kind, is_own):
    ada.task("Fern", "3 days after done")
    file, account = ada.export(kind).encode(), ada
    if not is_own:
        account = site.account("bob")
        account.imports(file)
    account.delete(f"/tasks/{account.every('/tasks')[0]['id']}")
    assert account.imports(file)["duplicates"] == []
    site.at("2026-03-06T12:00Z")
    [todo] = account.todos()
    account.patch(f"/todos/{todo['id']}", state="done")
    assert expected(account)[0] == "2026-03-09"


@pytest.mark.parametrize("kinds", [("csv", "json"), ("json", "csv"), ("json", "ics")])
def test_a_likely_duplicate_is_left_out_with_its_todos(site, ada, kinds):
    ada.post(f"{ada.task('Bins', 'every day')}/skip")
    bob = site.account("bob")
    for kind in kinds:
        report = bob.imports(ada.export(kind).encode())
    assert [each["title"] for each in report["duplicates"]] == ["Bins"]
    assert len(bob.todos("all")) == len(ada.todos("all")) == 2


def test_a_schedule_edited_in_an_export_has_its_own_dates(site, ada):
    ada.task("Bins", "every sunday")
    bob = site.account("bob")
    bob.imports(ada.export("csv").replace("every Sunday", "every Friday").encode())
    assert expected(bob)[:2] == ["2026-03-06", "2026-03-13"]


def test_a_mistyped_start_keeps_the_other_answers(ada, visitor):
    file = "title,schedule\nMow,every 2 weeks\nTrim,every 3 weeks\n"
    mow, trim = (f"start-{each['key']}" for each in ada.imports(file, dry_run=True)["questions"])
    preview = preview_of(visitor, file)
    action = visitor.form(preview, button="Import").action
    again = visitor.post(action, **{mow: "0027-01-05", trim: "2026-03-20"})
    assert "must be a date" in text_of(again) and 'value="2026-03-20"' in again.text
    assert ada.every("/tasks") == []


def test_a_series_is_listed_for_checking_once(ada):
    file = "title,schedule\nMow,every 2 weeks\n"

    def listed():
        checks = (each for each in ada.todos() if each["title"].startswith("Check when"))
        return sorted(each["notes"].splitlines()[2:] for each in checks)

    ada.imports(file), ada.imports(file)
    ada.delete("/tasks/1")
    ada.imports(file)
    assert listed() == [["- Mow (every 2 weeks)"]]
    ada.delete("/tasks/2")
    ada.imports(f"{file}Trim,every 3 weeks\n")
    assert listed() == [["- Mow (every 2 weeks)"], ["- Trim (every 3 weeks)"]]


def test_a_new_name_adds_nothing_but_another_project_does(ada):
    for name in ("Home.csv", "Renamed.csv"):
        ada.imports("TYPE,CONTENT,DATE\ntask,A,Mar 9\ntask,B,every 15th\n", name=name)
    assert (len(ada.todos()), len(ada.every("/tasks")), len(ada.every("/lists"))) == (1, 1, 1)
    ada.imports("TYPE,CONTENT,DATE\ntask,A,Mar 9\n", name="Work.csv")
    assert len(ada.todos()) == 2


def test_what_was_deleted_can_be_imported_again(ada):
    file = "title,schedule\nMilk,\nRent,every 15th\n"
    for _ in range(2):
        ada.imports(file)
        assert ada.imports(file)["already_imported"] == 2
        ada.delete(ada.only_todo()), ada.delete(f"/tasks/{ada.every('/tasks')[0]['id']}")


def test_a_likely_duplicate_is_left_out_unless_chosen(ada, visitor):
    ada.imports("title,notes\nCall,Birthday\n")
    file = "title,notes\ncall,Insurance\n"
    [twin] = ada.imports(file)["duplicates"]
    assert ada.titles() == ["Call"]
    preview = preview_of(visitor, file, "a.csv")
    visitor.post(visitor.form(preview, button="Import").action, duplicate=twin["key"])
    assert ada.titles() == ["Call", "call"]
