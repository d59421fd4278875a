"""Runs one step of a background loop, catching any error so that the loop continues."""

import logging
from collections.abc import Callable

from flask import Flask
from redis import RedisError
from sqlalchemy.exc import InternalError, OperationalError

from recurring.storage.schema_version import WrongVersion
from recurring.storage.writable import note_refusal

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

log = logging.getLogger(__name__)


def try_step(app: Flask, step: Callable[[], object]) -> bool:
    """Calls `step` with a database session of its own, and returns whether it succeeded.

    An error is logged, and not raised.
    """
    try:
        with app.app_context():
            step()
    except (OperationalError, InternalError, RedisError, WrongVersion) as error:
        with app.app_context():
            note_refusal(error)
        log.error("%s failed, and will be tried again: %s", step.__name__, _describe(error))
        return False
    except Exception:
        log.exception("%s failed, and will be tried again", step.__name__)
        return False
    return True


def _describe(error: Exception) -> str:
    """Returns the error's cause on one line, with advice if there is any."""
    cause = getattr(error, "orig", error)
    message = " ".join(str(cause).split())
    if isinstance(error, RedisError):
        for fragment, hint in _HINTS.items():
            if fragment in message:
                return f"{message} {hint}"
    return message
