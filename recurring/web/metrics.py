"""`/metrics`, for Prometheus. Values come from the database, so any process can serve them."""

from collections.abc import Callable

from flask import Blueprint, Response, request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from recurring.accounts.credentials.tokens import token_for
from recurring.jobs.queue import longest_wait
from recurring.web.admin.figures import OUTCOMES, Outbox, Overview, overview
from recurring.web.visitor import now, public

routes = Blueprint("metrics", __name__)


@routes.get("/metrics")
@public
def show() -> Response:
    _require_admin()
    site = overview(now())
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="recurring", registry=registry)

    _measure_clock(gauge, site)
    _measure_tasks(gauge, site)
    _measure_outbox(gauge, site.outbox)
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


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


def _require_admin() -> None:
    """Rejects the request unless it has an admin's full-access token.

    This bypasses the API's usual authentication, because a scrape must not count as a visit to the
    account.
    """
    given = request.authorization
    token = None
    if given and given.type == "bearer" and given.token:
        token = token_for(given.token)
    if token is None:
        said = "Send an admin’s token, as “Authorization: Bearer TOKEN”."
        raise Unauthorized(said, www_authenticate=WWWAuthenticate("bearer"))
    if not token.user.admin:
        raise Forbidden("Only an admin’s token can read this.")
    if not token.full:
        raise Forbidden("Only a full token can read this.")
