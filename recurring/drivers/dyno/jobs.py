"""The functions that RQ workers call."""

from collections.abc import Callable
from contextlib import suppress

from flask import current_app
from redis import RedisError
from rq import Queue, get_current_job
from rq.job import Job

from recurring.drivers.dyno.queues import CLOCK, queue_named
from recurring.drivers.runner import Runners
from recurring.drivers.shutdown import Shutdown
from recurring.engine.tick import tick as run_tick
from recurring.engine.upkeep import upkeep as run_upkeep

# A job carries no data, so it finds its worker process's state here.
shutdown = Shutdown()
runners: Runners | None = None


def tick() -> None:
    with current_app.app_context():
        run_tick(shutdown.requested, _ask_for_help)


def upkeep() -> None:
    with current_app.app_context():
        run_upkeep(shutdown.requested, _ask_for_help)


def take_runs() -> None:
    """Wakes this process's runners. The job names no run, since the database says which is next."""
    assert runners
    with current_app.app_context():
        runners.wake()


def send(queue: Queue, job: Callable[[], None]) -> None:
    """Puts a job on the queue."""
    queue.enqueue(job, result_ttl=0, failure_ttl=3600)


def is_ours(job: Job) -> bool:
    """Returns whether the job names one of this release's functions."""
    names = {f"{__name__}.{function.__name__}" for function in (tick, upkeep, take_runs)}
    return job.func_name in names


def _ask_for_help() -> None:
    """Queues another tick, so that other dynos' clock workers help with a backlog."""
    job = get_current_job()
    assert job
    with suppress(RedisError):
        queue = queue_named(CLOCK, job.connection)
        if queue.is_empty():
            send(queue, tick)
