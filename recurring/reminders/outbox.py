"""Claims deliveries from the outbox for sending, and records the results.

A "lane" is one channel's pending deliveries. Each lane has at most one delivery in flight, so a
channel's messages stay in order and a slow channel does not delay the others. A lane's events
wait while it has any other message to send.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.reminders.choosing import Chooser, Claim
from recurring.reminders.delivery import PENDING, Delivery, why_undelivered
from recurring.reminders.job_alerts import waiting_among, waits_for_others
from recurring.reminders.transports.attempt import Result
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import advisory_lock, locked
from recurring.storage.many_ids import among
from recurring.wording import Phrase

RETRIES = [timedelta(minutes=each) for each in (1, 5, 15, 60)]
# Well over the time that an attempt can take.
LEASE = timedelta(seconds=45)
# The result for a summary with nothing to list, or an invitation that was withdrawn. Its delivery
# is deleted rather than logged.
EMPTY = Result("empty")

Results = Sequence[tuple[Claim, Result]]


class Ending(NamedTuple):
    """The final outcome of a delivery: sent, or permanently failed with the reason in `why_not`."""

    channel: Channel
    why_not: Phrase | None = None
    is_gone: bool = False
    """The push service or the chat no longer knows the channel."""


def any_due(now: datetime, gather: timedelta) -> bool:
    """Returns whether there is anything to claim. It locks nothing, so a sender can ask often."""
    return session.scalar(_due(now, gather).limit(1)) is not None


def claim(now: datetime, most: int, gather: timedelta) -> list[Claim]:
    """Leases the next delivery of up to `most` channels, and commits.

    A delivery is claimed only once it has been due for `gather`, so that the reminders from one
    tick can be merged into one message. Alerts about jobs wait longer, unless `gather` is zero.
    """
    advisory_lock("outbox")
    lanes = _lock_lanes(now, most, gather)
    wanted = sa.select(Channel).where(among(Channel.id, lanes), Channel.not_deleted())
    wanted = wanted.where(Channel.has_no_expired_token(now))
    channels = {each.id: each for each in session.scalars(wanted)}
    pending = [each for lane in lanes.values() for each in lane]
    chooser = Chooser(pending, waiting_among(pending, now) if gather else (), now)
    claims = []
    for key, lane in lanes.items():
        if chosen := chooser.choose(lane, channels.get(key)):
            claims.append(chosen)
    chooser.save()
    _lease([each.delivery for each in claims], now)
    session.commit()
    return claims


def record(results: Results, now: datetime) -> list[Ending]:
    """Stores the results of send attempts, and returns the outcomes that are now final."""
    _lock_troubled_accounts(results)
    empty = []
    rows = []
    endings = []
    for (delivery, channel, *_), result in _still_leased(results):
        if result == EMPTY:
            empty.append(delivery.id)
            continue
        row = _after_attempt(delivery, result, now)
        rows.append(row)
        if channel and row["status"] != "pending":
            endings.append(_ending(channel, result))
    bulk.delete(Delivery, empty)
    bulk.update(Delivery, rows)
    return endings


def _lock_lanes(now: datetime, most: int, gather: timedelta) -> dict[int, list[Delivery]]:
    """Locks the `most` longest-waiting lanes, and returns each lane's deliveries, oldest first.

    If a lane's next is an event, it returns only the events about the same thing, since thousands
    can be waiting. Otherwise it returns all but the events.
    """
    firsts = _first_due(now, most, gather)
    firsts |= dict.fromkeys(_with_other_messages(firsts, now, gather))
    keys = list(firsts)
    of_a_channel = among(Delivery.channel_id, keys)
    by_itself = among(Delivery.id, (-key for key in keys))
    pending = sa.select(Delivery).where(PENDING, of_a_channel | by_itself).order_by(Delivery.id)
    next_events = [(key, about) for key, about in firsts.items() if about]
    is_read: sa.ColumnElement[bool] = Delivery.about.is_(None)
    if next_events:
        is_read &= Delivery.channel_id.is_(None) | ~among(Delivery.channel_id, dict(next_events))
        is_read |= sa.tuple_(Delivery.channel_id, Delivery.about).in_(next_events)
    pending = pending.where(is_read)
    lanes = defaultdict[int, list[Delivery]](list)
    for delivery in session.scalars(locked(pending)):
        lanes[_lane_of(delivery)].append(delivery)
    return lanes


def _first_due(now: datetime, most: int, gather: timedelta) -> dict[int, str | None]:
    """Returns the keys of the `most` longest-waiting lanes, and the `about` of each one's next."""
    at_once = 20 * most
    due = _due(now, gather).add_columns(Delivery.about)
    due = due.order_by(Delivery.due_at, Delivery.id).limit(at_once)
    firsts: dict[int, str | None] = {}
    while True:
        rows = session.execute(due).all()
        for row in rows:
            firsts.setdefault(_lane_of(row), row.about)
        if len(rows) < at_once or len(firsts) >= most:
            return dict(islice(firsts.items(), most))
        # A few long lanes filled the page, and must not hide the others.
        due = due.where(~among(sa.func.coalesce(Delivery.channel_id, -Delivery.id), firsts))


def _with_other_messages(
    firsts: dict[int, str | None], now: datetime, gather: timedelta
) -> list[int]:
    """Returns the keys of the lanes in which a message for a person is due behind an event."""
    keys = [key for key, about in firsts.items() if about]
    if not keys:
        return []
    due = _due(now, gather).where(among(Delivery.channel_id, keys), Delivery.about.is_(None))
    return list(map(_lane_of, session.execute(due)))


def _lane_of(delivery: Any) -> int:
    """Returns a delivery's lane key: its channel's id or, with no channel, its own id negated."""
    return int(delivery.channel_id or -delivery.id)


def _lease(deliveries: Sequence[Delivery], now: datetime) -> None:
    lease = {"sending_until": now + LEASE, "tried_at": now}
    rows = []
    for delivery in deliveries:
        # Detach the delivery, because it is used after this session ends and the bulk update would
        # otherwise expire its attributes.
        session.expunge(delivery)
        delivery.attempts += 1
        rows.append({"id": delivery.id, "attempts": delivery.attempts, **lease})
    bulk.update(Delivery, rows)


def _due(now: datetime, gather: timedelta) -> sa.Select[int, int | None]:
    other = aliased(Delivery)
    # Asked once, and not for each delivery, which would read a long lane as often as it is long.
    busy_channels = sa.select(other.channel_id).where(
        other.channel_id.is_not(None),
        other.status == sa.literal_column("'pending'"),
        _is_leased(other.sending_until, now) | _was_told_to_wait(other, now),
    )
    return sa.select(Delivery.id, Delivery.channel_id).where(
        PENDING,
        Delivery.due_at <= now - gather,
        _is_leased(Delivery.sending_until, now).is_not(True),
        Delivery.channel_id.is_(None) | Delivery.channel_id.not_in(busy_channels),
        ~waits_for_others(now) if gather else sa.true(),
    )


def _was_told_to_wait(delivery: Any, now: datetime) -> sa.ColumnElement[bool]:
    """Matches a delivery that met a chat's rate limit, which holds for all of its channel's."""
    return sa.and_(delivery.reason == "busy", delivery.due_at > now)


def _is_leased(until: Any, now: datetime) -> sa.ColumnElement[bool]:
    # Ignore a lease that ends too far in the future: it was taken before the clock jumped back.
    return sa.and_(until > now, until <= now + 2 * LEASE)


def _lock_troubled_accounts(results: Results) -> None:
    """Locks accounts whose channel notices may change, as accounts are locked before deliveries."""
    ids = set()
    for (_, channel, *_), result in results:
        if channel and (result.reason or channel.notice_id):
            ids.add(channel.user_id)
    if ids:
        accounts = sa.select(User.id).where(among(User.id, ids)).order_by(User.id)
        session.execute(locked(accounts))


def _still_leased(results: Results) -> Results:
    """Locks the deliveries, and discards results for any that another sender has since claimed."""
    by_attempt = {}
    for claimed, result in results:
        by_attempt[claimed.delivery.id, claimed.delivery.attempts] = (claimed, result)
    these = among(Delivery.id, (id for id, _ in by_attempt))
    query = sa.select(Delivery.id, Delivery.attempts).where(these, PENDING).order_by(Delivery.id)
    current = [(id, attempts) for id, attempts in session.execute(locked(query))]
    return [by_attempt[each] for each in current if each in by_attempt]


def _after_attempt(delivery: Delivery, result: Result, now: datetime) -> dict[str, Any]:
    due_at = delivery.due_at
    if result.may_pass and delivery.attempts <= len(RETRIES):
        status = "pending"
        due_at = now + max(RETRIES[delivery.attempts - 1], result.wait)
    elif result.reason:
        status = "failed"
    else:
        status = "sent"
    return {
        "id": delivery.id,
        "status": status,
        "reason": result.reason,
        "result": result.detail,
        "due_at": due_at,
        "sending_until": None,
    }


def _ending(channel: Channel, result: Result) -> Ending:
    if result.reason is None:
        return Ending(channel)
    why_not = why_undelivered(result.reason, result.detail)
    return Ending(channel, why_not, is_gone=result.reason in ("gone", "deleted"))
