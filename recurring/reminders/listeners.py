"""Which channels are told of what."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.channel import LISTENING, Channel
from recurring.db import session


class Listener(NamedTuple):
    user_id: int
    channel_id: int
    since: datetime


def listeners(user_ids: Collection[int], kind: str) -> defaultdict[int, list[Listener]]:
    """Each account's channels that want that kind of message."""
    found = defaultdict[int, list[Listener]](list)
    query = sa.select(Channel.kinds, Channel.user_id, Channel.id, Channel.listening_since)
    theirs = query.where(bulk.among(Channel.user_id, user_ids), LISTENING).order_by(Channel.id)
    for row in session.connection().execute(theirs) if user_ids else ():
        if kind in row.kinds:
            found[row.user_id].append(Listener._make(row[1:]))
    return found
