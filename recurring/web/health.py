from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError

from recurring.engine.outages import read_clock_state
from recurring.web.visitor import now, public

routes = Blueprint("health", __name__)


@routes.get("/healthz")
@public
def check() -> ResponseReturnValue:
    try:
        ticking = read_clock_state().is_healthy(now())
    except DBAPIError:
        return jsonify(database="down", clock="unknown"), 503
    return jsonify(database="up", clock="up" if ticking else "down"), 200 if ticking else 503
