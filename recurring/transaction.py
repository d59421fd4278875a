"""Runs each write request as one transaction, and makes repeated requests idempotent.

Views do not commit. A view's response is stored in the same transaction as its changes. So if the
same request arrives twice, only one copy can commit, and the other gets the stored response.
"""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, g, request
from flask import session as cookie
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from recurring import clock
from recurring.changes.answers import first_answer, keep_answer
from recurring.engine.catch_up import FarBehind, raising_if_far_behind
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.storage.db import session


def install(app: Flask) -> None:
    """Wraps the application's views, so that each request that may write is committed here."""
    dispatch = app.dispatch_request

    def dispatch_and_commit() -> ResponseReturnValue:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return dispatch()
        try:
            with raising_if_far_behind():
                return _commit(lambda: app.make_response(dispatch()))
        except FarBehind as behind:
            # The account has more due than one transaction should write. That is caught up in
            # batches, and then the view runs again.
            session.rollback()
            behind.catch_up()
        return _commit(lambda: app.make_response(dispatch()))

    app.dispatch_request = dispatch_and_commit  # type: ignore[method-assign]


def act_once(identity: bytes) -> Response | None:
    """Makes this request idempotent. All copies of a request must pass the same `identity`.

    Returns the stored response to an earlier copy, or None if this is the first.
    """
    g.identity = identity
    g.browser = _browser()
    return _first_answer()


def _commit(view: Callable[[], Response]) -> Response:
    """Runs the view and commits its work, unless it fails or a copy of the request got in first."""
    cookie_before = dict(cookie)
    try:
        response = view()
        is_refused = response.status_code >= 400
        if not is_refused and _store_answer(response):
            session.commit()
            return response
    except (Forbidden, Invalid, Missing, HTTPException):
        session.rollback()
        _restore_cookie(cookie_before)
        # The error may be due only to a concurrent copy of this request having just committed.
        first = _first_answer()
        if first:
            return first
        raise
    except Exception:
        _restore_cookie(cookie_before)
        raise

    session.rollback()
    # If the view itself returned an error response, keep its cookie changes, such as a form's CSRF
    # secret. They are deliberate.
    if not is_refused:
        _restore_cookie(cookie_before)
    return _first_answer() or response


def _restore_cookie(before: dict[str, Any]) -> None:
    """Resets the session cookie, which may carry a message or a login that was never committed."""
    if dict(cookie) != before:
        cookie.clear()
        cookie.update(before)


def _store_answer(response: Response) -> bool:
    """Stores the answer for later copies of the request. Returns False if a copy got in first."""
    if "identity" not in g:
        return True
    answer = {
        "status": response.status_code,
        "headers": list(response.headers),
        "body": response.get_data(as_text=True),
        "browsers": [g.browser, _browser()],
        "cookie": dict(cookie),
    }
    user = g.get("caller") or g.get("user")
    user_id = user.id if user else None
    return keep_answer(g.identity, answer, user_id, clock.now())


def _first_answer() -> Response | None:
    """Returns the stored answer to an earlier copy of this request, or None."""
    if "identity" not in g:
        return None
    answer = first_answer(g.identity, clock.now())
    if answer is None:
        return None
    if "caller" not in g:
        # Replay a response only to the browser that first received it. Otherwise an attacker's site
        # could make a visitor resubmit the attacker's sign-in form, signing the visitor in to the
        # attacker's account.
        if g.browser not in answer["browsers"]:
            return None
        _restore_cookie(answer["cookie"])
    response = Response(answer["body"], answer["status"], answer["headers"])
    response.headers["Idempotent-Replayed"] = "true"
    return response


def _browser() -> str | None:
    """Returns what identifies the browser: its login or, until it has one, its CSRF secret."""
    found: str | None = cookie.get("_user_id") or cookie.get("csrf_token")
    return found
