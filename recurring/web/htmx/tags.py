"""Makes and checks the tag that says for how long a drawn page stays right.

A tag is `FROM.UNTIL.SIGNATURE`. It holds between those two times, for as long as all that it signs
is the same: the release, the request, the cookie, the revisions of the account and its households,
and the parts that the browser is showing.
"""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from flask import Request

from recurring.accounts.credentials.credential import hash_secret
from recurring.accounts.credentials.list_invitations import ListInvitation
from recurring.accounts.credentials.logins import Login
from recurring.changes.revisions import revisions_query
from recurring.config import Settings
from recurring.outages import ClockState, is_outage
from recurring.schedule import ZONE_RULES
from recurring.web import assets
from recurring.web.htmx.parts import opened

_PAGES_VARY_BY = ("Host", "Accept-Language", "Recurring-Copy")

_USER = sa.select(Login.user_id).where(Login.secret_hash == sa.bindparam("hash")).scalar_subquery()
_STATE = revisions_query(_USER).add_columns(
    sa.select(ClockState.last_tick_at).scalar_subquery(),
    sa.exists().where(ListInvitation.invitee_id == _USER),
)


class State(NamedTuple):
    """What a tag signs of the database."""

    revisions: list[tuple[int, int]]
    is_clock_down: bool


@dataclass
class Tagger:
    """Works on the tags of one request. It needs none of Flask's contexts."""

    settings: Settings
    request: Request
    cookie: Mapping[str, Any]
    now: datetime

    def read_state(self, connection: sa.Connection) -> State | None:
        """Returns None if the cookie names no login, or if the account's pages can have no tag."""
        secret = self.cookie.get("_user_id")
        if secret is None:
            return None
        rows = connection.execute(_STATE, {"hash": hash_secret(secret)}).all()
        if not rows:
            return None
        _, _, last_tick_at, is_invited = rows[0]
        # An invitation names a list and a person whose revisions the account does not see.
        if is_invited:
            return None
        return State([(row[0], row[1]) for row in rows], is_outage(last_tick_at, self.now))

    def make(self, state: State, stamps: Iterable[str], until: datetime) -> str:
        return self._signed(state, stamps, int(self.now.timestamp()), int(until.timestamp()))

    def holds(self, state: State | None) -> bool:
        """Returns whether the request's tag shows that drawing its page would find nothing new."""
        tag = self.request.headers.get("Recurring-Tag", "")
        try:
            start, until = map(int, tag.split(".")[:2])
        except ValueError:
            return False
        if state is None or not start <= self.now.timestamp() < until:
            return False
        shown = self.request.headers.get("Recurring-Parts", "").split()
        expected = self._signed(state, shown, start, until)
        return hmac.compare_digest(tag.encode(errors="replace"), expected.encode())

    def _signed(self, state: State, stamps: Iterable[str], start: int, until: int) -> str:
        request, settings = self.request, self.settings
        basis = (
            (start, until, state),
            (assets.digest(), ZONE_RULES, settings.base_url, settings.signup),
            (request.path, request.query_string, opened(request)),
            [request.headers.get(name) for name in _PAGES_VARY_BY],
            sorted(item for item in self.cookie.items() if item[0] != "_flashes"),
            # A browser keeps a part that holds typing, and must be offered the new one again.
            sorted(stamps),
        )
        signature = hmac.digest(settings.secret_key.encode(), repr(basis).encode(), "sha256")
        return f"{start}.{until}.{signature[:12].hex()}"
