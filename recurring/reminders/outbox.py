"""Taking deliveries out of the outbox, and recording how they went.

A channel has one on its way at a time, so its messages keep their order and it holds up no other.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.reminders import trouble
from recurring.reminders.delivery import PENDING, REASONS, Delivery, in_words, new_delivery, post
from recurring.reminders.subjects import Subject, subjects
from recurring.reminders.transports.attempt import Result
from recurring.storage import bulk
from recurring.storage.db import advisory_lock, locked, session

RETRIES = [timedelta(minutes=each) for each in (1, 5, 15, 60)]
# Well over the time that an attempt can take.
LEASE = timedelta(seconds=45)
MOST_APART = 3


class Claim(NamedTuple):
    delivery: Delivery
    channel: Channel | None
    subjects: list[Subject]


EMPTY = Result("empty")
"""For a summary with nothing in it, which leaves no trace."""


def any_due(now: datetime, gather: timedelta) -> bool:
    """Looks without locking, so that an idle sender can ask often."""
    return session.scalar(_due(now, gather).limit(1)) is not None


def claim(now: datetime, most: int, gather: timedelta) -> list[Claim]:
    """Commits. A delivery waits for `gather`, so that those of one tick can become one."""
    advisory_lock("outbox")
    due = _due(now, gather).order_by(Delivery.due_at, Delivery.id).limit(20 * most)
    found = session.execute(due).all()
    # Those with no channel stand each for itself.
    lanes = list(dict.fromkeys(channel_id or -id for id, channel_id in found))[:most]
    theirs = bulk.among(Delivery.channel_id, lanes) | bulk.among(Delivery.id, (-n for n in lanes))
    pending = session.scalars(
        locked(sa.select(Delivery).where(PENDING, theirs).order_by(Delivery.id))
    )
    by_lane = defaultdict[int, list[Delivery]](list)
    for each in pending:
        by_lane[each.channel_id or -each.id].append(each)
    wanted = sa.select(Channel).where(bulk.among(Channel.id, by_lane), Channel.not_deleted())
    channels = {each.id: each for each in session.scalars(wanted)}
    round = _Round([each for lane in by_lane.values() for each in lane], now)
    claims = [round.choose(lane, channels.get(id)) for id, lane in by_lane.items()]
    taken = round.save([each for each in claims if each])
    session.commit()
    return taken


def record(results: Sequence[tuple[Claim, Result]], now: datetime) -> None:
    """Commits. A result is dropped if its delivery has been given to another sender since."""
    ours = {(each.delivery.id, each.delivery.attempts): (each, result) for each, result in results}
    # A notice may change, and an account's lock comes before its deliveries'.
    troubled = (n.user_id for (_, n, _), result in results if n and (result.reason or n.notice_id))
    if user_ids := set(troubled):
        session.execute(
            locked(sa.select(User.id).where(bulk.among(User.id, user_ids)).order_by(User.id))
        )
    these = bulk.among(Delivery.id, (id for id, _ in ours))
    current = sa.select(Delivery.id, Delivery.attempts).where(these, PENDING).order_by(Delivery.id)
    standing = [
        ours[key] for row in session.execute(locked(current)) if (key := tuple(row)) in ours
    ]
    bulk.delete(Delivery, [each.delivery.id for each, result in standing if result == EMPTY])
    standing = [each for each in standing if each[1] != EMPTY]
    rows = [_after(each.delivery, result, now) for each, result in standing]
    bulk.update(Delivery, rows)
    for ((_, channel, _), result), row in zip(standing, rows, strict=True):
        if channel and row["status"] == "failed":
            why = in_words(row["reason"], row["result"])
            trouble.failed(channel, why, result.reason == "gone", now)
        elif channel and channel.notice_id and row["status"] == "sent":
            trouble.recovered(channel, now)
    session.commit()


def _due(now: datetime, gather: timedelta) -> sa.Select[int, int | None]:
    other = aliased(Delivery)
    going = (other.status == sa.literal_column("'pending'"), _is_going(other.sending_until, now))
    is_busy = sa.exists().where(other.channel_id == Delivery.channel_id, *going)
    return sa.select(Delivery.id, Delivery.channel_id).where(
        PENDING,
        Delivery.due_at <= now - gather,
        _is_going(Delivery.sending_until, now).is_not(True),
        ~is_busy,
    )


def _is_going(until: Any, now: datetime) -> sa.ColumnElement[bool]:
    """A lease from the future is from before the clock went back."""
    return sa.and_(until > now, until <= now + 2 * LEASE)


def _after(delivery: Delivery, result: Result, now: datetime) -> dict[str, Any]:
    assert result.reason is None or result.reason in REASONS
    again = result.may_pass and delivery.attempts <= len(RETRIES)
    due_at = delivery.due_at
    if again:
        due_at = now + max(RETRIES[delivery.attempts - 1], result.wait)
    return {
        "id": delivery.id,
        "status": "pending" if again else "failed" if result.reason else "sent",
        "reason": result.reason,
        "result": result.said,
        "due_at": due_at,
        "sending_until": None,
    }


class _Round:
    """Chooses what each channel gets next. What has lost its point meanwhile is dropped."""

    def __init__(self, pending: Collection[Delivery], now: datetime) -> None:
        self._now, self._ended = now, list[dict[str, Any]]()
        self._parts = defaultdict[int, list[Delivery]](list)
        if carriers := [each for each in pending if each.type == "reminder" and not each.todo_id]:
            merged = (
                bulk.among(Delivery.user_id, {each.user_id for each in carriers}),
                bulk.among(Delivery.part_of, (each.id for each in carriers)),
                Delivery.status == "merged",
            )
            for part in session.scalars(sa.select(Delivery).where(*merged).order_by(Delivery.id)):
                self._parts[part.part_of or 0].append(part)
        self._subjects = subjects([*pending, *(p for each in self._parts.values() for p in each)])

    def choose(self, lane: list[Delivery], channel: Channel | None) -> Claim | None:
        live = self._live(lane, channel)
        due = [each for each in live if each.due_at <= self._now]
        if not due:
            return None
        new = [
            each for each in due if each.type == "reminder" and each.todo_id and not each.attempts
        ]
        first = due[0]
        if len(new) > MOST_APART and first in new:
            first = self._merge(new)
        about = self._parts.get(first.id) or [first]
        return Claim(
            first, channel, [self._subjects[n.id] for n in about if n.id in self._subjects]
        )

    def save(self, claims: list[Claim]) -> list[Claim]:
        bulk.update(Delivery, self._ended)
        lease = {"sending_until": self._now + LEASE, "tried_at": self._now}
        for each in claims:
            # It outlives this session, and the bulk write would otherwise expire it.
            session.expunge(each.delivery)
            each.delivery.attempts += 1
        rows = [{"id": n.delivery.id, "attempts": n.delivery.attempts} | lease for n in claims]
        bulk.update(Delivery, rows)
        return claims

    def _live(self, lane: list[Delivery], channel: Channel | None) -> list[Delivery]:
        every = [part for each in lane for part in self._parts.get(each.id, [each])]
        latest = {(each.type, each.todo_id): each for each in sorted(every, key=lambda n: n.id)}

        def reason_to_drop(each: Delivery) -> str | None:
            if each.channel_id and channel is None:
                return "removed"
            if channel and channel.suspended:
                return "suspended"
            if each.expires_at and each.expires_at < self._now:
                return "too_late"
            # Alerts tell a story, so only one that would now come out of order gives way.
            may_give_way = each.type == "reminder" or each.attempts
            if each.todo_id and may_give_way and latest[each.type, each.todo_id] is not each:
                return "superseded"
            if each.todo_id and each.type != "alert":
                subject = self._subjects.get(each.id)
                return subject.reason_not_to_tell(each) if subject else "closed"
            return None

        live = []
        for each in lane:
            reasons = {part: reason_to_drop(part) for part in self._parts.get(each.id, [each])}
            if each.id in self._parts:
                self._parts[each.id] = [part for part, reason in reasons.items() if not reason]
                if not self._parts[each.id]:
                    reasons[each] = next(iter(reasons.values()))
            live += [] if reasons.get(each) else [each]
            for dropped, reason in reasons.items():
                if reason:
                    self._end(dropped, "dropped", reason, dropped.part_of)
        return live

    def _merge(self, parts: list[Delivery]) -> Delivery:
        [id] = post([new_delivery("reminder", parts[0].user_id, parts[0].channel_id, self._now)])
        self._parts[id] = parts
        for each in parts:
            self._end(each, "merged", None, id)
        return session.get_one(Delivery, id)

    def _end(self, each: Delivery, status: str, reason: str | None, part_of: int | None) -> None:
        self._ended.append(
            {"id": each.id, "status": status, "reason": reason, "result": None, "part_of": part_of}
        )
