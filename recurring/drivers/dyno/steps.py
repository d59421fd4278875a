"""Runs a step that uses Redis, and says what to do about its errors."""

from collections.abc import Callable
from functools import wraps

from flask import Flask
from redis import RedisError

from recurring.drivers.steps import Unavailable, try_step

_OUT_OF_CONNECTIONS = "Each worker needs four Redis connections, and each web process up to four."
_MAY_BE_FULL = f"Redis may be out of connections. {_OUT_OF_CONNECTIONS}"
# Advice for the operator, keyed by a substring of the Redis error. The first match wins.
_HINTS = {
    "max number of clients": f"Redis is out of connections. {_OUT_OF_CONNECTIONS}",
    "CERTIFICATE_VERIFY_FAILED": "If it is self-signed, set RECURRING_REDIS_VERIFY=no.",
    # Over TLS, a Redis that is full hangs up before it can say why.
    "reset by peer": _MAY_BE_FULL,
    "SSL": _MAY_BE_FULL,
    "closed by server": _MAY_BE_FULL,
}


def try_with_redis(app: Flask, step: Callable[[], object]) -> bool:
    """Like `try_step`, but an error from Redis is logged in one line."""

    @wraps(step)
    def explained() -> None:
        try:
            step()
        except RedisError as error:
            raise Unavailable(_with_advice(str(error))) from error

    return try_step(app, explained)


def _with_advice(message: str) -> str:
    for fragment, hint in _HINTS.items():
        if fragment in message:
            return f"{message} {hint}"
    return message
