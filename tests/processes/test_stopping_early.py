"""A dyno can be told to stop while its RQ workers are still starting."""

import signal

from rq.serializers import JSONSerializer

from recurring.drivers.dyno import jobs
from recurring.drivers.dyno.queues import CLOCK, JsonJob, queue_named
from recurring.drivers.dyno.worker import _Worker
from recurring.drivers.shutdown import Shutdown


def test_a_worker_that_was_told_to_stop_as_it_started_takes_no_job(redis, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(jobs, "shutdown", Shutdown())
    queue = queue_named(CLOCK, redis.client)
    queue.enqueue(jobs.tick)
    worker = _Worker([queue], connection=redis.client, job_class=JsonJob, serializer=JSONSerializer)

    jobs.shutdown.request()
    worker.work(burst=True, logging_level="WARNING")

    assert queue.count == 1
