import signal
from datetime import timedelta

import psutil
import pytest
from rq_scheduler import Scheduler

from recurring.drivers.dyno.queues import AUTOMATIONS, CLOCK, JsonJob, queue_named
from tests.support.fixtures import on_postgresql
from tests.support.processes import status_of
from tests.support.servers import wait_until
from tests.support.site import instant
from tests.support.timing import a_todo_lands_on_its_minute


@pytest.fixture(autouse=True)
def with_redis(site, redis):
    site.environ["REDIS_URL"] = redis.url


def settled(site, redis):
    """Waits until the clock's entries are registered and its first catch-up is over."""
    wait_until(lambda: redis.client.zcard("rq:scheduler:scheduled_jobs") == 2)
    wait_until(lambda: site.sql("SELECT 1 FROM pulse WHERE last_catch_up_at IS NOT NULL"))


def next_minute_brings(site, minute):
    site.at(instant(f"2026-03-02T{minute}Z") - timedelta(seconds=1))
    wait_until(lambda: minute in site.stored_titles())


def test_the_procfile_lands_a_todo_on_its_minute(site, ada, redis, processes):
    assert "/setup/" in processes.procfile("release").finish()
    processes.web()
    processes.worker()
    settled(site, redis)
    assert a_todo_lands_on_its_minute(site, ada)
    assert status_of(f"{processes.url}/healthz") == 200


@pytest.mark.thorough
@on_postgresql
def test_it_carries_on_through_a_flush_and_restarts_of_both_servers(
    site, ada, postgres, redis, processes
):
    ada.task("$time", "* * * * *", missed="all")
    workers = [processes.worker(), processes.worker()]
    settled(site, redis)
    redis.client.flushall()
    next_minute_brings(site, "12:01")
    redis.stop()
    workers[0].wait_for("will be tried again")
    redis.start()
    next_minute_brings(site, "12:02")
    postgres.stop()
    postgres.start()
    next_minute_brings(site, "12:03")
    assert site.stored_titles() == ["12:01", "12:02", "12:03"]


@pytest.mark.thorough
@on_postgresql
def test_it_keeps_ticking_after_the_clock_goes_back(site, ada, redis, processes):
    ada.task("$time", "* * * * *")
    processes.worker()
    settled(site, redis)
    site.at("2026-03-02T09:00:05Z")
    wait_until(lambda: ada.next_run("/tasks/1") == instant("2026-03-02T09:01Z"))
    next_minute_brings(site, "09:01")


@on_postgresql
@pytest.mark.parametrize(
    "how",
    [
        "the main process",
        "every process",
        pytest.param("with Redis down", marks=pytest.mark.thorough),
    ],
)
def test_sigterm_stops_it_cleanly(site, redis, processes, how):
    worker = processes.worker()
    settled(site, redis)
    children = psutil.Process(worker.popen.pid).children()
    if how == "with Redis down":
        redis.stop()
    if how == "every process":
        worker.signal_all(signal.SIGTERM)
    output = worker.stop()
    assert "Worker stopped" in output
    assert how == "with Redis down" or "Traceback" not in output
    assert children and not any(child.is_running() for child in children)
    assert site.sql("SELECT id FROM clock_processes") == []


@on_postgresql
def test_a_killed_rq_worker_is_replaced(site, ada, redis, processes):
    ada.task("$time", "* * * * *")
    worker = processes.worker()
    settled(site, redis)
    for child in psutil.Process(worker.popen.pid).children():
        child.kill()
    next_minute_brings(site, "12:01")


@on_postgresql
def test_only_the_first_dyno_to_start_is_a_restart(site, redis, processes):
    site.tick()
    processes.worker(), processes.worker()
    assert site.sql("SELECT count(*) FROM outages") == [(1,)]


@on_postgresql
@pytest.mark.filterwarnings("ignore:Version 0.22.0")
def test_it_starts_cleanly_on_what_the_last_release_left_in_redis(site, ada, redis, processes):
    scheduler = Scheduler(CLOCK, connection=redis.client, job_class=JsonJob)
    for id, cron, name in (("tick", "* * * * *", "tick"), ("catch-up", "0 * * * *", "catch_up")):
        job = f"recurring.engine.dyno.jobs.{name}"
        scheduler.cron(cron, job, id=f"recurring-{id}", timeout=-1)
        queue_named(CLOCK, redis.client).enqueue(job)
    queue_named(AUTOMATIONS, redis.client).enqueue("recurring.engine.dyno.jobs.take_runs")
    ada.task("$time", "* * * * *")
    worker = processes.worker()
    settled(site, redis)
    next_minute_brings(site, "12:01")
    assert "Traceback" not in worker.output
    assert not any(".engine." in job.func_name for job in scheduler.get_jobs())
