"""Takes the actions in a browser's queue: each acts once, and as of when it was done.

Such an action is an ordinary form with three headers, which `static/js/outbox.js` sets. A queue
can outlast a release, so those headers and the forms of the views marked `may_be_queued` must stay
readable.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import wraps
from typing import Any, cast
from urllib.parse import quote

from flask import Flask, Response, current_app, g, make_response, request
from flask import session as cookie
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, Gone, Unauthorized

from recurring import clock
from recurring.accounts.ownership import lock
from recurring.changes.receipts import KEPT_FOR, Receipt, receipt_for
from recurring.changes.record import STANDS, Change
from recurring.i18n import _
from recurring.invalid import Missing
from recurring.storage.db import count, session
from recurring.web.htmx.replies import done
from recurring.web.offline.server_time import milliseconds, time_header
from recurring.web.templating.phrases import for_me
from recurring.web.visitor import View, from_script, in_background, me, now

KEY = re.compile(r"[0-9a-z]{16,64}")
_KEY_HEADER = "Recurring-Key"


@dataclass
class Arrival:
    """The queued action that this request carries. Its view notes what came of it."""

    acted_at: datetime
    change_id: int | None = None
    todo_id: int | None = None


def install(app: Flask) -> None:
    app.after_request(_add_headers)
    app.jinja_env.globals.update(account_tag=account_tag, milliseconds=milliseconds)


def may_be_queued(view: View) -> View:
    """Marks a view whose form a browser may keep, and send later and more than once."""

    @wraps(view)
    def take(**arguments: Any) -> ResponseReturnValue:
        if not is_queued():
            return cast(ResponseReturnValue, view(**arguments))
        response = _act_once(lambda: make_response(view(**arguments)))
        if response.status_code >= 400 or "Recurring-Parts" in request.headers:
            return response
        # The service worker sent it. No page is there to be drawn, or to show its message.
        cookie.pop("_flashes", None)
        return Response(status=204)

    take.may_be_queued = True  # type: ignore[attr-defined]
    return cast(View, take)


def is_queued() -> bool:
    """Says whether this request is an action from a queue.

    It then needs no CSRF token, which would have ended with its login: a browser lets no other site
    send such a header.
    """
    view = current_app.view_functions.get(request.endpoint or "")
    return _KEY_HEADER in request.headers and hasattr(view, "may_be_queued")


def arrival() -> Arrival | None:
    found: Arrival | None = g.get("arrival")
    return found


def acted_at() -> datetime:
    """Returns when the person did what this request asks. Words like "tomorrow" count from then."""
    queued = arrival()
    return queued.acted_at if queued else now()


def account_tag() -> str:
    """Returns what a browser knows the account or link by. Another site can have the same id."""
    if link := g.get("link"):
        return f"link-{link.id}-{milliseconds(link.created_at)}"
    return f"{me().id}-{milliseconds(me().created_at)}"


def stated_time() -> datetime | None:
    """Returns when a queued action says that it was done, or None if it does not say."""
    stated = request.headers.get("Recurring-Acted-At", "")
    if not (is_queued() and re.fullmatch(r"[0-9]{1,14}", stated)):
        return None
    return datetime.fromtimestamp(min(int(stated), milliseconds(now())) / 1000, UTC)


def _act_once(view: Callable[[], Response]) -> Response:
    key = request.headers[_KEY_HEADER]
    moment = stated_time()
    if not (KEY.fullmatch(key) and moment):
        raise BadRequest
    if request.headers.get("Recurring-Account") != account_tag():
        raise Unauthorized(_("Someone else is signed in here now."))
    # Copies of one action take turns at this lock, so the second finds the first's receipt.
    lock(me())
    if receipt := receipt_for(me(), key):
        return _as_before(receipt)
    if moment < now() - KEPT_FOR:
        raise Gone(_("It waited over 30 days, which is too long to be sure of."))

    g.arrival = came = Arrival(moment)
    try:
        response = view()
    except Missing:
        raise Gone(_("It has been deleted, or is no longer shared with you.")) from None
    if response.status_code < 400:
        receipt = Receipt(
            user_id=me().id,
            key=key,
            created_at=now(),
            change_id=came.change_id,
            todo_id=came.todo_id,
        )
        session.add(receipt)
    return response


def _as_before(receipt: Receipt) -> Response:
    """Answers an action that has arrived already, and offers its Undo again."""
    change = session.get(Change, receipt.change_id) if receipt.change_id else None
    if change and change.said and count(Change, Change.id == change.id, STANDS):
        return make_response(done(for_me(change.said), undo=change.id))
    return make_response(done())


def _add_headers(response: Response) -> Response:
    if from_script() or in_background():
        # A page holds all that was committed before its request began.
        moment = now() if request.method == "GET" else clock.now()
        response.headers.set(*time_header(moment))
    key = request.headers.get(_KEY_HEADER, "")
    if KEY.fullmatch(key):
        # Otherwise a proxy's or a hotspot's own page could be taken for our answer.
        response.headers[_KEY_HEADER] = key
        for reason in (g.get("errors") or {}).values():
            response.headers["Recurring-Reason"] = quote(reason[:300])
    return response
