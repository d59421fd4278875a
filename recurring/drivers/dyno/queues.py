"""The RQ queues. Redis is used only to wake workers, so wiping it loses no data."""

from typing import Any

from redis import Redis
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer

from recurring.config import settings

# There are two queues, so that slow automations never delay the clock.
CLOCK = "recurring-clock"
AUTOMATIONS = "recurring-automations"


class JsonJob(Job):
    """A job that is always stored as JSON.

    rq-scheduler takes no serializer, and its default, pickle, would run any code put in Redis.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["serializer"] = JSONSerializer
        super().__init__(*args, **kwargs)


def connect(**options: Any) -> Redis:
    options |= settings().redis_options
    return Redis.from_url(str(settings().redis_url), socket_connect_timeout=3, **options)


def queue_named(name: str, redis: Redis) -> Queue:
    # Jobs have no time limit, because a tick must work through a backlog of any size.
    return Queue(
        name, connection=redis, job_class=JsonJob, serializer=JSONSerializer, default_timeout=-1
    )
