"""When the clock last ticked, and the outages between its ticks."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.model import Base, Id

OUTAGE_AFTER = timedelta(minutes=2)
UNHEALTHY_AFTER = timedelta(minutes=3)


class ClockState(Base):
    """When the clock last did each kind of work. The first migration makes the table's one row."""

    __tablename__ = "pulse"

    id: Mapped[Id]
    last_tick_at: Mapped[datetime | None]
    last_catch_up_at: Mapped[datetime | None]
    outage_ended_at: Mapped[datetime | None]
    # The version of the time zone database that was used to compute the tasks' next runs.
    zone_rules: Mapped[str | None]

    def in_outage(self, now: datetime) -> bool:
        return is_outage(self.last_tick_at, now)

    def is_healthy(self, now: datetime) -> bool:
        if self.last_tick_at is None:
            return False
        return abs(now - self.last_tick_at) < UNHEALTHY_AFTER

    def outage_end(self, now: datetime) -> datetime | None:
        """Returns when the last outage ended, or `now` if an outage is in progress."""
        if self.in_outage(now):
            return now
        return self.outage_ended_at


class Outage(Base):
    """A past stretch of time with no tick."""

    __tablename__ = "outages"

    id: Mapped[Id]
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime]
    restart: Mapped[bool]


_STATE = sa.select(ClockState).execution_options(populate_existing=True)


def read_clock_state() -> ClockState:
    """Returns the clock's state, freshly read and not locked."""
    return session.scalars(_STATE).one()


def is_outage(last_tick_at: datetime | None, now: datetime) -> bool:
    """Returns whether the last tick was so long ago that the clock counts as down."""
    return last_tick_at is None or now - last_tick_at > OUTAGE_AFTER


def lock_clock_state() -> ClockState:
    """Returns the clock's state, locked until the commit."""
    return session.scalars(locked(sa.select(ClockState))).one()


def end_outage(state: ClockState, now: datetime, restart: bool = False) -> None:
    """Records that the clock was down from its last tick until now."""
    if state.last_tick_at:
        session.add(Outage(started_at=state.last_tick_at, ended_at=now, restart=restart))
    state.outage_ended_at = now
    state.last_tick_at = now
