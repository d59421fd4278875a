"""Which channels are told of what."""

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import LISTENING, Channel
from recurring.accounts.members import accounts_in
from recurring.storage import bulk
from recurring.storage.db import session


class Listener(NamedTuple):
    user_id: int
    channel_id: int
    since: datetime


class Audience:
    """Who is reminded of the to-dos of some accounts and households."""

    def __init__(self, user_ids: Collection[int], household_ids: Collection[int]) -> None:
        self._members = accounts_in(household_ids)
        members = (id for each in self._members.values() for id in each.values())
        self._channels = listeners({*user_ids, *members}, "reminder")

    def of(self, owner_id: int, assignee_id: int | None, is_escalation: bool) -> list[Listener]:
        """The assignee or, if it is anyone's or they have no login, every member."""
        if owner_id not in self._members:
            return [] if is_escalation else self._channels[owner_id]
        accounts = self._members[owner_id]
        if is_escalation or assignee_id not in accounts:
            told = [user_id for id, user_id in accounts.items() if id != assignee_id]
        else:
            told = [accounts[assignee_id]]
        return [each for user_id in told for each in self._channels[user_id]]


def listeners(user_ids: Collection[int], kind: str) -> defaultdict[int, list[Listener]]:
    """Each account's channels that want that kind of message."""
    found = defaultdict[int, list[Listener]](list)
    wants_it = sa.cast(Channel.kinds, sa.Text).contains(json.dumps(kind))
    query = sa.select(Channel.user_id, Channel.id, Channel.listening_since).order_by(Channel.id)
    theirs = query.where(bulk.among(Channel.user_id, user_ids), LISTENING, wants_it)
    for row in session.connection().execute(theirs).all() if user_ids else ():
        found[row[0]].append(Listener._make(row))
    return found
