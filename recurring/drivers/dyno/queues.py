"""What is kept in Redis. It only wakes workers, so wiping it loses nothing."""

from typing import Any

from redis import Redis
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer

from recurring.config import settings

# Apart, so that slow automations never delay the clock.
CLOCK = "recurring-clock"
AUTOMATIONS = "recurring-automations"


class JsonJob(Job):
    """rq-scheduler takes no serializer, and pickle would run whatever Redis held."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["serializer"] = JSONSerializer
        super().__init__(*args, **kwargs)


def connect(**options: Any) -> Redis:
    options |= settings().redis_options
    return Redis.from_url(str(settings().redis_url), socket_connect_timeout=3, **options)


def queue_named(name: str, redis: Redis) -> Queue:
    # No time limit: a backlog takes as long as it takes.
    return Queue(
        name, connection=redis, job_class=JsonJob, serializer=JSONSerializer, default_timeout=-1
    )
