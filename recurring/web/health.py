from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError

from recurring.engine.outages import read_clock_state
from recurring.engine.queue import is_stalled
from recurring.web.visitor import now, public

routes = Blueprint("health", __name__)


@routes.get("/healthz")
@public
def check() -> ResponseReturnValue:
    try:
        ticking = read_clock_state().is_healthy(now())
        running = ticking and not is_stalled(now())
    except DBAPIError:
        return jsonify(database="down", clock="unknown", automations="down"), 503
    said = {"database": True, "clock": ticking, "automations": running}
    return {name: "up" if up else "down" for name, up in said.items()}, 200 if running else 503
