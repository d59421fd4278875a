"""Tells whether a client still showed its repeat's rule when it sent a change that has none."""

from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from recurring.accounts.credentials.tokens import Token
from recurring.dav.putting.last_write import LastWrite
from recurring.todos.caldav.readings import versions_read_by

# A client that fetches before it pushes sends what it had queued within this time.
_ONE_SYNC_SECONDS = 120
# If a client fetches its new file this soon, its user cannot have changed it in between.
_AT_ONCE_SECONDS = 5


@dataclass
class ClientView:
    has_not_fetched: bool = False
    """The client cannot know yet that we serve its file with no rule."""
    fetched_in_this_sync: bool = False
    """This is its first write since it made the repeat, in the sync that first fetched the file."""
    showed_the_rule: bool = False

    @classmethod
    def of(
        cls, token: Token, uid: str, last: LastWrite, is_current: bool, now: datetime
    ) -> "ClientView":
        """`is_current` says that its If-Match was that of the file as we serve it."""
        if is_current or not last.rule:
            return cls()
        fetched_at = _first_fetch_since(token, uid, last)
        if fetched_at is None:
            return cls(has_not_fetched=True, showed_the_rule=True)
        if not last.began_series or now.timestamp() - fetched_at > _ONE_SYNC_SECONDS:
            return cls()
        had_time_to_change_it = fetched_at - last.at >= _AT_ONCE_SECONDS
        return cls(fetched_in_this_sync=True, showed_the_rule=had_time_to_change_it)


def _first_fetch_since(token: Token, uid: str, last: LastWrite) -> int | None:
    """Returns when the client first fetched the file after its last write, as a Unix time."""
    newest_first = reversed(versions_read_by(token, uid))
    since = takewhile(lambda each: each.base != last.last_read, newest_first)
    # A version with no time of its own is one that the client made, and did not fetch.
    return min((each.given for each in since if each.modified), default=None)
