import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from recurring import clock
from recurring.drivers.choosing import next_run
from recurring.engine.followers import run_ends
from recurring.engine.tick import record_tick
from recurring.jobs import run_log
from recurring.jobs.job import Outcome
from recurring.tasks.task import Task
from tests.support.fixtures import on_postgresql
from tests.support.servers import wait_until
from tests.support.site import instant

NINE = "2026-03-03T09:00Z"


@pytest.fixture
def ok(receiver):
    return f"{receiver.url}/ok"


def start_one(site):
    """As a worker that then never reports back."""
    with site.database() as session, next_run(spare=False) as run:
        if run:
            run_log.start(run, session.get(Task, run.task_id), clock.now())
        session.commit()
        return run


def test_one_runs_one_waits_and_the_rest_are_merged(site, ada, ok):
    task = ada.automation(ok, "0-3 9 * * *", {"timeout": 600})
    site.tick(NINE)
    start_one(site)
    for minute in (1, 2, 3):
        site.run(f"2026-03-03T09:0{minute}Z")
    ada.post(f"{task}/run")
    assert ada.outcomes(task) == [("running", None), ("queued", None)] + [("skipped", "merged")] * 3


def test_the_queue_keeps_each_accounts_twenty_oldest_missed_runs(site, ada, receiver, ok):
    tasks = [ada.automation(f"{ok}/{n}", "0 9 3 * *") for n in range(22)]
    ada.automation(f"{ok}/new", "1 9 * * *")
    site.account("bob").automation(f"{ok}/bob")
    site.tick(NINE)
    site.run("2026-03-03T09:01Z")
    assert receiver.paths == [f"/ok/{n}" for n in (*range(20), "bob", "new")]
    assert [ada.outcomes(task) for task in tasks[20:]] == [[("skipped", "queue_full")]] * 2
    assert ada.titles() == ["“Sync” did not run: too many runs were waiting"] * 2


def test_a_free_worker_serves_the_account_with_the_fewest_going(site, ada, ok):
    bob = site.account("bob")
    for account in (ada, ada, ada, bob, bob):
        account.automation(ok)
    site.tick(NINE)
    order = [start_one(site).user_id for _ in range(5)]
    assert order == [ada.id, bob.id, ada.id, bob.id, ada.id]


@on_postgresql
def test_an_account_whose_start_is_not_yet_committed_counts_as_busy(site, ada, ok):
    bob = site.account("bob")
    for account in (ada, ada, bob):
        account.automation(ok)
    site.tick(NINE)
    with site.database(), next_run(spare=False) as first, ThreadPoolExecutor(1) as pool:
        second = pool.submit(start_one, site).result(60)
        assert (first.user_id, second.user_id) == (ada.id, bob.id)


@pytest.mark.parametrize("how", ["gap", "restart"])
def test_an_outage_clears_the_queue_but_for_latest(site, ada, receiver, ok, how):
    strict, _ = ada.automation(f"{ok}/strict"), ada.automation(f"{ok}/late", missed="latest")
    site.tick(NINE)
    if how == "restart":
        with site.database():
            record_tick(restart=True)
    site.run("2026-03-03T09:03Z" if how == "gap" else None)
    assert (receiver.paths, ada.outcomes(strict)) == (["/ok/late"], [("skipped", "outage")])
    assert ada.titles() == ["“Sync” did not run: the server was down"]


def test_a_worker_that_wakes_before_the_clock_starts_nothing_stale(site, ada, receiver, ok):
    ada.automation(ok)
    site.tick(NINE)
    site.at("2026-03-03T17:00Z")
    site.take_runs()
    assert receiver.calls == []


def test_the_owner_is_told_of_a_rare_run_lost_to_an_outage(site, ada, ok):
    ada.automation(ok, "every hour")
    monthly = ada.automation(ok, "every 3rd at 9am")
    site.run("2026-03-03T10:00Z")
    [todo] = ada.todos()
    assert "did not run" in todo["title"] and f"({monthly})" in todo["notes"]


@pytest.mark.parametrize(("verb", "reason"), [("pause", "paused"), ("delete", "deleted")])
def test_pausing_or_deleting_drops_the_queued_run(site, ada, receiver, ok, verb, reason):
    task = ada.automation(ok)
    site.tick(NINE)
    ada.delete(task) if verb == "delete" else ada.post(f"{task}/pause")
    site.take_runs()
    assert (receiver.calls, site.sql("SELECT reason FROM runs")) == ([], [(reason,)])


def test_a_run_with_no_end_is_interrupted_a_minute_past_its_limit(site, ada, ok):
    task = ada.automation(ok, stop_on_fail=True)
    site.tick(NINE)
    run = start_one(site)
    ada.post(f"{task}/run")
    site.tick("2026-03-03T09:01:55Z")
    assert ada.outcomes(task)[0] == ("running", None)
    site.tick("2026-03-03T09:02:05Z")
    with site.database():
        run_ends.end(run.id, run.task_id, Outcome(None, "too late"), clock.now())
    assert ada.outcomes(task) == [("failed", "interrupted"), ("skipped", "stopped")]
    assert ada.get(task)["state"] == "stopped"


def test_failures_make_one_open_todo(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/fail")
    for day in (3, 4):
        site.run(f"2026-03-0{day}T09:00Z")
    first = ada.only_todo()
    ada.patch(first, state="done")
    site.run("2026-03-05T09:00Z")
    assert (ada.titles(), ada.get(task)["state"]) == (
        ["“Sync” failed (3 runs in a row have gone wrong)"],
        "active",
    )
    ada.patch(ada.only_todo(), state="done")
    ada.patch(first, state="open")
    ada.patch(task, stop_on_fail=True)
    site.run("2026-03-06T09:00Z")
    assert ada.titles() == ["“Sync” failed (4 runs in a row have gone wrong), and is stopped"]


def test_resuming_a_stopped_task_catches_nothing_up(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/fail", stop_on_fail=True, missed="latest")
    site.run(NINE)
    site.run("2026-03-05T10:00Z")
    assert "HTTP 500" in ada.get(task)["stopped_because"]
    ada.post(f"{task}/resume")
    site.run()
    assert (len(receiver.calls), ada.next_run(task)) == (1, instant("2026-03-06T09:00Z"))


def test_automations_ignore_absence_and_reading_the_list_runs_none(site, ada, receiver, ok):
    task = ada.automation(ok)
    site.run("2026-04-03T09:00Z")
    site.at("2026-04-04T09:00Z")
    ada.todos()
    assert (len(receiver.calls), ada.next_run(task)) == (1, instant("2026-04-04T09:00Z"))


def test_the_servers_log_has_a_start_and_an_end_with_no_secrets(site, ada, receiver, caplog):
    caplog.set_level(logging.INFO)
    ada.automation(
        f"{receiver.url}/fail/private", action={"headers": {"X": "private"}, "body": "private"}
    )
    site.run(NINE)
    start, end = [each.message for each in caplog.records if each.name.endswith("run_log")]
    assert start.startswith('start run=1 task=1 target="POST 127.0.0.1"')
    assert end.startswith('end run=1 task=1 status=failed reason=error result="HTTP 500"')
    assert "private" not in caplog.text


def test_a_run_is_given_up_when_the_clock_jumps_past_its_limit(site, ada, receiver):
    task = ada.automation(f"{receiver.url}/drip")
    site.tick(NINE)
    worker = threading.Thread(target=site.take_runs)
    worker.start()
    wait_until(lambda: receiver.calls)
    site.at("2026-03-03T10:00Z")
    assert receiver.hung_up.wait(20)
    worker.join()
    assert ada.outcomes(task) == [("failed", "interrupted")]


def test_a_run_that_goes_well_takes_few_statements_and_writes_no_task(site, ada, receiver):
    tasks = [ada.automation(f"{receiver.url}/ok") for _ in range(4)]
    site.run(NINE)
    counts = []
    for queued in (tasks[:1], tasks):
        for task in queued:
            ada.post(f"{task}/run")
        with site.statements() as seen:
            site.take_runs()
        counts.append(len(seen))
    assert counts[1] - counts[0] <= 3 * 11
    assert not [each for each in seen if each.startswith("UPDATE tasks")]


def test_an_end_is_stored_though_the_next_run_cannot_start(site, ada, receiver, monkeypatch):
    first, second = (ada.automation(f"{receiver.url}/ok") for _ in range(2))
    site.tick(NINE)
    start = run_log.start

    def start_only_the_first(run, *rest):
        assert run.id == 1
        return start(run, *rest)

    monkeypatch.setattr(run_log, "start", start_only_the_first)
    with pytest.raises(AssertionError):
        site.take_runs()
    assert (ada.outcomes(first), ada.outcomes(second)) == (
        [("succeeded", None)],
        [("queued", None)],
    )
