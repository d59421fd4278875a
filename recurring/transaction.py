"""A request that changes things is one transaction, and twice is once.

Views do not commit. Their answer is stored in the same transaction as what they did, so of two
copies of a request only one can commit, and the other gets the first one's answer.
"""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, g, request
from flask import session as cookie
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from recurring import clock
from recurring.changes.answers import first_answer, keep_answer
from recurring.engine.catch_up import FarBehind, impatiently
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.storage.db import session


def install(app: Flask) -> None:
    dispatch = app.dispatch_request

    def dispatch_and_commit() -> ResponseReturnValue:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return dispatch()
        try:
            with impatiently():
                return _commit(lambda: app.make_response(dispatch()))
        except FarBehind as behind:
            session.rollback()
            behind.catch_up()
        return _commit(lambda: app.make_response(dispatch()))

    app.dispatch_request = dispatch_and_commit  # type: ignore[method-assign]


def act_once(identity: bytes) -> Response | None:
    """Marks the request as one that must not act twice. Gives its first answer, if it has one."""
    g.identity, g.browser = identity, _browser()
    return _first_answer()


def _commit(view: Callable[[], Response]) -> Response:
    before = dict(cookie)
    try:
        response = view()
        if response.status_code < 400 and ("identity" not in g or _keep(response)):
            session.commit()
            return response
    except (Forbidden, Invalid, Missing, HTTPException):
        # It may have been refused because its twin has just done the same thing.
        if first := _instead(before):
            return first
        raise
    except Exception:
        _put_back(before)
        raise
    if response.status_code >= 400:
        before = dict(cookie)
    return _instead(before) or response


def _instead(cookie_before: dict[str, Any]) -> Response | None:
    session.rollback()
    _put_back(cookie_before)
    return _first_answer() if "identity" in g else None


def _put_back(before: dict[str, Any]) -> None:
    """The cookie may carry a message or a login that was never committed."""
    if dict(cookie) != before:
        cookie.clear()
        cookie.update(before)


def _keep(response: Response) -> bool:
    answer = {
        "status": response.status_code,
        "headers": list(response.headers),
        "body": response.get_data(as_text=True),
        "browsers": [g.browser, _browser()],
        "cookie": dict(cookie),
    }
    user = g.get("caller") or g.get("user")
    return keep_answer(g.identity, answer, user and user.id, clock.now())


def _first_answer() -> Response | None:
    answer = first_answer(g.identity, clock.now())
    if answer is None:
        return None
    if "caller" not in g:
        # Or another site could send a form of its own here, and so sign a visitor in as itself.
        if g.browser not in answer["browsers"]:
            return None
        _put_back(answer["cookie"])
    response = Response(answer["body"], answer["status"], answer["headers"])
    response.headers["Idempotent-Replayed"] = "true"
    return response


def _browser() -> str | None:
    """Its login or, until it has one, the secret behind its forms."""
    found: str | None = cookie.get("_user_id") or cookie.get("csrf_token")
    return found
