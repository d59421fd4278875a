"""`/metrics`, for Prometheus. Values come from the database, so any process can serve them."""

from collections.abc import Callable

import sqlalchemy as sa
from flask import Blueprint, Response, request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from recurring.accounts.credentials.tokens import bearer_secret, token_for
from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.jobs.queue import longest_wait
from recurring.jobs.results import ended_at, last_runs, last_successes
from recurring.storage.db import session
from recurring.tasks.task import IN_TROUBLE, Task
from recurring.todos.lists import TodoList
from recurring.web.admin.figures import OUTCOMES, Outbox, Overview, overview
from recurring.web.visitor import now, public

routes = Blueprint("metrics", __name__)


@routes.get("/metrics")
@public
def show() -> Response:
    user = _caller()
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="recurring", registry=registry)

    _measure_jobs(gauge, user)
    if user.admin:
        site = overview(now())
        _measure_clock(gauge, site)
        _measure_tasks(gauge, site)
        _measure_outbox(gauge, site.outbox)
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


def _measure_jobs(gauge: Callable[..., Gauge], user: User) -> None:
    """Measures the account's own automations and monitors, one by one."""
    labels = ("task_id", "title", "list", "kind")
    up = gauge("job_up", "0 if the job is failing or stopped, and otherwise 1.", *labels)
    active = gauge("job_active", "0 if the job is paused, stopped or finished.", *labels)
    success = gauge(
        "job_last_success_timestamp_seconds", "0 if the job's log has no success.", *labels
    )
    took = gauge("job_last_duration_seconds", "Of the job's last run, if it was timed.", *labels)
    list_name = sa.select(TodoList.name).where(TodoList.id == Task.list_id).scalar_subquery()
    columns = (Task.id, Task.title, list_name, Task.grace, Task.state, IN_TROUBLE)
    query = visible(Task, user).where(Task.automation).with_only_columns(*columns)
    jobs = session.execute(query.order_by(Task.id)).all()
    ids = [each.id for each in jobs]
    last = last_runs(ids)
    successes = last_successes(ids)
    for id, title, its_list, grace, state, is_in_trouble in jobs:
        values = (id, title, its_list or "", "monitor" if grace else "automation")
        up.labels(*values).set(not is_in_trouble)
        active.labels(*values).set(state == "active")
        success.labels(*values).set(ended_at(successes[id]).timestamp() if id in successes else 0)
        duration = last[id].duration if id in last else None
        if duration is not None:
            took.labels(*values).set(duration.total_seconds())


def _measure_clock(gauge: Callable[..., Gauge], site: Overview) -> None:
    ticked = site.clock.last_tick_at
    age = (now() - ticked).total_seconds() if ticked else float("inf")
    gauge("tick_age_seconds", "Since the last tick.").set(age)
    late = site.usual_lateness.total_seconds() if site.usual_lateness else 0
    gauge("lateness_seconds", "The median delay of the last 500 runs.").set(late)
    gauge("queue_wait_seconds", "Of the oldest run that could start.").set(longest_wait(now()))
    gauge("clock_processes", "Servers and workers that are alive.").set(len(site.workers))


def _measure_tasks(gauge: Callable[..., Gauge], site: Overview) -> None:
    for name in ("queued", "running"):
        gauge(f"runs_{name}", f"Runs that are {name}.").set(site.counts[name])
    tasks = gauge("tasks", "Tasks that need a look.", "standing")
    for name in ("overdue", "dormant", "stopped", "failing"):
        tasks.labels(name).set(site.counts[name])
    # The log is pruned, so a count of all runs would not be a counter.
    runs = gauge("runs_last_day", "Runs that were due in the last 24 hours.", "outcome")
    for outcome in OUTCOMES:
        runs.labels(outcome).set(sum(counts[outcome] for _, counts in site.hours))


def _measure_outbox(gauge: Callable[..., Gauge], outbox: Outbox) -> None:
    gauge("outbox_pending", "Deliveries that wait to be sent, or tried again.").set(outbox.pending)
    waited = outbox.longest_wait.total_seconds()
    gauge("outbox_wait_seconds", "Of the oldest delivery that is due.").set(waited)
    deliveries = gauge("deliveries_latest", "How the last 500 deliveries ended.", "status")
    for status, number in outbox.latest.items():
        deliveries.labels(status).set(number)
    channels = gauge("channels", "Places where accounts are told things.", "type")
    for name, number in outbox.channels.items():
        channels.labels(name).set(number)


def _caller() -> User:
    """Returns the account whose token the request has. Only a full token reaches jobs.

    This bypasses the API's usual authentication, because a scrape must not count as a visit to the
    account.
    """
    secret = bearer_secret(request.authorization)
    token = token_for(secret) if secret else None
    if token is None:
        said = "Send a token, as “Authorization: Bearer TOKEN”."
        raise Unauthorized(said, www_authenticate=WWWAuthenticate("bearer"))
    if not token.full:
        raise Forbidden("Only a full token can read this.")
    return token.user
