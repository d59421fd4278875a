"""A crontab is imported for a machine, which is a list."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.transfer import preview_of

JOBS = "# Certificates\n0 4 * * * certbot renew\n"


def machines(account):
    names = {each["id"]: each["name"] for each in account.every("/lists")}
    return [names.get(task["list_id"]) for task in account.every("/tasks")]


def url_of(account, id):
    return account.get(f"/tasks/{id}/secret")["ping_url"]


def test_each_machine_has_its_own_monitor_and_gets_its_own_line(ada):
    [_title, on_nas] = ada.imports(JOBS, list="nas")["crontab"]
    # The second machine is a copy of the first, pings and all.
    [_title, on_pi] = ada.imports(f"# Certificates\n{on_nas}", list="pi")["crontab"]
    assert on_pi == on_nas.replace(url_of(ada, 1), url_of(ada, 2)) != on_nas
    again = ada.imports(JOBS, list=" PI ")
    assert (again["already_imported"], again["crontab"][1:]) == (1, [on_pi])
    assert not any("shared" in each for each in again["remarks"])
    assert machines(ada) == ["nas", "pi"]


@on_sqlite
def test_a_renamed_list_is_the_same_machine_and_its_old_name_is_free(ada):
    ada.imports(JOBS, list="nas")
    ada.patch(f"/lists/{ada.get('/tasks/1')['list_id']}", name="attic")
    again = ada.imports(JOBS, list="attic")
    assert (again["already_imported"], again["changes"]) == (1, [])
    ada.imports(JOBS, list="nas")
    assert machines(ada) == ["attic", "nas"]


@on_sqlite
@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("0 5 * * * certbot renew", ["schedule"]),
        ("0 4 * * * certbot renew -p hunter2", ["command"]),
        ("0 5 * * * lego run", ["schedule", "command"]),
    ],
)
def test_a_changed_line_is_a_change_for_its_machine_only(ada, line, fields):
    on_nas = ada.imports(JOBS, list="nas")["crontab"]
    ada.imports(JOBS, list="pi")
    edited = f"# Certificates\n{line}\n"
    offered = ada.imports(edited, list="pi")
    [change] = offered["changes"]
    assert [each["field"] for each in change["differences"]] == fields
    assert (change["list"], offered["crontab"]) == ("pi", []) and "hunter" not in str(offered)
    [_title, taken] = ada.imports(edited, list="pi", change=change["key"])["crontab"]
    assert taken.startswith(f"{line}; curl") and url_of(ada, 2) in taken
    assert ada.imports(edited, list="pi")["changes"] == []
    assert ada.imports(JOBS, list="nas")["crontab"] == on_nas
    assert machines(ada) == ["nas", "pi"]


@on_sqlite
def test_a_line_that_looks_changed_can_be_a_second_job(ada):
    ada.imports(JOBS, list="pi")
    other = JOBS.replace("0 4", "0 16")
    [twin] = ada.imports(other, list="pi", dry_run=True)["duplicates"]
    ada.imports(other, list="pi", duplicate=twin["key"])
    assert ada.imports(JOBS + other, list="pi")["already_imported"] == 2


@on_sqlite
def test_a_line_is_known_by_its_ping_whatever_else_changes(ada):
    [_title, line] = ada.imports("0 4 * * * /opt/a\n", list="pi")["crontab"]
    ada.imports(line.replace("0 4 * * * /opt/a", "0 5 * * * /opt/b"), list="pi", change="all")
    assert [task["title"] for task in ada.every("/tasks")] == ["/opt/b"]


def test_a_monitor_with_no_machine_goes_to_the_first_that_has_its_job(site, ada):
    before = ada.imports(JOBS)["crontab"]
    # 0.2.0 kept no digests.
    site.sql("DELETE FROM imported_rows")
    assert ada.imports(JOBS, list="nas", dry_run=True)["tasks"] == [] and machines(ada) == [None]
    assert ada.imports(JOBS, list="nas")["crontab"] == before
    ada.imports(JOBS, list="pi")
    assert machines(ada) == ["nas", "pi"]


@on_sqlite
def test_with_no_machine_named_a_machine_s_job_is_a_likely_duplicate(ada):
    ada.imports(JOBS, list="nas")
    report = ada.imports(JOBS)
    assert (len(report["duplicates"]), report["crontab"], machines(ada)) == (1, [], ["nas"])


@on_sqlite
def test_a_shared_list_s_name_gives_a_private_list(ada, bob):
    Home(ada, bob)
    for _ in range(2):
        assert "is a shared list" in str(ada.imports(JOBS, list="Home")["remarks"])
    assert machines(ada) == ["Home (imported)"] and bob.every("/tasks") == []


@on_sqlite
def test_other_files_refuse_a_list(ada):
    for file in ("Title\nMilk\n", ada.export()):
        answer = ada.upload(file, list="nas")
        assert answer.status_code == 422 and "only for a crontab" in answer.text


@on_sqlite
def test_the_preview_asks_and_undo_takes_the_machine_back(ada, visitor):
    ada.imports(JOBS)
    ada.imports("0 1 * * * /opt/other\n", list="pi")
    preview = preview_of(visitor, JOBS + "@daily /opt/new\n", "jobs.txt")
    assert "Which machine" in preview.text
    action = visitor.form(preview, button="Import").action
    assert visitor.post(action, list="n" * 999).status_code == 422
    assert "moves to “nas”" in text_of(visitor.post(action, list="nas", preview="again"))
    done = visitor.post(action, list="nas")
    page = text_of(done)
    assert [url_of(ada, id) in page for id in (1, 2, 3)] == [True, False, True]
    visitor.undo(done)
    assert machines(ada) == [None, "pi"]
    assert [each["name"] for each in ada.every("/lists")] == ["pi"]


@on_sqlite
def test_many_monitors_move_to_a_machine_in_few_statements(site, ada):
    jobs = "".join(f"{minute} 3 * * * /opt/job\n" for minute in range(40))
    ada.imports(jobs)
    with site.statements() as statements:
        ada.imports(jobs, list="nas")
    assert machines(ada) == ["nas"] * 40 and len(statements) < 70


@on_sqlite
def test_the_page_shows_a_machine_s_changes_before_it_imports(ada, visitor):
    ada.imports(JOBS, list="nas")
    preview = preview_of(visitor, JOBS.replace("0 4", "0 5"), "jobs.txt")
    action = visitor.form(preview, button="Import").action
    asked = visitor.post(action, list="nas", previewed_list="")
    assert "Changed since" in asked.text and 'name="previewed_list" value="nas"' in asked.text
    [key] = re.findall(r'name="change" value="(\w+)"', asked.text)
    done = visitor.post(action, list="nas", previewed_list="nas", change=key)
    assert "0 5 * * * certbot renew; curl" in text_of(done)
