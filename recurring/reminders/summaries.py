"""Schedules each channel's daily summary, and the alert that an account has become inactive.

An account "rests" after TOLD_INACTIVE_AFTER without a visit: its chores and summaries stop until
the user returns.
"""

from datetime import date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.channel import LISTENING, Channel
from recurring.accounts.user import TOLD_INACTIVE_AFTER, User, active_until
from recurring.reminders.delivery import new_delivery, post
from recurring.schedule import JUST, resolve, start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among

BATCH_SIZE = 1000
_KINDS_THAT_REST = {"reminder", "summary", "alert"}


class _Plan(NamedTuple):
    """The delivery to queue for a channel now, if any, and when a tick must next check it."""

    delivery: dict[str, Any] | None
    summary_day: date | None
    wake_at: datetime | None


def summarise_due(now: datetime) -> int:
    """Processes a batch of the channels whose `wake_at` has passed, and returns how many."""
    due = sa.select(Channel.id).where(Channel.wake_at <= now).order_by(Channel.wake_at)
    # Check without locking first, since usually nothing is due.
    if session.scalar(due.limit(1)) is None:
        return 0
    ids = session.scalars(locked(due.limit(BATCH_SIZE), skip=True)).all()
    update(now, among(Channel.id, ids))
    return len(ids)


def resume(channel: Channel, now: datetime) -> None:
    """Reactivates a suspended channel. It is not sent the messages that it missed."""
    channel.suspended = None
    if channel.listening_since:
        channel.listening_since = now
    session.flush()
    update(now, Channel.id == channel.id, afresh=True)


def update(now: datetime, *which: sa.ColumnElement[bool], afresh: bool = False) -> None:
    """Queues any summary or inactivity alert due on these channels, and sets their `wake_at`.

    With `afresh`, a summary whose time has already passed today is skipped.
    """
    listening = sa.select(Channel.id).where(LISTENING, *which).order_by(Channel.id)
    ids = session.scalars(locked(listening)).all()
    query = sa.select(
        Channel.id,
        Channel.user_id,
        Channel.kinds,
        Channel.summary_day,
        User.zone,
        User.vacations,
        User.summary_at,
        User.last_seen_at,
    ).join_from(Channel, User)
    deliveries = []
    moved = []
    for row in session.execute(query.where(among(Channel.id, ids))):
        plan = _plan(row, now, afresh)
        if plan.delivery:
            deliveries.append(plan.delivery)
        moved.append({"id": row.id, "summary_day": plan.summary_day, "wake_at": plan.wake_at})
    post(deliveries)
    bulk.update(Channel, moved)


def _plan(row: Any, now: datetime, afresh: bool) -> _Plan:
    calendar = Calendar(row.zone, vacations=row.vacations)
    rests_at = active_until(row.last_seen_at, TOLD_INACTIVE_AFTER, calendar) + JUST
    if rests_at <= now:
        return _Plan(_inactivity_alert(row, now), None, None)
    if row.summary_at is None or "summary" not in row.kinds:
        return _Plan(None, None, rests_at)
    place = calendar.place()
    today = calendar.today(now)
    todays = resolve(datetime.combine(today, row.summary_at), place.zone)
    if todays > now:
        return _Plan(None, today, min(todays, rests_at))
    tomorrow = today + DAY
    summary = None
    if row.summary_day and row.summary_day <= today and not afresh:
        summary = new_delivery("summary", row.user_id, row.id, now)
        summary["occasion"] = f"summary {today}"
        summary["expires_at"] = start_of(tomorrow, place)
    tomorrows = resolve(datetime.combine(tomorrow, row.summary_at), place.zone)
    return _Plan(summary, tomorrow, min(tomorrows, rests_at))


def _inactivity_alert(row: Any, now: datetime) -> dict[str, Any] | None:
    """Returns the alert that the account is inactive, unless the channel loses nothing by it."""
    if _KINDS_THAT_REST.isdisjoint(row.kinds):
        return None
    occasion = f"rest {row.last_seen_at:%Y%m%d}"
    return new_delivery("alert", row.user_id, row.id, now, occasion=occasion)
