"""`/healthz`, for load balancers and uptime checks."""

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError

from recurring.jobs.queue import is_stalled
from recurring.outages import read_clock_state
from recurring.storage.schema_version import WrongVersion
from recurring.storage.writable import EXPLANATIONS, note_refusal, why_unwritable
from recurring.web.visitor import now, public

routes = Blueprint("health", __name__)


@routes.get("/healthz")
@public
def check() -> ResponseReturnValue:
    """Reports on the database, the clock and automations, with 503 if any is not working."""
    try:
        ticking = read_clock_state().is_healthy(now())
        running = ticking and not is_stalled(now())
        cause = why_unwritable()
    except WrongVersion as error:
        return _unusable("newer" if error.is_newer else "older", str(error))
    except DBAPIError as error:
        if cause := note_refusal(error):
            return _unusable(cause, EXPLANATIONS[cause])
        return _unusable("down", "The database did not answer.")
    states = {"database": "up", "clock": _state(ticking), "automations": _state(running)}
    if cause:
        return states | {"database": cause, "message": EXPLANATIONS[cause]}, 503
    if not running:
        return states, 503
    return states, 200


def _unusable(state: str, message: str) -> ResponseReturnValue:
    return jsonify(database=state, clock="unknown", automations="down", message=message), 503


def _state(is_up: bool) -> str:
    return "up" if is_up else "down"
