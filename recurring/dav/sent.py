"""What each token last sent of an entry, since a client may write again before it has read."""

from typing import Any

from recurring.accounts.tokens import Token
from recurring.dav.content import Digests, digest
from recurring.dav.incoming import Incoming
from recurring.todos.readings import versions_read_by
from recurring.todos.synced import Resource

_MOST_TOKENS = 8


def last_sent(token: Token, resource: Resource) -> dict[str, Any] | None:
    found: dict[str, Any] | None = resource.sent.get(str(token.id))
    return found


def sent_since(token: Token, resource: Resource, base: str) -> Digests | None:
    """What it last wrote, if it has not read since it was given `base`."""
    sent = last_sent(token, resource)
    return Digests._make(sent["digests"]) if sent and sent["base"] == base else None


def note_put(
    token: Token, resource: Resource, incoming: Incoming, series: dict[str, Any] | None
) -> None:
    sent = {"base": incoming.base, "digests": list(incoming.digests)}
    _note(token, resource, sent | {"rule": incoming.rule, "series": series})


def note_move(token: Token, resource: Resource, uid: str, list_id: int | None) -> None:
    """So that to PUT it back, before it has read again, is a move too."""
    base = next((each.base for each in reversed(versions_read_by(token, uid))), "")
    if had := sent_since(token, resource, base) or Digests.in_base(base, uid):
        moved = {"base": base, "digests": list(had._replace(list_id=digest(str(list_id))))}
        _note(token, resource, (last_sent(token, resource) or {"rule": ""}) | moved)


def _note(token: Token, resource: Resource, sent: dict[str, Any]) -> None:
    others = [each for each in resource.sent.items() if each[0] != str(token.id)]
    resource.sent = dict([*others[1 - _MOST_TOKENS :], (str(token.id), sent)])
