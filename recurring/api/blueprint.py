"""Helpers shared by all API routes: token authentication and pagination."""

from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa
from flask import Response, g, request
from flask_smorest import Blueprint
from werkzeug.exceptions import BadRequest, Unauthorized, UnsupportedMediaType

from recurring import clock
from recurring.accounts.credentials.tokens import Token, bearer_secret, note_use, token_for
from recurring.accounts.judging import act_with
from recurring.accounts.ownership import Thing
from recurring.accounts.user import User
from recurring.admission import had_to_wait
from recurring.api.reach import require_reach
from recurring.config import full_url
from recurring.engine.catch_up import catch_up_account, record_visit
from recurring.i18n import _, set_reader
from recurring.invalid import Invalid
from recurring.storage.paging import Page, page_of
from recurring.todos.checklist.ticks import TickReader
from recurring.transaction import act_once

PREFIX = "/api/v1"


def topic(name: str, description: str, *, json_only: bool = True) -> Blueprint:
    """Returns a blueprint for one part of the API, all of whose routes need a token."""
    routes = Blueprint(f"api_{name}", __name__, url_prefix=PREFIX, description=description)
    routes.before_request(_authenticate)
    if json_only:
        routes.before_request(_require_json)
    return routes


def caller() -> User:
    """Returns the account that the request's token belongs to."""
    user: User = g.caller
    return user


def tick_reader() -> TickReader:
    """Returns the request's `TickReader`, cached so that shared lists are looked up only once."""
    reader: TickReader = g.setdefault("tick_reader", TickReader(caller()))
    return reader


def reads_todos() -> None:
    """On GET or HEAD, catches up the caller's due tasks. Call it before showing to-dos."""
    if request.method in ("GET", "HEAD"):
        catch_up_account(caller(), clock.now())


def _authenticate() -> Response | None:
    """Checks the token. Returns the stored response if the Idempotency-Key was already used."""
    token = let_in(bearer_secret(request.authorization))
    act_with(token.grant)
    require_reach()
    key = request.headers.get("Idempotency-Key")
    if request.method != "POST" or not key:
        return None
    # Tokens share their keys only with those that can do the same. Otherwise one could replay a
    # response sent to another, which may contain secrets or other lists.
    scope = token.grant.presser or ("api" if token.full else "app")
    return act_once(f"{scope} {token.user_id} {key}".encode())


def let_in(secret: str | None) -> Token:
    """Makes a token's account the caller, or raises Unauthorized. Follow it with `act_with`."""
    token = token_for(secret) if secret else None
    if token is None:
        raise Unauthorized(_("Send a valid token, as “Authorization: Bearer TOKEN”."))
    set_reader(token.user.calendar.reader)
    if had_to_wait(token.user_id):
        # The token may have been revoked while the request waited for its turn.
        return let_in(secret)
    now = clock.now()
    g.caller = token.user
    g.token = token
    record_visit(token.user, now)
    note_use(token, now)
    return token


def _require_json() -> None:
    """Raises Invalid if the request has a body that is not JSON."""
    # The parser would take such a body for an empty one, and a PATCH would silently do nothing.
    try:
        if request.content_length:
            request.get_json()
    except (BadRequest, UnsupportedMediaType, RecursionError):
        raise Invalid("body", _("Send valid JSON, as “Content-Type: application/json”.")) from None


def oldest_first(model: type[Thing], query: sa.Select[Thing], after: int) -> dict[str, Any]:
    """Returns the response body for the page of rows whose ids follow `after`."""
    # Paging by id means that a caller who changes items as it reads them misses none.
    page = page_of(query.where(model.id > after).order_by(model.id))
    next_link = None
    if page.has_more:
        next_link = link_with(after=page.items[-1].id)
    return {"items": page.items, "next": next_link}


def numbered(page: Page[Any], items: list[Any] | None = None) -> dict[str, Any]:
    """Returns the response body for a numbered page. `items`, if given, replaces `page.items`."""
    next_link = None
    if page.has_more:
        next_link = link_with(page=page.number + 1)
    return {"items": page.items if items is None else items, "next": next_link}


def link_with(**changed: object) -> str:
    """Returns the request's own URL, with these parameters changed."""
    query = {**request.args.to_dict(flat=False), **changed}
    return full_url(f"{request.path}?{urlencode(query, doseq=True)}")
