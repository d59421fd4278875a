"""Answers a poll or a refresh with 204, and draws nothing, while the page's tag still holds.

A tag is `FROM.UNTIL.SIGNATURE`. It holds between those two times, for as long as all that it signs
is the same: the release, the request, the cookie, the revisions of the account and its households,
and the parts that the browser is showing. Anything else is drawn, and gets a new tag.
"""

import hmac
import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from flask import Flask, Response, g, request
from flask import session as cookie

from recurring.accounts.credentials.credential import hash_secret
from recurring.accounts.credentials.list_invitations import ListInvitation
from recurring.accounts.credentials.logins import LOGIN_LASTS, Login
from recurring.changes.revisions import revisions_query
from recurring.config import settings
from recurring.forecast.horizon import next_change
from recurring.outages import ClockState, is_outage
from recurring.schedule import ZONE_RULES
from recurring.storage.db import session
from recurring.web import assets
from recurring.web.htmx.parts import opened, stamps_drawn, stamps_shown
from recurring.web.visitor import at_a_glance, in_background, is_refresh, me, my_login, now

# These show nothing but rows that the revisions cover. The admin's pages show every account's.
TAGGED_VIEWS = frozenset(
    (
        "days.today",
        "upcoming.show",
        "lists.show",
        "board.show",
        "activity.show",
        "members.index",
        "task_list.index",
        "tasks.show",
    )
)
# In seconds. It is a range, so that tabs which were drawn together do not all expire together.
LASTS_AT_MOST = (600, 1200)
_PAGES_VARY_BY = ("Accept-Language", "Recurring-Copy")

_USER = sa.select(Login.user_id).where(Login.secret_hash == sa.bindparam("hash")).scalar_subquery()
_STATE = revisions_query(_USER).add_columns(
    sa.select(ClockState.last_tick_at).scalar_subquery(),
    sa.exists().where(ListInvitation.invitee_id == _USER),
)


class _State(NamedTuple):
    """What a tag signs of the database."""

    revisions: list[tuple[int, int]]
    is_clock_down: bool


def install(app: Flask) -> None:
    """Call this before `visitor.install`. A tag's revisions must be read before any other row."""
    app.before_request(_answer_a_poll)
    app.after_request(_send_tag)
    app.jinja_env.globals.update(page_tag=page_tag, changes_at=changes_at)


def install_after_login(app: Flask) -> None:
    app.before_request(_answer_a_refresh)


def changes_at(moment: datetime | None) -> str:
    """Notes a moment at which this page will change by itself, and which `next_change` lacks.

    Returns nothing to draw, for templates.
    """
    if moment and moment >= now():
        g.setdefault("changes_at", []).append(moment)
    return ""


def page_tag() -> str:
    """Returns the tag of the page whose parts have just been drawn, or "" if it can have none."""
    state: _State | None = g.get("state_at_start")
    if state is None:
        return ""
    until = min(
        next_change(me(), now()),
        my_login().last_used_at + LOGIN_LASTS,
        now() + timedelta(seconds=random.randint(*LASTS_AT_MOST)),
        *g.get("changes_at", ()),
    )
    # The clock may have ticked since the state was read, and this is what the page says of it.
    state = state._replace(is_clock_down=is_outage(at_a_glance().last_tick_at, now()))
    return _signed(_in_seconds(now()), _in_seconds(until), state, stamps_drawn())


def _answer_a_poll() -> Response | None:
    """A poll is not a visit, and only a valid login is given a tag, so this needs no other hook."""
    if request.method != "GET" or request.endpoint not in TAGGED_VIEWS:
        return None
    g.state_at_start = _read_state()
    if in_background() and _tag_holds(g.state_at_start):
        return Response(status=204)
    return None


def _answer_a_refresh() -> Response | None:
    """A refresh is a visit, which may have woken the account, so its state is read again."""
    if not g.get("state_at_start") or not is_refresh() or in_background():
        return None
    if _tag_holds(g.state_at_start) and _tag_holds(_read_state()):
        return Response(status=204)
    return None


def _send_tag(response: Response) -> Response:
    if g.get("is_difference") and g.get("state_at_start") and response.status_code < 300:
        response.headers["Recurring-Tag"] = page_tag()
    return response


def _read_state() -> _State | None:
    """Returns None if the cookie names no login, or if the account's pages can have no tag."""
    secret = cookie.get("_user_id")
    if secret is None:
        return None
    rows = session.connection().execute(_STATE, {"hash": hash_secret(secret)}).all()
    if not rows:
        return None
    _, _, last_tick_at, is_invited = rows[0]
    # An invitation names a list and a person whose revisions the account does not see.
    if is_invited:
        return None
    return _State([(row[0], row[1]) for row in rows], is_outage(last_tick_at, now()))


def _tag_holds(state: _State | None) -> bool:
    tag = request.headers.get("Recurring-Tag", "")
    try:
        start, until = map(int, tag.split(".")[:2])
    except ValueError:
        return False
    if state is None or not start <= _in_seconds(now()) < until:
        return False
    expected = _signed(start, until, state, stamps_shown())
    return hmac.compare_digest(tag.encode(errors="replace"), expected.encode())


def _signed(start: int, until: int, state: _State, stamps: Iterable[str]) -> str:
    configured = settings()
    basis = (
        (start, until, state),
        (assets.digest(), ZONE_RULES, configured.base_url, configured.signup),
        (request.host, request.full_path, opened()),
        [request.headers.get(name) for name in _PAGES_VARY_BY],
        sorted(item for item in cookie.items() if item[0] != "_flashes"),
        # A browser keeps a part that holds typing, and must be offered the new one again.
        sorted(stamps),
    )
    signature = hmac.digest(configured.secret_key.encode(), repr(basis).encode(), "sha256")
    return f"{start}.{until}.{signature[:12].hex()}"


def _in_seconds(moment: datetime) -> int:
    return int(moment.timestamp())
