"""What each token last sent of an entry, since a client may write again before it has read."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import Any

from recurring.accounts.credentials.tokens import Token
from recurring.dav.content import Digests, digest
from recurring.dav.putting.incoming import Incoming
from recurring.todos.caldav.readings import versions_read_by
from recurring.todos.caldav.synced import Resource

_MOST_TOKENS = 8
# A client that fetches before it pushes sends what it had queued within this many seconds.
_ONE_SYNC = 120
# Nobody changes a to-do within this many seconds of making it.
_AT_ONCE = 5


@dataclass
class Sent:
    base: str
    digests: list[str]
    rule: str = ""
    series: dict[str, Any] | None = None
    """What `ClientSeries` remembers of a file that has had a rule."""
    at: int = 0
    last_read: str = ""
    """The base of the latest version that the client had been given by then."""
    began_series: bool = False

    @property
    def version(self) -> Digests:
        return Digests(*self.digests)

    def first_read_since(self, token: Token, uid: str) -> int | None:
        """Returns when the client first fetched the file after sending this, as a Unix time."""
        newest_first = reversed(versions_read_by(token, uid))
        since = takewhile(lambda each: each.base != self.last_read, newest_first)
        # A version with no time of its own is the client's, and was not fetched.
        return min((each.given for each in since if each.modified), default=None)


@dataclass
class RuleInSight:
    """Whether a client showed a file's rule when it made a change that itself carries none."""

    is_unread: bool = False
    """It has not fetched the file, and so cannot know that the rule has gone."""
    is_just_read: bool = False
    """This is its first write since making the repeat, in the sync that first fetched it."""
    is_shown: bool = False

    @classmethod
    def of(
        cls, token: Token, uid: str, sent: Sent | None, is_current: bool, now: datetime
    ) -> "RuleInSight":
        """`is_current` if its If-Match showed that it began from the file as we serve it."""
        if sent is None or not sent.rule or is_current:
            return cls()
        read_at = sent.first_read_since(token, uid)
        if read_at is None:
            return cls(is_unread=True, is_shown=True)
        if not sent.began_series or now.timestamp() - read_at > _ONE_SYNC:
            return cls()
        return cls(is_just_read=True, is_shown=read_at - sent.at >= _AT_ONCE)


def last_sent(token: Token, by_token: dict[str, Any]) -> Sent | None:
    found = by_token.get(str(token.id))
    return Sent(**found) if found else None


def sent_since(token: Token, resource: Resource, base: str) -> Digests | None:
    """What it last wrote, if it has not read since it was given `base`."""
    sent = last_sent(token, resource.sent)
    return sent.version if sent and sent.base == base else None


def note_put(
    token: Token,
    resource: Resource,
    incoming: Incoming,
    series: dict[str, Any] | None,
    now: datetime,
) -> None:
    earlier = last_sent(token, resource.sent)
    sent = Sent(incoming.base, list(incoming.digests), incoming.rule, series, int(now.timestamp()))
    if series:
        sent.last_read = _last_read(token, incoming.uid)
        sent.began_series = not (earlier and earlier.series)
        if earlier and earlier.digests == sent.digests:
            # A client that missed our answer sends the same file again.
            sent.began_series |= earlier.began_series
    note(token, resource, sent)


def note_move(token: Token, resource: Resource, uid: str, list_id: int | None) -> None:
    """So that to PUT it back, before it has read again, is a move too."""
    base = _last_read(token, uid)
    if had := sent_since(token, resource, base) or Digests.in_base(base, uid):
        digests = list(had._replace(list_id=digest(str(list_id))))
        earlier = last_sent(token, resource.sent) or Sent(base, digests)
        note(token, resource, replace(earlier, base=base, digests=digests))


def note(token: Token, resource: Resource, sent: Sent) -> None:
    others = [each for each in resource.sent.items() if each[0] != str(token.id)]
    resource.sent = dict([*others[1 - _MOST_TOKENS :], (str(token.id), asdict(sent))])


def _last_read(token: Token, uid: str) -> str:
    versions = versions_read_by(token, uid)
    return versions[-1].base if versions else ""
