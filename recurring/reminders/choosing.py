"""Chooses which pending delivery each channel sends next.

A "lane" is one channel's pending deliveries, oldest first. When many reminders are due at once they
are merged into one message, and so are the alerts about one list's jobs. The new delivery for that
message is the "carrier", and the originals are its "parts", which point to it with `part_of`.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.reminders.delivery import Delivery, new_delivery, post
from recurring.reminders.job_alerts import JobAlert
from recurring.reminders.readings import is_of_a_reading
from recurring.reminders.subjects import Subject, subjects
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among

# If more reminders than this are due at once on a channel, they are merged into one message.
MOST_APART = 3


class Claim(NamedTuple):
    """A delivery chosen for sending, with its channel and the to-dos that it is about."""

    delivery: Delivery
    channel: Channel | None
    subjects: list[Subject]
    job_alerts: Sequence[JobAlert] = ()


class Chooser:
    """Chooses each channel's next delivery, and drops deliveries that are no longer relevant."""

    def __init__(
        self, pending: Collection[Delivery], waiting_ids: Collection[int], now: datetime
    ) -> None:
        """`waiting_ids` are the alerts that may join an older one, but not yet start a message."""
        self._now = now
        self._waiting_ids = waiting_ids
        self._ended: list[dict[str, Any]] = []
        self._put_off: list[dict[str, Any]] = []
        self._parts = _parts_by_carrier(pending)
        all_parts = [part for parts in self._parts.values() for part in parts]
        self._subjects = subjects([*pending, *all_parts])

    def choose(self, lane: list[Delivery], channel: Channel | None) -> Claim | None:
        """Returns the first of a channel's pending deliveries that is due and still wanted."""
        wanted = self._keep_in_order(self._drop_unwanted(lane, channel))
        ready = [each for each in wanted if each.id not in self._waiting_ids]
        due = [each for each in ready if each.due_at <= self._now]
        if not due:
            return None
        first = due[0]
        mergeable = [each for each in due if _is_mergeable(each)]
        if len(mergeable) > MOST_APART and first in mergeable:
            first = self._merge(mergeable)
        elif len(together := self._alerts_to_go_with(first, wanted)) > 1:
            first = self._merge(together)
        parts = self._parts_of(first)
        found = [self._subjects[part.id] for part in parts if part.id in self._subjects]
        alerts = [self._job_alert(part) for part in parts if part.job_list_id is not None]
        return Claim(first, channel, found, alerts)

    def save(self) -> None:
        """Saves the new status of the deliveries that were dropped, merged or put off."""
        bulk.update(Delivery, self._ended)
        bulk.update(Delivery, self._put_off)

    def _keep_in_order(self, lane: list[Delivery]) -> list[Delivery]:
        """Returns the lane without those that could overtake an earlier one on the same topic.

        An earlier one that is due and untried holds up nothing: it goes first, or with the others.
        Nor does an untried alert that is not due, since a later one takes it along.
        """
        held_until: dict[Hashable, datetime] = {}
        free = []
        for each in lane:
            topics = self._topics_of(each)
            behind = [held_until[topic] for topic in topics if topic in held_until]
            due_at = max([each.due_at, *behind])
            if not behind:
                free.append(each)
            elif due_at > max(each.due_at, self._now):
                # If it stayed due, the sender would keep coming back for it.
                self._put_off.append({"id": each.id, "due_at": due_at})
            if each.attempts or (due_at > self._now and each.job_list_id is None):
                held_until |= dict.fromkeys(topics, due_at)
        return free

    def _topics_of(self, delivery: Delivery) -> list[Hashable]:
        """Returns what an event is about, or the jobs of an alert. Other messages have no topic."""
        if delivery.job_list_id is not None:
            return [self._job_of(part) for part in self._parts_of(delivery)]
        return [delivery.about] if delivery.about else []

    def _parts_of(self, delivery: Delivery) -> list[Delivery]:
        """Returns a carrier's parts, or `[delivery]` for an ordinary delivery."""
        return self._parts.get(delivery.id, [delivery])

    def _job_of(self, alert: Delivery) -> tuple[str, int | None]:
        """Returns a key for an alert's job, which can have one notice after another."""
        notice = self._subjects.get(alert.id)
        if notice and notice.task_id:
            return "task", notice.task_id
        return "notice", alert.todo_id

    def _job_alert(self, part: Delivery) -> JobAlert:
        notice = self._subjects.get(part.id)
        return JobAlert(self._job_of(part), part.said or "", part.how, part.output, notice)

    def _alerts_to_go_with(self, first: Delivery, lane: list[Delivery]) -> list[Delivery]:
        """Returns the untried alerts of the same list as `first`, even those that could wait."""
        untried = [each for each in lane if each.job_list_id is not None and not each.attempts]
        if first not in untried:
            return []
        # A job that has changed lists meanwhile counts for its first, so its alerts stay in order.
        list_of = {self._job_of(each): each.job_list_id for each in reversed(untried)}
        its_list = list_of[self._job_of(first)]
        return [each for each in untried if list_of[self._job_of(each)] == its_list]

    def _drop_unwanted(self, lane: list[Delivery], channel: Channel | None) -> list[Delivery]:
        """Drops the lane's deliveries that are no longer relevant, and returns the others."""
        all_parts = [part for delivery in lane for part in self._parts_of(delivery)]
        all_parts.sort(key=lambda part: part.id)
        latest = {(part.type, part.todo_id): part for part in all_parts}
        to_drop = {}
        for part in all_parts:
            is_latest = latest[part.type, part.todo_id] is part
            to_drop[part.id] = self._reason_to_drop(part, channel, is_latest)
        for part in all_parts:
            reminder = latest.get(("reminder", part.todo_id))
            # A reminder also says that a follower's to-do has come, so one message is enough.
            if _says_it_is_ready(part) and reminder and not to_drop[reminder.id]:
                to_drop[part.id] = "superseded"

        wanted = []
        for delivery in lane:
            left = []
            reasons = []
            for part in self._parts_of(delivery):
                if reason := to_drop[part.id]:
                    self._end(part, "dropped", reason, part.part_of)
                    reasons.append(reason)
                else:
                    left.append(part)
            if left:
                wanted.append(delivery)
                self._parts[delivery.id] = left
            elif delivery.id in self._parts:
                # All of this carrier's parts were dropped, so drop the carrier too.
                self._end(delivery, "dropped", reasons[0], delivery.part_of)
        return wanted

    def _reason_to_drop(
        self, delivery: Delivery, channel: Channel | None, is_latest: bool
    ) -> str | None:
        if delivery.channel_id and channel is None:
            return "removed"
        if channel and channel.suspended:
            return "suspended"
        if delivery.expires_at and delivery.expires_at < self._now:
            return "too_late"
        if not delivery.todo_id or delivery.job_list_id is not None:
            return None
        # A newer reminder for the same to-do replaces an older one. The alerts about a channel or
        # the backup form a sequence and are all sent, except that a retry is dropped if a newer
        # alert exists, since it would arrive out of order. Each reading's stands alone.
        is_a_retry = delivery.attempts and not is_of_a_reading(delivery)
        may_give_way = delivery.type == "reminder" or is_a_retry
        if may_give_way and not is_latest:
            return "superseded"
        if delivery.type == "alert":
            return None
        subject = self._subjects.get(delivery.id)
        if subject is None:
            return "closed"
        return subject.reason_not_to_tell(delivery)

    def _merge(self, parts: list[Delivery]) -> Delivery:
        """Merges these reminders or alerts, and returns the new carrier delivery."""
        first = parts[0]
        carrier = new_delivery(first.type, first.user_id, first.channel_id, self._now)
        [id] = post([carrier | {"job_list_id": first.job_list_id}])
        self._parts[id] = parts
        for part in parts:
            self._end(part, "merged", None, id)
        return session.get_one(Delivery, id)

    def _end(self, each: Delivery, status: str, reason: str | None, part_of: int | None) -> None:
        self._ended.append(
            {"id": each.id, "status": status, "reason": reason, "result": None, "part_of": part_of}
        )


def _says_it_is_ready(delivery: Delivery) -> bool:
    """Says whether a message is of a follower's new to-do, which no person gave to its assignee."""
    return delivery.type == "assigned" and delivery.said is None


def _is_mergeable(delivery: Delivery) -> bool:
    # A delivery that was already attempted may have arrived, so its retry must keep the same id.
    return delivery.type == "reminder" and bool(delivery.todo_id) and not delivery.attempts


def _is_carrier(delivery: Delivery) -> bool:
    can_merge = delivery.type == "reminder" or delivery.job_list_id is not None
    return can_merge and not delivery.todo_id


def _parts_by_carrier(pending: Collection[Delivery]) -> dict[int, list[Delivery]]:
    carriers = [each for each in pending if _is_carrier(each)]
    if not carriers:
        return {}
    merged = sa.select(Delivery).where(
        among(Delivery.user_id, {each.user_id for each in carriers}),
        among(Delivery.part_of, (each.id for each in carriers)),
        Delivery.status == "merged",
    )
    found = defaultdict(list)
    for part in session.scalars(merged.order_by(Delivery.id)):
        assert part.part_of
        found[part.part_of].append(part)
    return dict(found)
