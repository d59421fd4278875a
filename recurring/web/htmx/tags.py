"""Makes and checks the tag that says for how long a drawn page stays right.

A tag is `FROM.UNTIL.SIGNATURE`. It holds between those two times, for as long as all that it signs
is the same: the release, the request, the cookie, the revisions of the account and its households,
and the parts that the browser is showing.

A page is given a draft, whose UNTIL leaves out the account's next change. Finding that takes a
query, which nobody then waits for: the first poll runs it, and is given the finished tag.
"""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from flask import Request

from recurring.accounts.credentials.credential import Credential, hash_secret
from recurring.accounts.credentials.list_invitations import ListInvitation
from recurring.accounts.credentials.list_links import ListLink
from recurring.accounts.credentials.logins import Login
from recurring.accounts.credentials.proxy import BELIEVED
from recurring.changes.revisions import revisions_query
from recurring.config import Settings
from recurring.forecast.horizon import next_change
from recurring.outages import ClockState, is_outage
from recurring.schedule import ZONE_RULES
from recurring.web import assets
from recurring.web.htmx.parts import opened
from recurring.web.wall.addresses import link_secret_in

_PAGES_VARY_BY = ("Host", "Accept-Language", "Recurring-Copy")
_DRAFT = "-draft"
_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


def _state_query(kind: type[Credential]) -> sa.Executable:
    """Returns the query for the state of the account whose credential has the bound `hash`."""
    user_id = sa.select(kind.user_id).where(kind.secret_hash == sa.bindparam("hash"))
    is_invited = sa.exists().where(ListInvitation.invitee_id == user_id.scalar_subquery())
    state = revisions_query(user_id.scalar_subquery()).add_columns(
        sa.select(ClockState.last_tick_at).scalar_subquery(),
        # A link's pages show no invitations.
        is_invited if kind is Login else sa.false(),
    )
    return state.execution_options(prepare=True)


_STATE_BY_LOGIN = _state_query(Login)
_STATE_BY_LINK = _state_query(ListLink)


class State(NamedTuple):
    """What a tag signs of the database."""

    revisions: list[tuple[int, int]]
    is_clock_down: bool


class _Span(NamedTuple):
    """When a tag holds."""

    start: int
    """In microseconds, since what was written earlier in the same second is not still to come."""
    until: int
    """In seconds."""
    is_draft: bool

    @property
    def drawn_at(self) -> datetime:
        return _EPOCH + self.start * _MICROSECOND

    def covers(self, moment: datetime) -> bool:
        return self.start <= _in_microseconds(moment) and moment.timestamp() < self.until


def _in_microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


@dataclass
class Tagger:
    """Works on the tags of one request. It needs none of Flask's contexts."""

    settings: Settings
    request: Request
    cookie: Mapping[str, Any]
    now: datetime

    def read_state(self, connection: sa.Connection) -> State | None:
        """Returns the state of the request's login or link, or None if its pages have no tag."""
        query = _STATE_BY_LINK
        secret = link_secret_in(self.request)
        if secret is None:
            query = _STATE_BY_LOGIN
            secret = self.cookie.get("_user_id")
        if secret is None:
            return None
        rows = connection.execute(query, {"hash": hash_secret(secret)}).all()
        if not rows:
            return None
        _, _, last_tick_at, is_invited = rows[0]
        # An invitation names a list and a person whose revisions the account does not see.
        if is_invited:
            return None
        return State([(row[0], row[1]) for row in rows], is_outage(last_tick_at, self.now))

    def draft(self, state: State, stamps: Iterable[str], until: datetime) -> str:
        span = _Span(_in_microseconds(self.now), int(until.timestamp()), is_draft=True)
        return self._signed(state, stamps, span)

    def may_hold(self, state: State) -> bool:
        """Returns whether the request's tag holds, but for a draft's next change."""
        return self._span_signed(state) is not None

    def confirm(self, connection: sa.Connection) -> str | None:
        """Returns the request's tag, finished, if drawing its page would find nothing new."""
        state = self.read_state(connection)
        span = self._span_signed(state) if state else None
        if state is None or span is None:
            return None
        if not span.is_draft:
            return self.request.headers["Recurring-Tag"]
        # A write since the state was read could mislead this, but the next poll sees its revision.
        changes_at = next_change(connection, [id for id, _ in state.revisions], span.drawn_at)
        span = _Span(span.start, min(span.until, int(changes_at.timestamp())), is_draft=False)
        return self._signed(state, self._shown(), span) if span.covers(self.now) else None

    def _span_signed(self, state: State) -> _Span | None:
        """Returns the span of the request's tag, if that is still running and signs this state."""
        tag = self.request.headers.get("Recurring-Tag", "")
        try:
            start, until = map(int, tag.split(".")[:2])
        except ValueError:
            return None
        span = _Span(start, until, tag.endswith(_DRAFT))
        if not span.covers(self.now):
            return None
        expected = self._signed(state, self._shown(), span)
        is_ours = hmac.compare_digest(tag.encode(errors="replace"), expected.encode())
        return span if is_ours else None

    def _shown(self) -> list[str]:
        return self.request.headers.get("Recurring-Parts", "").split()

    def _signed(self, state: State, stamps: Iterable[str], span: _Span) -> str:
        request = self.request
        settings = self.settings
        basis = (
            (span, state),
            (assets.digest(), ZONE_RULES, settings.base_url, settings.signup),
            (request.path, request.query_string, opened(request)),
            [request.headers.get(name) for name in _PAGES_VARY_BY],
            # A poll that the proxy signs for someone else must reach the check of its login.
            request.environ.get(BELIEVED),
            sorted(item for item in self.cookie.items() if item[0] != "_flashes"),
            # A browser keeps a part that holds typing, and must be offered the new one again.
            sorted(stamps),
        )
        signature = hmac.digest(settings.secret_key.encode(), repr(basis).encode(), "sha256")
        ending = _DRAFT if span.is_draft else ""
        return f"{span.start}.{span.until}.{signature[:12].hex()}{ending}"
