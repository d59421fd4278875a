"""The routes for a monitor's ping URL.

The secret in the URL is the only credential. A ping does not count as a visit by the account.
"""

from collections.abc import Callable

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from recurring import clock
from recurring.engine import pings
from recurring.invalid import Missing
from recurring.jobs.job import Output
from recurring.storage.db import session
from recurring.tasks.task import Task

# How many bytes of a ping's body are read. The rest is not waited for.
_MOST_READ = 10_000_000
_METHODS = ["GET", "POST"]

routes = Blueprint("api_pings", __name__, url_prefix="/ping/<secret>")


@routes.route("", methods=_METHODS, strict_slashes=False)
@routes.route("/fail", methods=_METHODS, defaults={"status": None})
@routes.route("/<int:status>", methods=_METHODS)
def ended(secret: str, status: int | None = 0) -> ResponseReturnValue:
    """Takes the ping that says that a job has ended. `/fail` gives no exit status."""
    if status is not None and status > 255:
        raise Missing
    return _answer(secret, lambda task: _end(task, status))


@routes.route("/start", methods=_METHODS)
def started(secret: str) -> ResponseReturnValue:
    return _answer(secret, lambda task: pings.started(task, clock.now()))


@routes.errorhandler(Missing)
def unknown(_: Missing) -> Response:
    return Response("There is no monitor with this URL.", 404, mimetype="text/plain")


@routes.errorhandler(pings.TooMany)
def flooded(_: pings.TooMany) -> Response:
    session.rollback()
    said = f"Only {pings.EXTRA_A_MINUTE} extra pings a minute are logged."
    return Response(said, 429, {"Retry-After": "60"}, mimetype="text/plain")


def _answer(secret: str, act: Callable[[Task], None]) -> Response:
    """Does `act` to the monitor that has this secret, commits, and answers OK."""
    if not (secret.isascii() and secret.isalnum()):
        raise Missing
    act(pings.monitor_with(secret))
    # Commit explicitly: pings may be GETs, which `transaction.py` does not commit.
    session.commit()
    return Response("OK", mimetype="text/plain")


def _end(task: Task, status: int | None) -> None:
    """Reads the job's output from the request's body, and logs the ping."""
    # Release the database connection before reading the body, which may arrive slowly.
    session.commit()
    # A job that prints a lot has still run, so a long body is cut and never refused.
    request.max_content_length = 2**62
    output = Output()
    while output.size < _MOST_READ:
        chunk = request.stream.read(65536)
        if not chunk:
            break
        output.add(chunk)
    pings.ended(task, status, output.text(), clock.now())
