"""What a process does while there is nothing to do."""

import logging

from recurring.drivers.dyno.timekeeper import Timekeeper
from recurring.drivers.embedded import EmbeddedClock
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.waiting_work import WaitingWork
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.servers import wait_until


@on_postgresql
def test_an_idle_server_only_looks_at_the_queue_and_the_outbox(site, caplog):
    site.stop_the_clock()
    with site.statements() as questions:
        work = WaitingWork(site.app)
        assert not work.has_queued_runs() and work.first_delivery_at() is None
    embedded = EmbeddedClock(site.app, Shutdown())
    embedded.start()
    try:
        wait_until(lambda: site.sql("SELECT 1 FROM pulse WHERE last_catch_up_at IS NOT NULL"))
        with site.statements() as seen:
            # Once both are asked, every thread has finished starting.
            wait_until(lambda: set(seen) >= set(questions))
            seen.clear()
            wait_until(lambda: len(seen) >= 2)
    finally:
        embedded.stop()
    assert set(seen) <= set(questions)
    assert not [each for each in caplog.records if each.levelno >= logging.ERROR]


def test_a_question_that_fails_leads_to_the_step_that_reports_it(site):
    site.sql("ALTER TABLE runs RENAME TO lost_runs")
    site.sql("ALTER TABLE deliveries RENAME TO lost_deliveries")
    work = WaitingWork(site.app)
    assert work.has_queued_runs() and work.first_delivery_at()


@on_sqlite
def test_between_minutes_the_timekeeper_sends_redis_one_command(site, redis):
    site.stop_the_clock()
    timekeeper = Timekeeper(redis.client)
    timekeeper.keep_time()
    redis.client.config_resetstat()
    timekeeper.keep_time()
    calls = {name: each["calls"] for name, each in redis.client.info("commandstats").items()}
    assert calls == {"cmdstat_config|resetstat": 1, "cmdstat_zrange": 1}

    redis.client.flushall()
    timekeeper.keep_time()
    assert redis.client.zcard("rq:scheduler:scheduled_jobs") == 2
