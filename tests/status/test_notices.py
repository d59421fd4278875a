"""Where notices stand among the to-dos, and a stopped job's notice by every road."""

import pytest

from recurring import clock
from recurring.accounts.user import User
from recurring.forecast.summary import day_of
from recurring.reminders.message import Item
from recurring.storage.db import session
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import Listener
from tests.support.transfer import import_by_page
from tests.web.test_queue import Device

STAYS = "This notice stays while its job is stopped."
STOPPED = "“Sync” failed, and is stopped"


@pytest.fixture
def stopped(lab):
    task = lab.automation("Sync", "/fail", stop_on_fail=True)
    lab.site.run("2026-03-03T09:00:05Z")
    return task


def test_an_old_notice_stands_first_and_is_not_overdue(site, lab, ada, visitor):
    ada.todo("Rent", due="2026-03-01")
    ada.todo("Milk")
    lab.ping(lab.monitor("Backup", schedule="0 3 1 * *"), "/fail")
    site.at("2026-03-04T08:00Z")
    in_order = ["“Backup” failed", "Rent", "Milk"]
    assert [row["todo"]["title"] for row in ada.every("/today")] == in_order
    page = visitor.read("/")
    marks = ["Needs attention", "“Backup” failed", "since ", "Overdue", "Rent", "Milk"]
    assert sorted(marks, key=page.index) == marks and page.count("was due") == 1
    with site.database():
        summary = day_of(session.get_one(User, ada.id), clock.now())
    assert ([each.title for each in summary.lines], summary.overdue) == (in_order, 1)

    visitor.form("/", button="Move all to today").send()
    assert [each["due"] for each in ada.todos()] == ["2026-03-04", None, "2026-03-02"]
    assert "Overdue" not in visitor.read("/")


@on_sqlite
def test_a_notice_in_a_list_is_not_late_there_or_on_its_wall(site, lab, ada, visitor):
    lab.ping(lab.monitor("Backup", schedule="0 3 1 * *"), "/fail")
    notice = ada.only_todo()
    ada.patch(notice, list_id=lab.nas.id)
    site.at("2026-03-04T08:00Z")
    assert "Overdue" not in visitor.read(lab.nas.url) and "Was due" not in visitor.read(notice)
    wall = Link(lab.nas, "read").open().text
    assert "“Backup” failed" in wall and "days late" not in wall


def test_its_button_resumes_the_job_and_runs_it_once(site, lab, ada, visitor, stopped):
    ada.patch(stopped, action={"url": f"{lab.receiver.url}/ok"})
    button, out_of_date = (visitor.form("/", button="Resume and run it") for _tab in "ab")
    assert "Resumed “Sync”, and queued it to run." in text_of(button.send())
    site.run()
    assert (ada.get(stopped)["state"], ada.titles()) == ("active", [])
    out_of_date.send()
    site.run()
    assert lab.receiver.paths == ["/fail", "/ok"]


def test_undoing_its_button_stops_the_job_again_and_runs_nothing(site, lab, ada, visitor, stopped):
    visitor.undo(visitor.form("/", button="Resume and run it").send())
    site.run()
    assert (ada.get(stopped)["state"], ada.titles()) == ("stopped", [STOPPED])
    assert lab.receiver.paths == ["/fail"]


def test_the_api_cannot_close_or_delete_it_until_the_job_is_resumed(ada, stopped):
    notice = ada.only_todo()
    for method, path, body in (
        ("PATCH", notice, {"state": "done"}),
        ("PATCH", notice, {"state": "skipped"}),
        ("POST", f"{notice}/done-all", {}),
        ("DELETE", notice, {}),
    ):
        answer = ada.send(method, path, **body)
        assert answer.status_code == 422 and STAYS in answer.text
    assert ada.patch(notice, flagged=True)["state"] == "open"
    ada.post(f"{stopped}/resume")
    assert ada.patch(notice, state="done")["state"] == "done"


@on_sqlite
@pytest.mark.parametrize("do", ["done", "close", "skip", "yesterday", "delete"])
def test_a_page_from_before_the_stop_is_told_why(ada, visitor, stopped, do):
    assert STAYS in text_of(visitor.post(f"{ada.only_todo()}/act", do=do))
    assert ada.titles() == [STOPPED]


@on_sqlite
def test_pages_offer_no_way_to_close_it_but_it_can_be_snoozed(ada, visitor, stopped):
    notice = ada.only_todo()
    assert f"{notice}/act" not in visitor.get("/").text
    opened = visitor.get(notice).text
    assert STAYS in opened
    assert not any(f'value="{each}"' in opened for each in ("done", "skip", "delete"))
    visitor.post(f"{notice}/act", do="snooze")
    assert ada.every("/today") == []


@on_sqlite
def test_a_tick_from_the_queue_is_settled_with_the_reason(site, ada, stopped):
    phone = Device(site, ada)
    answer = phone.act("done", ada.only_todo(), "2026-03-03T09:00:05Z")
    assert (answer.status_code, answer.headers["Recurring-Key"]) == (422, phone.key)
    assert STAYS in text_of(answer) and ada.titles() == [STOPPED]


@pytest.mark.parametrize("verb", ["tick", "delete"])
def test_a_phone_gets_it_back_with_its_next_sync(ada, stopped, verb):
    phone = Dav(ada)
    before, ctag = phone.only(), phone.ctag()
    assert getattr(before, verb)() == 204
    after = phone.only()
    assert ada.titles() == [STOPPED] and after["STATUS"] == "NEEDS-ACTION"
    assert after.etag != before.etag and phone.ctag() != ctag


def test_it_goes_with_its_job(ada, stopped):
    ada.delete(stopped)
    assert ada.titles() == []
    ada.post(f"{stopped}/restore")
    assert ada.titles() == [STOPPED]


@on_sqlite
def test_a_done_link_from_before_the_stop_says_why_it_stays(lab, ada):
    listener = Listener(ada, lab.receiver)
    task = lab.automation("Sync", "/fail")
    listener.at("2026-03-03T09:00:05Z")
    ada.patch(task, stop_on_fail=True)
    news = listener.at("2026-03-04T09:00:05Z") + listener.at("2026-03-04T09:01:30Z")
    assert "is stopped" in news[-1][1][0]
    page = text_of(listener.press("done", message=0, method="GET"))
    assert STAYS in page and "Mark it done" not in page
    answer = listener.press("done", message=0)
    assert answer.status_code == 422 and STAYS in text_of(answer)
    assert len(ada.titles()) == 1


def test_no_message_offers_done_for_it(lab, ada):
    listener = Listener(ada, lab.receiver, summary_at="10:00")
    lab.automation("Sync", "/fail", stop_on_fail=True)
    news = listener.at("2026-03-03T09:00:05Z") + listener.at("2026-03-03T10:00:05Z")
    listener.press("snooze")
    news += listener.at("2026-03-03T11:01:00Z")
    assert news == [(kind, [STOPPED]) for kind in ("alert", "summary", "reminder")]
    for message in listener.messages:
        [todo] = message["data"]["todos"]
        assert todo["done_url"] is None and todo["snooze_url"]
    item = Item(1, STOPPED, None, "", snooze_url="/snooze")
    assert [button.action for button in item.buttons] == ["snooze"]


@on_sqlite
@pytest.mark.parametrize("do", ["close", "skip", "delete"])
def test_it_does_not_hold_back_the_rest_of_a_selection(ada, visitor, stopped, do):
    picks = [each.rpartition("/")[2] for each in (ada.only_todo(), ada.todo("Milk"))]
    answer = visitor.post("/todos/act", do=do, pick=picks)
    assert "“Milk”" in text_of(answer) and "1 notice stays, as its job is" in text_of(answer)
    assert ada.titles() == [STOPPED]
    visitor.undo(answer)
    assert ada.titles() == [STOPPED, "Milk"]


@on_sqlite
def test_notices_of_one_title_name_their_machines(lab, visitor):
    for machine in (lab.nas, lab.pi):
        lab.ping(lab.monitor("Backup", machine), "/fail")
    page = visitor.read("/")
    assert "“Backup” failed nas" in page and "“Backup” failed Pi" in page


def test_an_imported_one_says_that_its_job_arrived_paused(ada, bob, stopped):
    bob.imports(ada.export())
    assert bob.titles() == ["“Sync” failed, and is paused"]


def test_an_imported_notice_is_closed_by_its_jobs_next_success(site, lab, ada, bob):
    lab.ping(lab.monitor("Backup"), "/1")
    lab.ping("/tasks/1")
    site.tick("2026-03-03T03:31Z")
    [notice] = ada.titles()
    assert notice.startswith("“Backup” has not reported in")
    bob.imports(ada.export())
    assert bob.titles() == [f"{notice}, and is paused"]
    bob.post("/tasks/2/resume")
    site.app.test_client().get(bob.get("/tasks/2/secret")["ping_url"])
    assert bob.titles() == []


@on_sqlite
def test_undoing_an_import_takes_its_notices_too(site, ada, bob, stopped):
    visitor = site.visitor(bob)
    imported = import_by_page(visitor, ada.export(), "ada.json")
    assert len(bob.titles()) == 1
    visitor.undo(imported)
    assert (bob.titles(), bob.every("/tasks")) == ([], [])
