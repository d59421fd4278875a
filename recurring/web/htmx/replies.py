"""Response helpers for views.

A successful change redirects to a page. htmx follows the redirect and receives only the parts of
that page that changed.
"""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Response, abort, flash, g, make_response, redirect, request
from werkzeug.wrappers import Response as Redirect

from recurring.i18n import messages
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.storage.paging import Page
from recurring.web.visitor import from_script
from recurring.wording.formats import short

_LONGEST_ADDRESS = 4000


def done(
    message: str = "", to: str = "", undo: int | None = None, fold_left: int | None = None
) -> Redirect:
    """Flashes `message` and redirects to `to`, or by default back to the referring page.

    `undo` is the id of a change for which to show an Undo button beside the message. `fold_left`
    is the id of the to-do that heads a fold which the message offers to let go.
    """
    if message:
        # A flash has room for one value besides its text, so its category carries the ids.
        flash(message, " ".join(str(id) for id in (undo, fold_left) if id))
    back = way_back()
    # Going back to the same page keeps its filters, which `to` does not have.
    if not to or urlsplit(to).path == urlsplit(back).path:
        return redirect(back, 303)
    if from_script():
        return Response(status=204, headers={"HX-Redirect": to})
    return redirect(to, 303)


def refused(error: Invalid, page: Callable[..., str], *args: Any, **values: Any) -> Response:
    """Rolls back, and re-renders `page` with status 422 and the error beside its field."""
    session.rollback()
    g.refused = error.field
    return make_response(page(*args, errors={error.field: error.message}, **values), 422)


def way_back() -> str:
    """Returns the path of the page that the request came from. It is always on this site."""
    given = request.values.get("back") or request.referrer or ""
    # Limit the length, since the URL is repeated in every form on the page and in the Location
    # header.
    if len(given) > _LONGEST_ADDRESS:
        return "/"
    try:
        url = urlsplit(given)
    except ValueError:
        return "/"
    path = "/" + url.path.lstrip("/\\ ")
    if path == "/login":
        # A page that was reached by signing in has nothing to go back to.
        return "/"
    return f"{path}?{url.query}" if url.query else path


def here() -> str:
    """Returns the URL of the page in the browser, even when re-rendering it for a rejected POST."""
    found: str | None = g.get("here")
    if found is None:
        address = request.full_path.rstrip("?") if request.method == "GET" else way_back()
        found = g.here = address if len(address) <= _LONGEST_ADDRESS else "/"
    return found


def query_here() -> dict[str, str]:
    """Returns the query of the page in the browser, which `request.args` lacks after a POST."""
    return dict(parse_qsl(urlsplit(here()).query))


def unshown(errors: dict[str, str]) -> list[str]:
    """Returns the errors that no field on the page has shown."""
    return [message for name, message in errors.items() if name not in g.get("shown_errors", ())]


def shown(errors: dict[str, str], name: str) -> str:
    """Returns a field's error, and notes that the page has shown it."""
    g.setdefault("shown_errors", set()).add(name)
    return errors[name]


def page_number(name: str = "page") -> int:
    return min(max(request.args.get(name, 1, type=int), 1), 10**6)


def leave_if_past_the_end(page: Page[Any]) -> None:
    """Redirects to the first page from a later one that has no rows, as when they are all done."""
    if page.number == 1 or page.items:
        return
    query = [pair for pair in request.args.items(multi=True) if pair[0] != "page"]
    abort(redirect(f"{request.path}?{urlencode(query)}".rstrip("?")))


def quoted(title: str) -> str:
    return messages.quoted(short(title))
