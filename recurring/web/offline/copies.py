"""The pages that a device keeps for when it has no connection, and the worker that serves them.

`static/js/copies.js` asks which pages to keep, and fetches each whose version has changed. The copy
of the page that is open takes that page's own swaps instead, if both have one frame.
"""

import json
from datetime import timedelta
from hashlib import blake2b
from pathlib import Path

import sqlalchemy as sa
from flask import (
    Blueprint,
    Response,
    after_this_request,
    current_app,
    g,
    jsonify,
    render_template,
    request,
)

from recurring.accounts.ownership import visible_to
from recurring.changes.revisions import revisions_seen_by
from recurring.forecast.days_ahead import days_ahead
from recurring.i18n import Reader, _, reader, set_reader
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.web import assets
from recurring.web.htmx.parts import frame_of, is_a_copy
from recurring.web.htmx.polls import state_at_start
from recurring.web.offline.queued import account_tag
from recurring.web.offline.server_time import milliseconds
from recurring.web.templating.lookups import listed, scope
from recurring.web.templating.wording import today
from recurring.web.visitor import me, my_login, now, public

DAYS_AHEAD = 7
MOST_LISTS = 50
_WORKER = ("outbox.js", "offline-worker.js", "push-worker.js")
_NEWEST_LISTS = (
    sa.select(TodoList.id, TodoList.user_id)
    .where(visible_to(TodoList, sa.bindparam("user", type_=sa.BigInteger)), TodoList.not_deleted())
    .order_by(TodoList.id.desc())
    .limit(MOST_LISTS)
)

routes = Blueprint("copies", __name__)
routes.add_app_template_global(assets.edition, "release")


@routes.get("/offline/pages")
def pages() -> Response:
    """Responds with the files and pages to keep. A board is kept only where it has been opened."""
    revisions = revisions_seen_by(me())
    whole = _version_of(list(revisions.items()))
    kept = dict.fromkeys(("/", "/offline/days", "/offline/none", "/lists"), whole)
    boards = {}
    for id, owner_id in session.connection().execute(_NEWEST_LISTS, {"user": me().id}):
        kept[f"/lists/{id}"] = _version_of([(owner_id, revisions.get(owner_id, 0))])
        if owner_id != me().id:
            boards[f"/lists/{id}/board"] = kept[f"/lists/{id}"]
    return jsonify(
        account=account_tag(),
        now=milliseconds(now()),
        version=whole,
        files=assets.addresses(),
        pages=kept,
        optional=boards,
    )


def _version_of(shown: object) -> str:
    """Returns a digest of what a page shows, with the release, the day and the reader."""
    basis = repr((assets.digest(), shown, today(), reader()))
    return blake2b(basis.encode(), digest_size=6).hexdigest()


@routes.get("/offline/days")
def days() -> str:
    """Draws today and the coming week. It stands in for Upcoming, and for Today on a later day."""
    everyone = scope()._replace(everyone=True)
    found = days_ahead(me(), everyone, DAYS_AHEAD, now())
    return render_template("offline/days.html", days=found)


@routes.get("/offline/none")
def none() -> str:
    """Draws what stands in for a page that the device does not keep."""
    return render_template("offline/none.html")


@routes.get("/push-worker.js")
@public
def worker() -> Response:
    """Serves the service worker from the root, since its scope is limited to its own URL's path."""
    # The worker cannot import modules. That takes a module worker, which Firefox has only from 147,
    # and a browser that registered it as a plain script would fail to update it.
    edition = request.args.get("release", "")
    set_reader(Reader(assets.language_of(edition)))
    messages = {
        "unfinished": _("It is not done, as it needs every item. Open it to see what is missing."),
        "spent": _("That no longer works from here. Open your list."),
        "unreachable": _("That was not saved: the site could not be reached. Try again."),
    }
    folder = Path(str(current_app.static_folder), "js")
    scripts = [f"const MESSAGES = {json.dumps(messages)};"]
    scripts += [(folder / name).read_text("utf-8") for name in _WORKER]
    if edition == assets.edition():
        # Or the browser would ask for it again after every page.
        g.cache_control = "private, max-age=86400"
    return Response("\n".join(scripts), mimetype="text/javascript")


@routes.app_template_global()
def version_of_copies() -> str:
    """Returns the version that a device's copies should have, or "" if that would take a query."""
    state = state_at_start()
    return _version_of(state.revisions) if state else ""


@routes.app_template_global()
def note_frame(page: str, title: str) -> str:
    """Adds the digest of the page's frame to a copy, or to the changed parts of a tagged page.

    The frame is all that no swap would bring up to date: what is outside the parts, and the
    settings by which closed sections are worded. Returns "", so that a template can call it.
    """
    if not (is_a_copy() or state_at_start()):
        return ""
    lists = {id: (each.zone, each.only_ticks) for id, each in listed().items()}
    setting = (me().name, me().calendar, my_login().zone, lists)
    frame = _version_of((frame_of(str(page)), title, setting))
    headers = {"Recurring-Frame": frame, "Recurring-Version": version_of_copies()}

    @after_this_request
    def add_headers(response: Response) -> Response:
        response.headers.update(headers)
        return response

    return ""


@routes.app_template_global()
def end_of_day(days_on: int = 0) -> int:
    """Returns when the reader's day ends, or a later one, in milliseconds."""
    day = today() + timedelta(days_on + 1)
    return milliseconds(start_of(day, me().calendar.place()))


def erase_the_devices_copies() -> None:
    """Has the browser forget its queue, its copies and its worker, once it has the response."""

    @after_this_request
    def add_header(response: Response) -> Response:
        response.headers["Clear-Site-Data"] = '"storage"'
        return response
