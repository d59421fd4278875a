"""Cancel, dead workers, and one account's slow runs."""

import signal
import threading

import psutil
import pytest

from recurring.drivers import watch
from recurring.jobs import script as scripts
from tests.support.fixtures import on_sqlite
from tests.support.servers import wait_until


@pytest.fixture
def ada(site):
    return site.account(admin=True)


@pytest.fixture
def endless(site, ada):
    """A queued script with a day to run, and a way to wait for its process."""
    action = site.script("endless", "echo begun; echo $$ > pid; exec sleep 1000")
    task, file = (
        ada.task("Slow", action=action | {"timeout": 86400}, stop_on_fail=True),
        site.folder / "scripts/pid",
    )
    site.tick(), ada.post(f"{task}/run")
    return task, lambda: psutil.Process(int(wait_until(lambda: file.exists() and file.read_text())))


def in_background(site):
    thread = threading.Thread(target=site.take_runs)
    thread.start()
    return thread


@pytest.mark.parametrize("how", ["cancel", "delete the task", "disable", "delete the account"])
def test_a_running_script_can_be_ended(site, ada, endless, how):
    (task, started), admin = endless, site.visitor(site.account("eve", admin=True))
    runner, script = in_background(site), started()
    if how == "cancel":
        site.visitor(ada).form(task, button="Cancel the run").send()
    elif how == "delete the task":
        ada.delete(task)
    else:
        admin.post(f"/admin/accounts/{ada.id}/{how.split()[0]}", confirm=ada.email)
    runner.join(30)
    assert not script.is_running() and site.sql("SELECT count(*) FROM todos") == [(0,)]
    ended = [] if "account" in how else [("failed", "cancelled", "begun\n")]
    assert site.sql("SELECT status, reason, output FROM runs") == ended
    assert how != "cancel" or (ada.get(task)["state"], ada.get(task)["health"]) == ("active", None)


def test_a_killed_workers_run_is_over_in_three_minutes_and_a_live_ones_is_not(
    site, processes, ada, endless
):
    task, started = endless
    worker, script = processes.recurring("tick"), started()
    site.tick("2026-03-02T12:10Z")
    wait_until(lambda: "12:10" in str(site.sql("SELECT alive_at FROM runs")).replace(", ", ":"))
    worker.signal_all(signal.SIGKILL), worker.popen.wait()
    wait_until(lambda: not script.is_running())
    site.tick("2026-03-02T12:12:50Z")
    assert ada.outcomes(task) == [("running", None)]
    site.tick("2026-03-02T12:13:30Z")
    assert ada.outcomes(task) == [("failed", "interrupted")]


@on_sqlite
def test_a_worker_that_cannot_renew_its_lease_ends_the_run(site, ada, endless, monkeypatch):
    monkeypatch.setattr(watch, "_STOP_UNRENEWED_AFTER", 0.5)
    site.take_runs()
    assert "lost touch" in ada.runs(endless[0])[0]["result"]


@on_sqlite
def test_a_script_ends_when_its_worker_freezes(site, ada, endless, monkeypatch):
    frozen, thawed = threading.Event(), threading.Event()
    monkeypatch.setattr(scripts, "_SILENCE", 1.0)
    monkeypatch.setattr(
        watch.Watch, "why_it_must_end", lambda _: frozen.is_set() and thawed.wait(60) and None
    )
    runner, script = in_background(site), endless[1]()
    frozen.set()
    wait_until(lambda: not script.is_running())
    thawed.set(), runner.join()


@on_sqlite
def test_a_python_script_that_times_out_keeps_what_it_printed(site, ada):
    action = site.script("slow", "exec python3 -c 'import time; print(1); time.sleep(99)'")
    ada.post(f"{(task := ada.task(action=action | {'timeout': 2}))}/run")
    site.run()
    assert [(run["reason"], run["output"]) for run in ada.runs(task)] == [("timeout", "1\n")]


@pytest.mark.parametrize("driver", ["serve", "worker"])
@on_sqlite
def test_one_accounts_slow_runs_hold_up_nobody(site, processes, redis, receiver, ada, driver):
    site.environ["REDIS_URL"] = redis.url
    getattr(processes, driver)()
    for _ in range(7):
        ada.post(f"{ada.automation(f'{receiver.url}/hold', action={'timeout': 600})}/run")
    wait_until(lambda: len(receiver.calls) == 4)
    bob = site.account("bob")
    bob.post(f"{(task := bob.automation(f'{receiver.url}/ok'))}/run")
    site.at("2026-03-02T12:00:30Z")
    wait_until(lambda: bob.get(task)["health"] == "ok")
    assert receiver.paths == ["/hold"] * 4 + ["/ok"]
