import signal
from datetime import timedelta

import pytest

from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.servers import wait_until
from tests.support.site import instant

HOLD = {"timeout": 100}


def through(site, *minutes):
    """Lets the clock tick at each of these minutes past nine."""
    for minute in minutes:
        when = instant(f"2026-03-02T09:{minute:02}Z")
        site.at(when)
        wait_until(
            lambda when=when: site.sql(
                "SELECT 1 FROM pulse WHERE last_tick_at >= :at", at=f"{when:%F %T}"
            )
        )


@pytest.fixture
def ada(site):
    site.at("2026-03-02T08:59Z")
    return site.account()


def start_dynos(site, redis, processes, count):
    site.environ |= {"REDIS_URL": redis.url, "RECURRING_CONCURRENCY": "1"}
    started = [processes.worker() for _ in range(count)]
    wait_until(lambda: site.sql("SELECT 1 FROM pulse WHERE last_catch_up_at IS NOT NULL"))
    return started


@pytest.fixture
def dynos(site, ada, redis, processes):
    return start_dynos(site, redis, processes, 2)


@pytest.mark.thorough
@on_postgresql
def test_two_dynos_never_run_one_task_at_once_and_one_may_be_killed(site, ada, dynos, receiver):
    task = ada.automation(f"{receiver.url}/hold/$time", "0-2 9 * * *", HOLD)
    through(site, 0)
    wait_until(lambda: receiver.calls)
    through(site, 1, 2)
    wait_until(lambda: len(ada.runs(task)) == 3)
    assert ada.outcomes(task) == [("running", None), ("queued", None), ("skipped", "merged")]
    [busy] = [dyno for dyno in dynos if "start run=" in dyno.output]
    busy.kill()
    receiver.release.set()
    through(site, 3)
    wait_until(lambda: ada.outcomes(task)[1] == ("succeeded", None))
    assert ada.outcomes(task)[0] == ("failed", "interrupted")
    assert receiver.paths == ["/hold/09:00", "/hold/09:01"]


@pytest.mark.thorough
@on_postgresql
def test_queued_runs_outlive_a_flush_and_delay_no_todo(site, ada, dynos, redis, receiver):
    tasks = [ada.automation(f"{receiver.url}/hold/{n}", action=HOLD) for n in range(5)]
    ada.task(schedule="1 9 * * *")
    through(site, 0)
    wait_until(lambda: len(receiver.calls) == 2)
    redis.client.flushall()
    through(site, 1)
    wait_until(lambda: site.sql("SELECT id FROM todos"))
    assert len(receiver.calls) == 2
    redis.client.flushall()
    receiver.release.set()
    wait_until(lambda: all(ada.outcomes(task) == [("succeeded", None)] for task in tasks))
    started = sorted(tasks, key=lambda task: ada.runs(task)[0]["started_at"])
    assert sorted(started[:2]) == tasks[:2] and len(receiver.calls) == 5


@pytest.mark.thorough
@on_postgresql
def test_on_sigterm_a_dyno_takes_nothing_new_and_gives_up_after_20_s(
    site, ada, redis, processes, receiver
):
    [dyno] = start_dynos(site, redis, processes, 1)
    slow, waiting = (ada.automation(f"{receiver.url}/hold", action=HOLD) for _ in range(2))
    through(site, 0)
    wait_until(lambda: receiver.calls)
    dyno.signal_all(signal.SIGTERM)
    assert "reason=interrupted" in dyno.finish(30)
    [run] = ada.runs(slow)
    assert instant(run["ended_at"]) - instant(run["started_at"]) >= timedelta(seconds=20)
    assert ada.outcomes(waiting) == [("queued", None)]


def test_serve_finishes_its_run_on_sigterm_and_a_restart_clears_the_queue(
    site, ada, processes, receiver
):
    site.environ["RECURRING_CONCURRENCY"] = "1"
    slow, waiting = (ada.automation(f"{receiver.url}/hold", action=HOLD) for _ in range(2))
    server = processes.serve()
    through(site, 0)
    wait_until(lambda: receiver.calls)
    server.popen.terminate()
    server.wait_for("Stopping")
    receiver.release.set()
    server.finish()
    processes.serve()
    assert ada.outcomes(slow) + ada.outcomes(waiting) == [
        ("succeeded", None),
        ("skipped", "outage"),
    ]


@on_sqlite
def test_run_now_starts_without_waiting_for_a_tick(site, ada, processes, receiver):
    task = ada.automation(f"{receiver.url}/ok", "every january")
    server = processes.serve()
    ada.post(f"{task}/run")
    server.wait_for("status=succeeded")
    assert instant(ada.runs(task)[0]["started_at"]) < instant("2026-03-02T09:00Z")
