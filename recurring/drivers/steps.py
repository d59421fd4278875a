import logging
from collections.abc import Callable

from flask import Flask
from redis import RedisError
from sqlalchemy.exc import InternalError, OperationalError

from recurring.storage.schema_version import WrongVersion
from recurring.storage.writable import note_refusal

_OUT_OF_CONNECTIONS = "Each worker needs four Redis connections, and each web process up to four."
_HINTS = {
    "max number of clients": f"Redis is out of connections. {_OUT_OF_CONNECTIONS}",
    "CERTIFICATE_VERIFY_FAILED": "If it is self-signed, set RECURRING_REDIS_VERIFY=no.",
    # Over TLS, a Redis that is full hangs up before it can say why.
    **dict.fromkeys(
        ("reset by peer", "SSL", "closed by server"),
        f"Redis may be out of connections. {_OUT_OF_CONNECTIONS}",
    ),
}

log = logging.getLogger(__name__)


def try_step(app: Flask, step: Callable[[], object]) -> bool:
    """Runs one step of a loop that must outlive any error, with a database session of its own."""
    try:
        with app.app_context():
            step()
    except (OperationalError, InternalError, RedisError, WrongVersion) as error:
        with app.app_context():
            note_refusal(error)
        cause = getattr(error, "orig", error)
        said = " ".join(str(cause).split())
        hints = _HINTS if isinstance(error, RedisError) else {}
        hint = next((f" {hint}" for mark, hint in hints.items() if mark in said), "")
        log.error("%s failed, and will be tried again: %s%s", step.__name__, said, hint)
    except Exception:
        log.exception("%s failed, and will be tried again", step.__name__)
    else:
        return True
    return False
