"""A failed attempt is tried again, within the same run."""

import json
import threading

import pytest

from recurring import clock
from recurring.drivers.runner import Runners
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.waiting_work import WaitingWork
from recurring.engine.followers import run_ends
from recurring.engine.tick import record_tick
from recurring.jobs import queue
from recurring.jobs.job import Outcome
from tests.engine.test_queue import start_one
from tests.support.fixtures import on_sqlite
from tests.support.servers import wait_until
from tests.support.site import instant

FAILED = ("failed", "error")
WAITS = ("queued", None)
NOTICE = "“Sync” failed"


def at(time):
    return f"2026-03-03T{time}Z"


@pytest.fixture
def flaky(site, ada, receiver):
    """Makes an automation that fails until it is mended."""
    site.stop_the_clock()

    def make(retries=2, schedule="0 9 * * *", **options):
        return ada.automation(f"{receiver.url}/fail", schedule, {"retries": retries}, **options)

    return make


@pytest.fixture
def waiting(site, flaky):
    """An automation that failed at 9:00, and is to be tried again at 9:01."""
    task = flaky()
    site.run(at("09:00"))
    return task


def mend(ada, task, receiver):
    ada.patch(task, action={"url": f"{receiver.url}/ok"})


def runs(ada, task):
    return ada.get(f"{task}/runs")["items"]


def follower(ada, receiver, how):
    return ada.automation(f"{receiver.url}/ok/{how}", f"after task 1 {how}")


def end_as_failed(site, run, retried=0):
    with site.database():
        run_ends.end(run.id, run.task_id, Outcome("error", "refused"), clock.now(), retried)


def test_the_waits_double_and_only_the_last_failure_counts(site, ada, receiver, flaky):
    task = flaky(5, stop_on_fail=True)
    sent_at = []
    for minute in sorted({*range(0, 32, 2), 1, 3, 7, 15, 31}):
        assert ada.titles() == []
        site.run(at(f"09:{minute:02}"))
        sent_at += [minute] * (len(receiver.calls) - len(sent_at))
    assert sent_at == [0, 1, 3, 7, 15, 31]
    [run] = runs(ada, task)
    assert (run["status"], run["result"], run["retry_at"]) == ("failed", "HTTP 500", None)
    assert [instant(each["started_at"]).minute for each in run["earlier_attempts"]] == sent_at[:-1]
    assert {each["output"] for each in run["earlier_attempts"]} == {"private trouble"}
    assert ada.titles() == [f"{NOTICE}, and is stopped"]


def test_a_runs_attempts_share_a_key_that_no_other_run_has(site, ada, receiver, waiting):
    assert ada.outcomes(waiting) == [WAITS]
    assert instant(runs(ada, waiting)[0]["retry_at"]) == instant(at("09:01"))
    mend(ada, waiting, receiver)
    site.run(at("09:01"))
    assert (ada.outcomes(waiting), ada.titles()) == ([("succeeded", None)], [])
    ada.post(f"{waiting}/run")
    site.take_runs()
    first, second, other = (call.headers for call in receiver.calls)
    assert first["Idempotency-Key"] == second["Idempotency-Key"] != other["Idempotency-Key"]
    assert first["webhook-timestamp"] != second["webhook-timestamp"]


@on_sqlite
def test_a_script_is_retried_and_an_earlier_output_is_shortened(site, ada):
    action = site.script("flaky", "test -e tried && exit; touch tried; seq 5000; exit 3")
    admin = site.account("root", admin=True)
    task = admin.task("Dump", "0 9 * * *", action=action | {"retries": 1})
    site.run(at("09:00"))
    site.run(at("09:01:30"))
    [run] = runs(admin, task)
    [failed] = run["earlier_attempts"]
    assert (run["status"], failed["result"]) == ("succeeded", "exit status 3")
    assert failed["output"].startswith("1\n2\n") and failed["output"].endswith("5000\n")
    assert len(failed["output"]) < 2100


@pytest.mark.parametrize("reason", ["timeout", "interrupted", "cancelled"])
@on_sqlite
def test_none_follows_an_attempt_that_may_have_acted(site, ada, flaky, reason):
    task = flaky()
    site.tick(at("09:00"))
    run = start_one(site)
    with site.database():
        run_ends.end(run.id, run.task_id, Outcome(reason, "ended"), clock.now())
    assert ada.outcomes(task) == [("failed", reason)]


@pytest.mark.parametrize("verb", ["pause", "cancel", "run"])
def test_a_verb_during_an_attempt_makes_it_the_last(site, ada, flaky, verb):
    task = flaky()
    site.tick(at("09:00"))
    run = start_one(site)
    ada.post(f"{task}/{verb}")
    end_as_failed(site, run)
    expected = {"pause": [FAILED], "cancel": [("failed", "cancelled")], "run": [FAILED, WAITS]}
    assert ada.outcomes(task) == expected[verb]


def test_an_attempt_is_the_last_if_the_next_would_not_come_before_the_next_run(site, ada, flaky):
    task = flaky(5, "0,3 9 * * *")
    site.run(at("09:00"))
    site.run(at("09:01"))
    assert (ada.outcomes(task), ada.titles()) == ([FAILED], [NOTICE])


@pytest.mark.parametrize("first_to_see", ["tick", "verb"])
def test_a_retry_that_is_late_gives_way_to_the_next_run(site, ada, receiver, flaky, first_to_see):
    task = flaky(5, "0,2 9 * * *")
    site.run(at("09:00"))
    site.at(at("09:02"))
    site.take_runs()
    assert len(receiver.calls) == 1
    site.tick() if first_to_see == "tick" else ada.patch(task, schedule="0 9 * * *")
    assert (ada.outcomes(task), ada.titles()) == ([FAILED, WAITS], [NOTICE])


def test_a_followers_retry_gives_way_to_its_next_trigger(site, ada, receiver, flaky):
    leader = ada.automation(f"{receiver.url}/ok")
    task = flaky(5, "after task 1 succeeds")
    site.run(at("09:00"))
    site.at(at("09:00:30"))
    ada.post(f"{leader}/run")
    site.take_runs()
    assert ada.outcomes(task) == [FAILED, WAITS]
    assert receiver.paths == ["/ok", "/fail"] * 2


@pytest.mark.parametrize("how", ["succeeds", "fails"])
def test_only_the_last_attempt_sets_off_followers(site, ada, receiver, flaky, how):
    task = flaky(1)
    for each in ("succeeds", "fails"):
        follower(ada, receiver, each)
    site.run(at("09:00"))
    assert receiver.paths == ["/fail"]
    if how == "succeeds":
        mend(ada, task, receiver)
    site.run(at("09:01"))
    assert receiver.paths[2:] == [f"/ok/{how}"]


@pytest.mark.parametrize("how", ["gap", "restart", "pause", "drop"])
def test_a_wait_that_is_cut_short_ends_as_its_attempt_did(site, ada, receiver, flaky, how):
    task = flaky(missed="latest")
    follower(ada, receiver, "fails")
    site.run(at("09:00"))
    if how == "gap":
        site.at(at("09:03"))
        site.take_runs()
    elif how == "restart":
        with site.database():
            record_tick(restart=True)
    elif how == "pause":
        ada.post(f"{task}/pause")
    else:
        site.visitor(site.account("root", admin=True)).post("/admin/queue/1/drop")
    site.run(at("09:03" if how == "gap" else "09:01"))
    [run] = runs(ada, task)
    assert (run["status"], run["reason"], run["output"]) == (*FAILED, "private trouble")
    assert (run["earlier_attempts"], run["retry_at"]) == ([], None)
    notice = f"{NOTICE}, and is paused" if how == "pause" else NOTICE
    assert (receiver.paths, ada.titles()) == (["/fail", "/ok/fails"], [notice])


@pytest.mark.parametrize("how", ["outage", "pause"])
def test_a_wait_that_is_cut_short_stops_a_task_that_is_set_to(site, ada, flaky, how):
    task = flaky(stop_on_fail=True)
    site.run(at("09:00"))
    site.tick(at("09:03")) if how == "outage" else ada.post(f"{task}/pause", until="2026-03-05")
    assert (ada.get(task)["paused_until"], ada.titles()) == (None, [f"{NOTICE}, and is stopped"])


@pytest.mark.parametrize("how", ["cancel", "delete", "change"])
def test_ending_a_wait_on_purpose_tells_nobody(site, ada, receiver, waiting, how):
    follower(ada, receiver, "fails")
    if how == "cancel":
        ada.post(f"{waiting}/cancel")
    elif how == "delete":
        ada.delete(waiting)
    else:
        ada.patch(waiting, action={"type": "monitor"})
    site.run(at("09:01"))
    reason = "cancelled" if how == "cancel" else "error"
    assert site.sql("SELECT status, reason FROM runs") == [("failed", reason)]
    assert receiver.paths == ["/fail"] and NOTICE not in ada.titles()


def test_undoing_a_pause_brings_no_retry_back(site, ada, visitor, receiver, waiting):
    visitor.undo(visitor.post(f"{waiting}/pause"))
    site.run(at("09:01"))
    assert (ada.get(waiting)["state"], ada.outcomes(waiting)) == ("active", [FAILED])
    assert (len(receiver.calls), ada.titles()) == (1, [NOTICE])


def test_run_now_brings_the_retry_forward(site, ada, receiver, waiting):
    mend(ada, waiting, receiver)
    ada.post(f"{waiting}/run")
    site.take_runs()
    assert ada.outcomes(waiting) == [("succeeded", None), ("skipped", "merged")]


def test_a_second_report_of_an_attempt_does_not_end_the_next(site, ada, flaky):
    task = flaky()
    site.tick(at("09:00"))
    end_as_failed(site, first := start_one(site))
    site.tick(at("09:01"))
    start_one(site)
    end_as_failed(site, first)
    assert ada.outcomes(task) == [("running", None)]
    site.tick(at("09:03"))
    assert ada.outcomes(task) == [("failed", "interrupted")]


def test_a_wait_is_no_work_no_stall_and_no_missed_run(site, ada, flaky, monkeypatch):
    monkeypatch.setattr(queue, "MISSED_RUNS_KEPT", 0)
    task = flaky(3)
    for minute in (0, 1, 3, 5, 6):
        site.run(at(f"09:0{minute}"))
    work = WaitingWork(site.app)
    assert (ada.outcomes(task), work.has_queued_runs()) == ([WAITS], False)
    assert site.app.test_client().get("/healthz").status_code == 200
    site.tick(at("09:07:10"))
    with site.database():
        assert (work.has_queued_runs(), queue.longest_wait(clock.now())) == (True, 10)


def test_a_retry_keeps_its_wait_when_the_clock_goes_back(site, ada, receiver, waiting):
    site.run(at("08:00"))
    assert len(receiver.calls) == 1
    site.run(at("08:01"))
    assert len(receiver.calls) == 2


@on_sqlite
def test_a_tick_from_cron_waits_for_a_retry_only_if_it_is_about_due(site, receiver, waiting):
    site.at(at("09:00:50"))
    Runners(site.app, Shutdown()).drain()
    site.at(at("09:00:59"))
    tick = threading.Thread(target=Runners(site.app, Shutdown()).drain)
    with site.statements() as seen:
        tick.start()
        wait_until(lambda: any("min(runs.retry_at)" in each for each in seen))
    site.at(at("09:01"))
    tick.join()
    assert len(receiver.calls) == 2


@on_sqlite
def test_a_tick_from_cron_ends_though_it_needed_a_spare_runner(site, ada, bob, receiver):
    site.configure(RECURRING_CONCURRENCY="1")
    ada.automation(f"{receiver.url}/hold")
    bob.automation(f"{receiver.url}/ok")
    site.tick(at("09:00"))
    site.at(at("09:00:10"))
    shutdown = Shutdown()
    tick = threading.Thread(target=Runners(site.app, shutdown).drain)
    tick.start()
    wait_until(lambda: len(receiver.calls) == 2)
    receiver.release.set()
    tick.join(20)
    has_ended = not tick.is_alive()
    shutdown.request()
    assert has_ended


@on_sqlite
def test_the_pages_tell_of_a_wait_and_of_each_attempt(site, ada, visitor, receiver, waiting):
    why = f"{waiting}/why?day=2026-03-03"
    assert "will be tried again at 09:01" in ada.get(why)["answer"]
    page = visitor.get(waiting).text
    for words in ("Waiting to retry", "Attempt 1 at", "Cancel the run", "up to 2 times"):
        assert words in page
    admin = site.visitor(site.account("root", admin=True))
    assert "Next attempt" in admin.get("/admin/queue").text
    mend(ada, waiting, receiver)
    site.run(at("09:01"))
    assert "succeeded on a retry" in ada.get(why)["answer"]
    log = admin.get("/admin/runs").text
    assert "after 1 failed attempt" in log and "private trouble" not in log


@on_sqlite
def test_the_form_sets_retries_and_undo_takes_them_from_an_older_action(site, ada, visitor, flaky):
    task = flaky(0)
    [(stored,)] = site.sql("SELECT action FROM tasks")
    older = {name: value for name, value in json.loads(stored).items() if name != "retries"}
    site.sql("UPDATE tasks SET action = :action", action=json.dumps(older))
    assert ada.get(task)["action"]["retries"] == 0
    saved = visitor.form(f"{task}/edit", button="Save").send(**{"action.retries": "3"})
    assert ada.get(task)["action"]["retries"] == 3
    visitor.undo(saved)
    assert ada.get(task)["action"]["retries"] == 0


@pytest.mark.parametrize("retries", [-1, 6, 1.5, "2", True, None])
@on_sqlite
def test_retries_are_a_number_up_to_five(ada, flaky, retries):
    assert "retries" in ada.refusal("PATCH", flaky(), action={"retries": retries})


def test_an_export_has_each_attempt_and_a_wait_arrives_as_a_failure(site, ada, bob, waiting):
    site.run(at("09:01"))
    [mine] = runs(ada, waiting)
    bob.imports(ada.export(), name="recurring.json")
    [task] = bob.get("/tasks")["items"]
    [run] = runs(bob, f"/tasks/{task['id']}")
    first, last = mine["earlier_attempts"]
    assert (task["action"]["retries"], run["status"]) == (2, "failed")
    assert run["earlier_attempts"] == [first] and run.items() >= last.items()
