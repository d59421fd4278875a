"""The routes for a monitor's ping URL.

The secret in the URL is the only credential. A ping does not count as a visit by the account.
"""

import re

from flask import Blueprint, Response, request

from recurring import clock
from recurring.engine import pings
from recurring.invalid import Missing
from recurring.jobs.job import OUTPUT_LIMIT, Output
from recurring.storage.db import session
from recurring.tasks.task import Task

# How many bytes of a ping's body are read. The rest is not waited for.
_MOST_READ = 10_000_000
_METHODS = ["GET", "POST", "PUT"]
_SIGNAL = re.compile(r"start|log|fail|[0-9]{1,3}")

routes = Blueprint("api_pings", __name__)


# A script that joins a URL from its pieces can double a slash, or leave one at the end. Routing
# would answer with a redirect, which curl takes for a success and does not follow.
@routes.route("/ping/<path:address>", methods=_METHODS)
@routes.route("/ping//<path:address>", methods=_METHODS, merge_slashes=False)
def ping(address: str) -> Response:
    """Takes a ping at `SECRET[/SLUG][/SIGNAL]`. The query, such as `rid` or `create`, is unused."""
    secret, *rest = filter(None, address.split("/"))
    signal = rest.pop() if rest and _SIGNAL.fullmatch(rest[-1]) else "0"
    task = _monitor_at(secret, rest)
    if signal.isdecimal() and int(signal) > 255:
        raise Missing
    output = _read_output()
    now = clock.now()
    if signal == "start":
        pings.started(task, now)
    elif signal == "log":
        pings.noted(task, output, now)
    else:
        pings.ended(task, None if signal == "fail" else int(signal), output, now)
    # Commit explicitly: pings may be GETs, which `transaction.py` does not commit.
    session.commit()
    return Response("OK", mimetype="text/plain")


@routes.after_request
def with_headers(response: Response) -> Response:
    response.headers["Ping-Body-Limit"] = str(OUTPUT_LIMIT)
    # A job can be a script in a page. No cookie has any part in a ping.
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


@routes.errorhandler(Missing)
def unknown(_: Missing) -> Response:
    return Response("There is no monitor with this URL.", 404, mimetype="text/plain")


@routes.errorhandler(pings.TooMany)
def flooded(_: pings.TooMany) -> Response:
    session.rollback()
    said = f"Only {pings.EXTRA_A_MINUTE} extra pings a minute are logged."
    return Response(said, 429, {"Retry-After": "60"}, mimetype="text/plain")


def _monitor_at(secret: str, slugs: list[str]) -> Task:
    """Returns the monitor at an address. Raises Missing if there is none."""
    # Some clients take only what looks like a UUID, which is a secret with hyphens in it.
    secret = secret.replace("-", "").lower()
    if not (secret.isascii() and secret.isalnum()):
        raise Missing
    task = pings.monitor_with(secret)
    # With any slug allowed, jobs that shared a key would all report as one, and hide each other.
    if slugs and [_letters_of(each) for each in slugs] != [_letters_of(task.title)]:
        raise Missing
    return task


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())) or name


def _read_output() -> str:
    """Reads the job's output from the request's body."""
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
    return output.text()
