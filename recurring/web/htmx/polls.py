"""Gives pages their tags, and answers a poll or a refresh with 204 while its tag holds."""

import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

import sqlalchemy as sa
from flask import Flask, Request, Response, g, request
from flask import session as cookie
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import BadSignature
from sqlalchemy.exc import SQLAlchemyError

from recurring import clock
from recurring.accounts.credentials.logins import LOGIN_LASTS
from recurring.config import settings
from recurring.outages import is_outage
from recurring.storage import schema_version
from recurring.storage.db import db, session
from recurring.web.htmx.parts import is_a_copy, stamps_drawn
from recurring.web.htmx.tags import State, Tagger
from recurring.web.offline.server_time import time_header
from recurring.web.visitor import at_a_glance, in_background, is_refresh, my_login, now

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
        "status.show",
        "wall.show",
        "wall.enter",
    )
)
# In seconds. It is a range, so that tabs which were drawn together do not all expire together.
LASTS_AT_MOST = (1800, 3600)
_MOST_COOKIES = 8192


def install(app: Flask) -> None:
    """Gives pages their tags. Call it before `visitor.install`, so revisions are read first."""
    app.before_request(_read_state)
    app.after_request(_send_tag)
    app.jinja_env.globals.update(page_tag=page_tag, changes_at=changes_at)


def install_after_login(app: Flask) -> None:
    app.before_request(_answer_a_refresh)


def install_short_cut(app: Flask) -> None:
    """Answers polls ahead of Flask, whose contexts and hooks would be most of their cost.

    A poll is not a visit, and only a valid login or link is given a tag, so it needs no hooks.
    """
    draw = app.wsgi_app
    with app.app_context():
        engine = db.engine
    signer = SecureCookieSessionInterface().get_signing_serializer(app)
    assert signer is not None, "the application has a secret key"
    # Opening a cookie is a third of a poll. Its age needs no check, since a tag ends much sooner.
    contents_of = lru_cache(_MOST_COOKIES)(signer.loads)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_a_poll = environ["REQUEST_METHOD"] == "GET" and "HTTP_RECURRING_BACKGROUND" in environ
        if not (is_a_poll and environ.get("HTTP_RECURRING_TAG")):
            return draw(environ, start_response)
        asked = Request(environ, populate_request=False)
        try:
            its_cookie = contents_of(asked.cookies.get(app.config["SESSION_COOKIE_NAME"], ""))
        except BadSignature:
            its_cookie = {}
        tagger = Tagger(app.config["SETTINGS"], asked, its_cookie, clock.now())
        tag = _confirm_if_readable(tagger, engine)
        if tag is None:
            return draw(environ, start_response)
        environ["recurring.route"] = "(poll)"
        headers = [("Cache-Control", "no-store"), time_header(tagger.now), ("Recurring-Tag", tag)]
        start_response("204 NO CONTENT", headers)
        return []

    app.wsgi_app = answer  # type: ignore[method-assign]


def changes_at(moment: datetime | None) -> str:
    """Notes a moment at which this page will change by itself, and which `next_change` lacks.

    Returns nothing to draw, for templates.
    """
    if moment and moment >= now():
        g.setdefault("changes_at", []).append(moment)
    return ""


def state_at_start() -> State | None:
    """Returns what was read before this page's rows, or None for a page that has no tag."""
    state: State | None = g.get("state_at_start")
    return state


def page_tag() -> str:
    """Returns the tag of the page whose parts have just been drawn, or "" if it can have none."""
    state = state_at_start()
    if state is None:
        return ""
    until = min(
        [now() + timedelta(seconds=random.randint(*LASTS_AT_MOST)), *g.get("changes_at", ())]
    )
    # A link ends only at a midnight, as any tag does.
    if "login" in g:
        until = min(until, my_login().last_used_at + LOGIN_LASTS)
    # The clock may have ticked since the state was read, and this is what the page says of it.
    state = state._replace(is_clock_down=is_outage(at_a_glance().last_tick_at, now()))
    return _tagger().draft(state, stamps_drawn(), until)


def _confirm_if_readable(tagger: Tagger, engine: sa.Engine) -> str | None:
    """Returns the request's tag if it still holds, and otherwise None, for the page to be drawn.

    If the database fails or is another release's, the page then says so.
    """
    try:
        with engine.connect() as connection:
            return tagger.confirm(connection) if schema_version.is_own(connection) else None
    except SQLAlchemyError:
        return None


def _tagger() -> Tagger:
    return Tagger(settings(), request, cookie, now())


def _read_state() -> None:
    # A copy needs no tag, since its polls ask for the page itself.
    if request.method == "GET" and request.endpoint in TAGGED_VIEWS and not is_a_copy():
        g.state_at_start = _tagger().read_state(session.connection())


def _answer_a_refresh() -> Response | None:
    """Answers a refresh with 204 if its tag still holds."""
    if not g.get("state_at_start") or not is_refresh() or in_background():
        return None
    tagger = _tagger()
    # A refresh is a visit, which may have woken the account, so `confirm` reads its state again.
    if tagger.may_hold(g.state_at_start) and (tag := tagger.confirm(session.connection())):
        return Response(status=204, headers={"Recurring-Tag": tag})
    return None


def _send_tag(response: Response) -> Response:
    if g.get("is_difference") and g.get("state_at_start") and response.status_code < 300:
        response.headers["Recurring-Tag"] = page_tag()
    return response
