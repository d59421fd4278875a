"""Infers whether a client still showed a to-do as recurring when its user changed it.

We serve a client's recurring file back without the RRULE. A later change with no RRULE may
therefore mean that the user turned the repeat off, or only that the client has fetched our version.
The time of the client's first fetch tells these cases apart.
"""

from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from recurring.accounts.credentials.tokens import Token
from recurring.dav.putting.last_write import LastWrite
from recurring.todos.caldav.readings import versions_read_by

# A client that fetches before it pushes sends its queued changes within this time of fetching.
_ONE_SYNC_SECONDS = 120
# If a client fetches a file this soon after creating it, the user had no time to edit it first.
_AT_ONCE_SECONDS = 5


@dataclass
class ClientView:
    """What the client knew about its recurring file when it made a change."""

    has_not_fetched: bool = False
    """The client has not fetched the file since writing it, so has not seen the RRULE removed."""
    fetched_in_this_sync: bool = False
    """This is the first write since creating the series, in the same sync as the first fetch."""
    showed_the_rule: bool = False
    """The user still saw the to-do as recurring, so the change is meant for the whole series."""

    @classmethod
    def of(
        cls, token: Token, uid: str, last: LastWrite, is_current: bool, now: datetime
    ) -> "ClientView":
        """Infers the view. `is_current` means that If-Match matched the file's current ETag."""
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
    # `modified` is 0 for a version that the client created rather than fetched.
    return min((each.given for each in since if each.modified), default=None)
