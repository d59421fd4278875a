"""Puts a transaction's events in the outbox, for each channel that asks for them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import LISTENING, Channel
from recurring.accounts.members import Member
from recurring.reminders.delivery import PENDING, Delivery, new_delivery, post
from recurring.reminders.events import runs, todos
from recurring.reminders.events.event import Event
from recurring.reminders.events.todos import Happening
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.storage.session_state import Uncommitted

# A change to more to-dos than this is told as one `bulk`.
MOST_APART = 100
# Past this many on one channel, further events are only counted, in a `bulk`.
MOST_WAITING = 5000


class _Subscriber(NamedTuple):
    """A channel that asks for events."""

    channel_id: int
    user_id: int
    kinds: frozenset[str]


_Subscribers = dict[int, list[_Subscriber]]
"""By owner id, the channels of the accounts that can see that owner's rows."""


def post_noted(uncommitted: Uncommitted, now: datetime) -> None:
    """Posts the events of all that a transaction has done. Call it as that commits."""
    has_news = (
        uncommitted.new_todo_ids
        or uncommitted.earlier_states
        or uncommitted.taken_back
        or uncommitted.run_ids
    )
    if not (has_news and uncommitted.events_may_be_wanted):
        return
    subscribers = _subscribers({id for id in uncommitted.owner_ids if id})
    if not subscribers:
        return
    events = _of_todos(uncommitted, subscribers)
    for owner_id, event in runs.ended(uncommitted.run_ids):
        for subscriber in subscribers.get(owner_id, ()):
            if event.type in subscriber.kinds:
                events[subscriber].append(event)
    post(list(_deliveries(events, now)))


def _subscribers(owner_ids: Collection[int]) -> _Subscribers:
    columns = (Channel.id, Channel.user_id, sa.cast(Channel.kinds, sa.Text))
    asks = (Channel.wants_events, LISTENING)
    own = sa.select(Channel.user_id.label("owner_id"), *columns)
    shared = sa.select(Member.household_id, *columns).join_from(
        Member, Channel, Channel.user_id == Member.user_id
    )
    query: sa.Executable = sa.union_all(
        own.where(among(Channel.user_id, owner_ids), *asks),
        shared.where(among(Member.household_id, owner_ids), *asks),
    )
    found = defaultdict(list)
    for owner_id, channel_id, user_id, kinds in session.connection().execute(query):
        found[owner_id].append(_Subscriber(channel_id, user_id, frozenset(json.loads(kinds))))
    return dict(found)


def _of_todos(
    uncommitted: Uncommitted, subscribers: _Subscribers
) -> defaultdict[_Subscriber, list[Event]]:
    """Returns each channel's events about to-dos, or the `bulk` that stands for them."""
    wanted = defaultdict[_Subscriber, list[Happening]](list)
    for each in todos.happenings(uncommitted, subscribers):
        for subscriber in subscribers[each.owner_id]:
            if each.type in subscriber.kinds:
                wanted[subscriber].append(each)

    events = defaultdict[_Subscriber, list[Event]](list)
    apart = {}
    for subscriber, its in wanted.items():
        count = len({each.todo_id for each in its})
        if uncommitted.is_an_import:
            events[subscriber].append(Event.bulk("import", count))
        # The tick has no actor. What it happens to put in one batch is not one change.
        elif uncommitted.actor_id and count > MOST_APART:
            events[subscriber].append(Event.bulk("change", count))
        else:
            apart[subscriber] = its
    detailed = todos.events_for(uncommitted, {each for its in apart.values() for each in its})
    for subscriber, its in apart.items():
        events[subscriber] += [detailed[each] for each in its]
    return events


def _deliveries(events: dict[_Subscriber, list[Event]], now: datetime) -> Iterator[dict[str, Any]]:
    waiting = _waiting([subscriber.channel_id for subscriber in events])
    for subscriber, its in events.items():
        room = max(MOST_WAITING - waiting.get(subscriber.channel_id, 0), 0)
        fitting = its[:room]
        left_out = sum(each.facts.get("count", 1) for each in its[room:])
        if left_out and not _add_to_backlog(subscriber.channel_id, left_out):
            fitting.append(Event.bulk("backlog", left_out))
        for event in fitting:
            yield new_delivery(
                event.type, subscriber.user_id, subscriber.channel_id, now, **event.columns
            )


def _waiting(channel_ids: Collection[int]) -> dict[int | None, int]:
    """Returns how many deliveries each of these channels has in the outbox."""
    if not channel_ids:
        return {}
    counts = sa.select(Delivery.channel_id, sa.func.count()).group_by(Delivery.channel_id)
    return dict(
        session.execute(counts.where(among(Delivery.channel_id, channel_ids), PENDING)).all()
    )


def _add_to_backlog(channel_id: int, count: int) -> bool:
    """Adds to the count of the channel's `bulk` for a backlog. Returns False if it has none."""
    # One that has been tried may have arrived, so its body must stay as it is.
    untried = sa.select(Delivery).where(
        Delivery.channel_id == channel_id,
        PENDING,
        Delivery.about == "backlog",
        Delivery.attempts == 0,
    )
    backlog = session.scalar(locked(untried.order_by(Delivery.id.desc()).limit(1), skip=True))
    if backlog is None:
        return False
    count += json.loads(backlog.facts or "")["count"]
    backlog.facts = Event.bulk("backlog", count).columns["facts"]
    return True
