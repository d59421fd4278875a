"""The questions that an idle process keeps asking. Each reads one index, and needs no session.

A question that fails gets the answer that there may be work, so the step that follows reports why.
"""

from datetime import UTC, datetime

import sqlalchemy as sa
from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from recurring import clock
from recurring.reminders.delivery import PENDING, Delivery
from recurring.storage.db import db
from recurring.tasks.run import QUEUED, RETRYING, Run

ASK_EVERY = 1.0
"""The most seconds that pass before an idle process finds what another has written."""

_NEED_NOT_WAIT = ~RETRYING | (Run.retry_at <= sa.bindparam("now"))
_ANY_QUEUED = sa.select(sa.exists().where(QUEUED, _NEED_NOT_WAIT).select_from(Run.__table__))
_FIRST_DUE = sa.select(sa.func.min(Delivery.due_at)).where(PENDING)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class WaitingWork:
    """Looks at the queue of runs and at the outbox."""

    def __init__(self, app: Flask) -> None:
        with app.app_context():
            self._engine = db.engine

    def has_queued_runs(self) -> bool:
        """Returns whether a run is queued, other than for a retry that is still to come."""
        try:
            with self._engine.connect() as connection:
                return bool(connection.scalar(_ANY_QUEUED, {"now": clock.now()}))
        except SQLAlchemyError:
            return True

    def first_delivery_at(self) -> datetime | None:
        """Returns when the first pending delivery is due, or None if the outbox is empty."""
        try:
            with self._engine.connect() as connection:
                return connection.scalar(_FIRST_DUE)
        except SQLAlchemyError:
            return _LONG_AGO
