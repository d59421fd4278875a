"""How views answer. A change redirects to a page, which htmx fetches as a partial."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Response, flash, make_response, redirect, request
from werkzeug.wrappers import Response as Redirect

from recurring.db import session
from recurring.invalid import Invalid


def done(message: str = "", to: str = "", undo: int | None = None) -> Redirect:
    """Returns to where the user was, unless `to` says otherwise."""
    if message:
        flash(message, str(undo or ""))
    return redirect(to or way_back(), 303)


def refused(error: Invalid, page: Callable[..., str], *args: Any, **values: Any) -> Response:
    """The same page again, with the error beside its field."""
    session.rollback()
    return make_response(page(*args, errors={error.field: error.message}, **values), 422)


def way_back() -> str:
    """A path on this site, whatever the request claims."""
    try:
        url = urlsplit(request.values.get("back") or request.referrer or "")
    except ValueError:
        return "/"
    path = "/" + url.path.lstrip("/\\ ")
    return f"{path}?{url.query}" if url.query else path


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), 10**6)


def quoted(title: str) -> str:
    """Short, because messages travel in the cookie."""
    return f"“{title if len(title) <= 60 else title[:59] + '…'}”"
