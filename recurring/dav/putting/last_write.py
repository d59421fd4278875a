"""Remembers each client's last write of a file. A client is identified by its token.

A client may write twice without fetching in between. Its second write must then be compared with
its first, and not with the older version named in its base line.
"""

from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from recurring.accounts.credentials.tokens import Token
from recurring.dav.content import Digests, digest
from recurring.dav.putting.incoming import Incoming
from recurring.todos.caldav.readings import versions_read_by
from recurring.todos.caldav.synced import Resource

_MOST_TOKENS = 8
# How far apart a move's PUT and DELETE can be, since a sync can be cut off between them.
MOVE_TAKES = timedelta(days=1)


@dataclass
class LastWrite:
    """A client's last write of a file. Stored as JSON in `Resource.sent`, so rename no field."""

    base: str
    digests: list[str]
    rule: str = ""
    series: dict[str, Any] | None = None
    """The `ClientSeries.memory` of a file that has had a rule."""
    at: int = 0
    """When the write arrived, as a Unix time."""
    last_read: str = ""
    """The base line of the latest version that the client had fetched before this write."""
    began_series: bool = False
    """Whether this is the write that created the series, or a retry of that write."""
    stamp: int = 0
    """The DTSTAMP of a file that has had a rule, as a Unix time."""
    awaits_delete: bool = False
    """Whether it began a move that was ignored, so that the DELETE which ends that must be too."""

    @property
    def version(self) -> Digests:
        return Digests(*self.digests)


def last_write(token: Token, resource: Resource | None) -> LastWrite | None:
    stored = resource.sent.get(str(token.id)) if resource else None
    return LastWrite(**stored) if stored else None


def written_since(token: Token, resource: Resource | None, base: str) -> Digests | None:
    """Returns what the client last wrote, if it has not read the file since it was given `base`."""
    last = last_write(token, resource)
    if last and last.base == base:
        return last.version
    return None


def note_put(
    token: Token,
    resource: Resource,
    incoming: Incoming,
    series: dict[str, Any] | None,
    now: datetime,
    awaits_delete: bool = False,
) -> None:
    write = LastWrite(
        base=incoming.base,
        digests=list(incoming.digests),
        rule=incoming.rule,
        series=series,
        at=int(now.timestamp()),
        awaits_delete=awaits_delete,
    )
    if series:
        write.stamp = incoming.stamp
        write.last_read = _last_read(token, incoming.uid)
        write.began_series = _begins_a_series(write, last_write(token, resource))
    save_last_write(token, resource, write)


def note_move(token: Token, resource: Resource, uid: str, list_id: int | None) -> None:
    """Records a MOVE as a change of list, so that a later PUT to the old calendar moves it back."""
    base = _last_read(token, uid)
    version = written_since(token, resource, base) or Digests.in_base(base, uid)
    if version is None:
        return
    digests = list(version._replace(list_id=digest(str(list_id))))
    earlier = last_write(token, resource) or LastWrite(base, digests)
    save_last_write(token, resource, replace(earlier, base=base, digests=digests))


def save_last_write(token: Token, resource: Resource, write: LastWrite) -> None:
    """Saves the token's write, and forgets those of all but the latest few tokens."""
    oldest_first = [*writes_of_others(token, resource).items(), (str(token.id), asdict(write))]
    resource.sent = dict(oldest_first[-_MOST_TOKENS:])
    if write.series:
        resource.repeated = True


def writes_of_others(token: Token, resource: Resource) -> dict[str, Any]:
    """Returns `Resource.sent` without this token's write."""
    return {id: each for id, each in resource.sent.items() if id != str(token.id)}


def _begins_a_series(write: LastWrite, earlier: LastWrite | None) -> bool:
    if earlier is None or not earlier.series:
        return True
    # A client that missed our answer sends the same file again.
    return earlier.began_series and earlier.digests == write.digests


def _last_read(token: Token, uid: str) -> str:
    versions = versions_read_by(token, uid)
    return versions[-1].base if versions else ""
