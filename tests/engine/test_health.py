"""Health, and the notice that says how things stand."""

import pytest
import sqlalchemy as sa

from recurring.storage.db import db
from tests.support.clients import text_of


def notice(account):
    [todo] = account.todos()
    return todo


def test_runs_lost_to_an_outage_are_counted_charted_and_can_be_made_up(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/ok")
    assert ada.get(task)["health"] is None
    site.run("2026-03-03T09:00Z")
    assert ada.get(task)["health"] == "ok"
    site.run("2026-03-14T12:00Z")
    assert ada.get(task)["health"] == "failing"
    assert "did not run: the server was down (11 runs in a row" in notice(ada)["title"]
    visitor = site.visitor(ada)
    assert "1 succeeded 11 did not run" in visitor.read(task)
    assert "Failing" in visitor.read("/tasks?state=failing")
    visitor.form("/", button="Run it late next time").send()
    assert ada.get(task)["missed"] == "latest" and "next time" not in visitor.read("/")
    visitor.form("/", button="Run it now").send()
    site.take_runs()
    assert (ada.get(task)["health"], ada.titles("done")) == ("ok", ["“Sync” is working again"])


def test_a_run_that_is_soon_made_up_for_needs_no_notice_unless_days_were_lost(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/ok", "0 * * * *")
    site.tick("2026-03-02T15:30Z")
    assert ada.titles() == [] and ada.get(task)["health"] is None
    site.tick("2026-03-05T15:30Z")
    assert ada.get(task)["health"] == "failing"


@pytest.mark.parametrize("postponed", [{"shows_on": "2026-04-01"}, {"due": "2026-04-01"}])
def test_a_postponed_notice_comes_back_only_when_things_get_worse(site, ada, receiver, postponed):
    task = ada.automation(f"{receiver.url}/fail")
    ada.patch(task, title="Sync $date")
    site.run("2026-03-03T09:00Z")
    ada.patch(ada.only_todo(), **postponed)
    site.run("2026-03-04T09:00Z")
    assert ada.every("/today") == [] and "2 runs in a row" in notice(ada)["title"]
    ada.patch(task, stop_on_fail=True)
    site.run("2026-03-05T09:00Z")
    [row] = ada.every("/today")
    assert (
        row["todo"]["title"].startswith("“Sync 2026-03-05”")
        and "is stopped" in row["todo"]["title"]
    )
    ada.post(f"{task}/resume"), ada.patch(task, title="Copy")
    assert notice(ada)["title"] == "“Copy” failed (3 runs in a row have gone wrong)"


def test_a_notice_goes_with_its_task_and_comes_back_with_it(site, ada, visitor, receiver):
    task = ada.automation(f"{receiver.url}/fail")
    site.run("2026-03-03T09:00Z")
    before, deleted = ada.todos(), visitor.post(f"{task}/delete")
    assert ada.todos() == []
    assert "Undone." in text_of(visitor.undo(deleted)) and ada.todos() == before
    ada.patch(task, action={"type": "todo"})
    assert ada.todos() == [] and ada.get(task)["health"] is None


def test_a_job_that_flaps_has_one_notice(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/ok")
    for path in ("fail", "ok") * 3:
        ada.patch(task, action={"url": f"{receiver.url}/{path}"}), ada.post(f"{task}/run")
        site.run()
        assert len(ada.todos()) == (path == "fail")
    assert len(ada.todos("all")) == 1


def test_admins_see_what_is_failing_and_only_their_own_titles(site, receiver):
    ada, bob = site.account(admin=True), site.account("bob")
    for account, title in ((ada, "Mine"), (bob, "Private")):
        account.patch(account.automation(f"{receiver.url}/fail"), title=title)
    site.run("2026-03-03T09:00Z")
    for page in ("/admin/stopped", "/admin/runs"):
        said = site.visitor(ada).read(page)
        assert "Mine" in said and "Schedule 2" in said and "Private" not in said


def test_a_new_site_is_not_late_for_the_hours_before_its_tasks(site):
    ada = site.account(admin=True)
    ada.task("Dishes", "every day")
    assert "Started within a minute 100%" in site.visitor(ada).read("/admin/")


def test_a_notice_stops_saying_paused_when_the_pause_ends(site, ada, receiver):
    task = ada.automation(receiver.url + "/fail", "every monday at 1pm")
    site.run("2026-03-02T13:00:01Z")
    ada.post(f"{task}/pause", until="2026-03-04")
    site.run("2026-03-04T00:00:01Z")
    assert ada.get(task)["state"] == "active"
    assert ada.titles() == ["“Sync” failed"]


def test_a_stopped_automation_that_works_by_hand_is_not_called_well(site, ada, visitor, receiver):
    task = ada.automation(f"{receiver.url}/fail", stop_on_fail=True)
    site.run("2026-03-03T09:00Z")
    ada.patch(task, action={"url": f"{receiver.url}/ok"})
    ada.post("/channels", type="webhook", url=f"{receiver.url}/ok/told")
    assert "It stays stopped" in text_of(visitor.form(task, button="Run now").send())
    site.run()
    assert ada.titles() == ["“Sync” worked, but is still stopped"]
    assert ada.every("/deliveries") == []
    visitor.form(task, button="Resume").send()
    assert (ada.get(task)["state"], ada.titles()) == ("active", [])
    assert ada.titles("done") == ["“Sync” is working again"]


def test_a_tasks_page_survives_a_run_that_starts_while_it_is_drawn(site, ada, visitor, receiver):
    task = ada.automation(f"{receiver.url}/ok")
    ada.post(f"{task}/run")
    with site.app.app_context():
        engine = db.engine

    def start_it(connection, cursor, statement, *rest):
        if statement.startswith("SELECT runs.") and "status = 'running'" in statement:
            cursor.execute("UPDATE runs SET status = 'running', started_at = created_at")

    sa.event.listen(engine, "before_cursor_execute", start_it)
    assert "Running since" in visitor.read(task)
