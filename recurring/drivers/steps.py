import logging
from collections.abc import Callable

from flask import Flask
from redis import RedisError
from sqlalchemy.exc import OperationalError

log = logging.getLogger(__name__)


def try_step(app: Flask, step: Callable[[], object]) -> bool:
    """Runs one step of a loop that must outlive any error, with a database session of its own."""
    try:
        with app.app_context():
            step()
    except (OperationalError, RedisError) as error:
        cause = error.orig if isinstance(error, OperationalError) else error
        log.error(
            "%s failed, and will be tried again: %s", step.__name__, " ".join(str(cause).split())
        )
    except Exception:
        log.exception("%s failed, and will be tried again", step.__name__)
    else:
        return True
    return False
