"""When the clock last ticked, and the outages between its ticks."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.storage.db import Base, Id, locked, session

OUTAGE_AFTER = timedelta(minutes=2)
UNHEALTHY_AFTER = timedelta(minutes=3)


class ClockState(Base):
    """One row, made by the first migration."""

    __tablename__ = "pulse"

    id: Mapped[Id]
    last_tick_at: Mapped[datetime | None]
    last_catch_up_at: Mapped[datetime | None]
    outage_ended_at: Mapped[datetime | None]
    # The version of the zone rules that next runs were resolved with.
    zone_rules: Mapped[str | None]

    def in_outage(self, now: datetime) -> bool:
        return is_outage(self.last_tick_at, now)

    def is_healthy(self, now: datetime) -> bool:
        return self.last_tick_at is not None and abs(now - self.last_tick_at) < UNHEALTHY_AFTER

    def outage_end(self, now: datetime) -> datetime | None:
        """For work done during an outage, it is as if the outage ended now."""
        return now if self.in_outage(now) else self.outage_ended_at


class Outage(Base):
    __tablename__ = "outages"

    id: Mapped[Id]
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime]
    restart: Mapped[bool]


_STATE = sa.select(ClockState).execution_options(populate_existing=True)


def read_clock_state() -> ClockState:
    return session.scalars(_STATE).one()


def is_outage(last_tick_at: datetime | None, now: datetime) -> bool:
    return last_tick_at is None or now - last_tick_at > OUTAGE_AFTER


def lock_clock_state() -> ClockState:
    return session.scalars(locked(sa.select(ClockState))).one()


def end_outage(state: ClockState, now: datetime, restart: bool = False) -> None:
    if state.last_tick_at:
        session.add(Outage(started_at=state.last_tick_at, ended_at=now, restart=restart))
    state.outage_ended_at = state.last_tick_at = now
