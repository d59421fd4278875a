"""Tasks that come after an automation's run, or a monitor's ping."""

import threading

import pytest
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from recurring.engine.followers import run_ends, triggering
from recurring.jobs import queue, run_log
from recurring.jobs.job import Outcome
from recurring.storage.locks import locked
from recurring.tasks.task import Task
from tests.support.clients import Account
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.sharing import Home

NINE = "2026-03-03T09:00Z"


def job(account, title, url, schedule="0 9 * * *"):
    return account.task(title, schedule, action={"type": "http", "url": url})


def start_one(site):
    with site.database() as session:
        run = queue.next_of_any_account(clock.now(), spare=False)
        run_log.start(run, session.get(Task, run.task_id), clock.now())
        return run.id, run.task_id


def end(site, run, reason=None):
    with site.database():
        run_ends.end(*run, Outcome(reason, "ended"), clock.now())


def test_a_chain_runs_at_once_with_its_first_leaders_time(site, ada, receiver):
    job(ada, "Dump", f"{receiver.url}/ok/dump")
    job(ada, "Upload", f"{receiver.url}/fail/$time", 'after "Dump" is done')
    job(ada, "Tidy", f"{receiver.url}/ok/tidy", 'after "Upload" succeeds')
    job(ada, "Page", f"{receiver.url}/ok/$date", '1 day after "Upload" fails at 9:01')
    site.tick(NINE)
    site.at("2026-03-03T09:01Z")
    site.take_runs()
    assert receiver.paths == ["/ok/dump", "/fail/09:00"]
    site.run("2026-03-04T09:01Z")
    assert receiver.paths[2:] == ["/ok/2026-03-03"]


@pytest.mark.parametrize(("how", "comes"), [("timeout", 1), ("abandoned", 1), ("cancelled", 0)])
@on_sqlite
def test_every_failure_counts_but_a_cancellation(site, ada, receiver, how, comes):
    dump = job(ada, "Dump", f"{receiver.url}/ok")
    ada.task("Look into it", 'after "Dump" fails')
    site.tick(NINE)
    run = start_one(site)
    if how == "cancelled":
        site.visitor(ada).post(f"{dump}/cancel")
    if how == "abandoned":
        site.tick("2026-03-03T09:05Z")
    end(site, run, "timeout")
    assert ada.titles().count("Look into it") == comes


@on_sqlite
def test_a_monitor_leads_by_its_pings_and_by_each_silence(site, ada, receiver):
    backup = ada.task("Backup", "0 3 * * *", action={"type": "monitor", "grace": 600})
    job(ada, "Copy", f"{receiver.url}/ok", 'after "Backup" succeeds')
    ada.task("Look at $weekday’s", 'after "Backup" fails')
    site.tick("2026-03-03T03:01Z")
    site.app.test_client().get(ada.get(f"{backup}/secret")["ping_url"])
    site.take_runs()
    assert receiver.paths == ["/ok"]
    for day in (4, 5):
        site.tick(f"2026-03-0{day}T03:11Z")
    assert [title for title in ada.titles() if "Look" in title] == ["Look at Wednesday’s"]


@on_sqlite
def test_a_leader_that_becomes_a_todo_starts_no_script(site, ada, receiver):
    dump = job(ada, "Dump", f"{receiver.url}/ok")
    upload = job(ada, "Upload", f"{receiver.url}/ok", 'after "Dump" succeeds')
    ada.patch(dump, action={"type": "todo"})
    ada.post(f"{dump}/run")
    ada.patch(f"/todos/{ada.todos()[-1]['id']}", state="done")
    assert ada.titles("done") == ["Dump"]
    site.run()
    assert (ada.get(upload)["state"], receiver.paths) == ("stopped", [])


@on_sqlite
def test_a_runs_end_and_its_trigger_commit_together(site, ada, receiver, monkeypatch):
    dump = job(ada, "Dump", f"{receiver.url}/ok")
    upload = job(ada, "Upload", f"{receiver.url}/ok", 'after "Dump" succeeds')
    site.tick(NINE)
    run = start_one(site)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(run_ends, "handle_due", lambda *_: 1 / 0)
        end(site, run)
    assert (ada.outcomes(dump), ada.outcomes(upload)) == ([("running", None)], [])
    end(site, run)
    assert ada.outcomes(upload) == [("queued", None)]


@on_postgresql
def test_a_tick_waits_for_no_follower(site, ada):
    ada.task("Backup", "0 3 * * *", action={"type": "monitor", "grace": 600})
    ada.task("Look", 'after "Backup" fails')
    with site.database() as session:
        session.execute(locked(sa.select(Task).where(Task.title == "Look")))
        ticking = threading.Thread(target=site.tick, args=["2026-03-03T03:11Z"])
        ticking.start()
        ticking.join(20)
        assert not ticking.is_alive()
    site.tick("2026-03-03T03:12Z")
    assert "Look" in ada.titles()


@on_postgresql
def test_a_runs_end_and_a_change_to_every_task_do_not_deadlock(site, ada, receiver):
    # The follower has the lower id, so a change of zone locks it before its leader.
    upload = job(ada, "Upload", f"{receiver.url}/ok", "only when I run it")
    dump = job(ada, "Dump", f"{receiver.url}/ok", "only when I run it")
    ada.patch(upload, schedule='1 day after "Dump" succeeds')
    site.tick()
    for zone in ("Asia/Tokyo", "Europe/Paris") * 3:
        ada.post(f"{dump}/run")
        ending = threading.Thread(target=end, args=[site, start_one(site)])
        ending.start()
        ada.patch("/me", zone=zone)
        ending.join()
    site.tick("2026-03-03T12:00Z")
    assert ada.outcomes(dump) == [("succeeded", None)] * 6


@on_sqlite
def test_a_job_cannot_flood_the_list(site, ada, receiver, monkeypatch):
    monkeypatch.setattr(triggering, "MOST_AFTER_RUNS", 2)
    dump = job(ada, "Dump", f"{receiver.url}/ok", "only when I run it")
    look = ada.task("Look", 'after "Dump" succeeds')
    for when in ("03T09:00", "03T09:01", "03T09:02", "04T09:05"):
        site.tick(f"2026-03-{when}Z")
        ada.post(f"{dump}/run")
        site.take_runs()
    assert ada.titles() == ["Look"] * 3
    assert ada.outcomes(look)[2] == ("skipped", "too_many_waiting")


@on_sqlite
def test_an_app_learns_of_no_automation_by_its_follower(site, ada):
    job(ada, "Dump", "https://example.com")
    look = ada.task("Look", 'after "Dump" fails')
    with site.database() as session:
        token = make_token(session.get(User, ada.id), "Phone", clock.now(), full=False)
    app = Account(site, ada.id, ada.email, token)
    assert app.get(look)["schedule"] == "after something else fails"
    there, not_there = (
        app.refusal("POST", "/preview", schedule=f'after "{name}" fails').replace(name, "X")
        for name in ("Dump", "Lump")
    )
    assert there == not_there and "after an automation or a monitor" in there


@on_sqlite
def test_an_app_cannot_part_a_follower_from_a_leader_that_it_does_not_see(ada):
    job(ada, "Dump", "https://example.com")
    look = ada.task("Look", 'after "Dump" fails')
    app = ada.with_token(access="write")
    refusal = app.refusal("PATCH", look, list_id=Home(ada, names=["Mia"]).id)
    assert "would part it from what it comes after" in refusal and "Dump" not in refusal
    assert app.patch(look, list_id=ada.post("/lists", name="Logs")["id"])["state"] == "active"
