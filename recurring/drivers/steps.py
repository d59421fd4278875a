"""Runs one step of a background loop, catching any error so that the loop continues."""

import logging
from collections.abc import Callable

from flask import Flask
from sqlalchemy.exc import InternalError, OperationalError

from recurring.storage.schema_version import WrongVersion
from recurring.storage.writable import note_refusal

log = logging.getLogger(__name__)


class Unavailable(Exception):
    """A service that a step needs has failed. The message says how."""


# These come from the state of a service, and not from what the step asked of it.
OUTAGES = (OperationalError, InternalError, Unavailable, WrongVersion)


def try_step(app: Flask, step: Callable[[], object]) -> bool:
    """Calls `step` with a database session of its own, and returns whether it succeeded.

    An error is logged, and not raised.
    """
    try:
        with app.app_context():
            step()
    except OUTAGES as error:
        with app.app_context():
            note_refusal(error)
        log.error("%s failed, and will be tried again: %s", step.__name__, _describe(error))
        return False
    except Exception:
        log.exception("%s failed, and will be tried again", step.__name__)
        return False
    return True


def _describe(error: Exception) -> str:
    """Returns the error's cause on one line."""
    cause = getattr(error, "orig", error)
    return " ".join(str(cause).split())
