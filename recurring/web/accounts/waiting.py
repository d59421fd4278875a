"""Remembers, for a few minutes, a person whom the provider let in but who has no account linked.

It is kept in the signed cookie of the browser that went to the provider, so no address can hand it
to someone else's browser. Signing out ends it.
"""

from dataclasses import asdict
from datetime import timedelta
from typing import NamedTuple

from flask import session as cookie

from recurring.accounts.provider import Vouched
from recurring.accounts.user import User
from recurring.config import settings
from recurring.web.visitor import now

LASTS = timedelta(minutes=10)
_KEY = "waiting"


class Waiting(NamedTuple):
    person: Vouched
    account: str | None
    """The email of the only account that they can be linked to, or None if they are to make one."""
    back: str
    since: float


def keep(waiting: Waiting) -> None:
    cookie[_KEY] = [asdict(waiting.person), *waiting[1:]]


def forget() -> None:
    cookie.pop(_KEY, None)


def to_link_to(user: User) -> Waiting | None:
    return _waiting_for(user.email)


def newcomer() -> Vouched | None:
    waiting = _waiting_for(None)
    return waiting.person if waiting else None


def _waiting_for(account: str | None) -> Waiting | None:
    provider = settings().oidc
    if _KEY not in cookie or provider is None:
        return None
    person, *rest = cookie[_KEY]
    waiting = Waiting(Vouched(**person), *rest)
    is_recent = abs(now().timestamp() - waiting.since) <= LASTS.total_seconds()
    is_theirs = waiting.account == account and waiting.person.issuer == provider.issuer
    return waiting if is_recent and is_theirs else None
