"""Finds the channels that should receive a message."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import LISTENING, Channel
from recurring.accounts.members import accounts_in
from recurring.storage.db import session
from recurring.storage.many_ids import among


class Listener(NamedTuple):
    """A channel that receives some kind of message, and when it started listening."""

    user_id: int
    channel_id: int
    since: datetime


class Audience:
    """Finds the channels to remind about to-dos owned by the given accounts and households."""

    def __init__(self, user_ids: Collection[int], household_ids: Collection[int]) -> None:
        self._members = accounts_in(household_ids)
        members = (id for each in self._members.values() for id in each.values())
        self._channels = listeners({*user_ids, *members}, "reminder")

    def of(
        self,
        owner_id: int,
        assignee_id: int | None,
        is_escalation: bool,
        is_spared: Callable[[int], bool],
    ) -> list[Listener]:
        """Returns the channels to remind about a to-do.

        In a shared list, a reminder goes to the assignee. It goes to all the other members instead
        if it is an escalation, if the to-do is unassigned, or if the assignee has no account.
        A member whose id `is_spared` gets only an escalation, or a reminder of their own.
        """
        if owner_id not in self._members:
            # A private to-do has nobody to be escalated to.
            return [] if is_escalation else self._channels[owner_id]
        accounts = self._members[owner_id]
        if is_escalation:
            told = [user_id for id, user_id in accounts.items() if id != assignee_id]
        elif assignee_id not in accounts:
            told = [user_id for id, user_id in accounts.items() if not is_spared(id)]
        else:
            told = [accounts[assignee_id]]
        return [each for user_id in told for each in self._channels[user_id]]


def listeners(user_ids: Collection[int], kind: str) -> defaultdict[int, list[Listener]]:
    """Returns the channels that want that kind of message, by account id."""
    found = defaultdict[int, list[Listener]](list)
    if not user_ids:
        return found
    wants_it = sa.cast(Channel.kinds, sa.Text).contains(json.dumps(kind))
    columns = sa.select(Channel.user_id, Channel.id, Channel.listening_since)
    query = columns.where(among(Channel.user_id, user_ids), LISTENING, wants_it)
    for row in session.connection().execute(query.order_by(Channel.id)).all():
        listener = Listener._make(row)
        found[listener.user_id].append(listener)
    return found
