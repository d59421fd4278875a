"""Authenticates CalDAV requests, and dispatches them by path and method."""

from datetime import datetime
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from recurring import clock
from recurring.accounts.access import BeyondAccess
from recurring.accounts.credentials.tokens import Token, note_use, token_for
from recurring.accounts.judging import act_with
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.admission import had_to_wait
from recurring.dav.collections import ROOT, Collection, collections_of, home_of
from recurring.dav.finding import entry_at
from recurring.dav.forgetting import forget_what_it_dropped
from recurring.dav.protocol import calendars, xml
from recurring.dav.protocol.properties import (
    MEDIA_TYPE,
    Asked,
    about_calendars,
    of_an_entry,
    of_the_home,
)
from recurring.dav.protocol.reports import listing, report, responses
from recurring.dav.protocol.snapshots import note_written
from recurring.dav.protocol.xml import CALDAV, DAV, Refusal
from recurring.dav.putting import removing, trimming
from recurring.dav.putting.ignoring import force_refetch
from recurring.dav.putting.versions import hand_out, save_handed_out
from recurring.dav.putting.writing import Writing
from recurring.engine.catch_up import catch_up_account, record_sync, record_visit
from recurring.i18n import _, set_reader
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.storage.db import session

_READS = ("OPTIONS", "GET", "HEAD", "PROPFIND", "REPORT")
# Tasks.org and vdirsyncer make a calendar with MKCOL.
_MAKES = ("MKCALENDAR", "MKCOL")
METHODS = (*_READS, *_MAKES, "PUT", "DELETE", "MOVE", "PROPPATCH")
_LONGEST_NAME = 500

# Its name marks it as a route for programs. See `web/program_routes.py`.
routes = Blueprint("api_dav", __name__)


class Target(NamedTuple):
    """A parsed path. `name` is the file name. `collection` is None for an unknown `slug`."""

    slug: str
    name: str
    collection: Collection | None


@routes.route("/.well-known/caldav", methods=METHODS, strict_slashes=False)
def well_known() -> ResponseReturnValue:
    return redirect(ROOT, 301)


@routes.route(ROOT, methods=METHODS, strict_slashes=False, defaults={"path": ""})
@routes.route(f"{ROOT}<path:path>", methods=METHODS, merge_slashes=False)
def serve(path: str) -> Response:
    if request.method == "OPTIONS":
        return Response(status=200, headers={"Allow": ", ".join(METHODS)})
    token = _authenticate()
    user = token.user
    now = clock.now()
    # The body is read before the account is locked, or a slow sender would hold the lock.
    if request.method == "PUT":
        trimming.request_file()
    else:
        request.get_data()
    note_use(token, now)
    if request.method in _READS:
        record_sync(user, now)
        catch_up_account(user, now)
    else:
        record_visit(user, now)
        catch_up_account(user, now)
        lock(user)
    act_with(token.grant)
    try:
        answer = _answer(token, path, now)
    except BeyondAccess:
        if request.method not in ("PUT", "DELETE", "MOVE"):
            raise
        answer = _ignore(token, path, now)
    save_handed_out(token, now)
    return answer


@routes.after_request
def _add_dav_header(response: Response) -> Response:
    response.headers["DAV"] = "1, 3, calendar-access"
    return response


def is_asked() -> bool:
    """Says whether this request is for CalDAV, even if no route takes its method."""
    return f"{request.path}/".startswith(ROOT)


def answer_error(error: HTTPException, cause: Exception) -> Response:
    """Returns an error response in WebDAV's XML. `error` is the HTTP error that `cause` maps to."""
    status = error.code or 500
    message = error.description or ""
    condition = ""
    if isinstance(cause, Refusal):
        condition = cause.condition
    elif isinstance(cause, Forbidden | Invalid):
        status = 403
        # DAVx5 aborts its whole sync on a 403 without this condition.
        condition = xml.tag(f"{DAV}need-privileges")
    elif status == 413:
        megabytes = (request.max_content_length or 0) // 2**20
        message = f"A request can be {megabytes} MB at most."
        condition = xml.tag(f"{CALDAV}max-resource-size")

    answer = xml.error(status, message, condition)
    if status == 401:
        answer.headers["WWW-Authenticate"] = 'Basic realm="Recurring", charset="UTF-8"'
    if status == 405:
        answer.headers["Allow"] = ", ".join(each for each in METHODS if each != request.method)
    return answer


def _authenticate() -> Token:
    refusal = Refusal(401, "Sign in with your email and a token from Settings, not your password.")
    given = request.authorization
    if given is None or given.type != "basic":
        raise refusal
    token = token_for(given.password or "")
    email = (given.username or "").strip().lower()
    if token is None or token.user.email != email:
        raise refusal
    set_reader(token.user.calendar.reader)
    if had_to_wait(token.user_id):
        # The token may have been revoked during the wait.
        return _authenticate()
    return token


def _answer(token: Token, path: str, now: datetime) -> Response:
    user = token.user
    slug, name, collection = _target(user, path)
    if not slug:
        return _answer_for_home(user, path, now)
    if collection and name:
        return _answer_for_entry(token, collection, name, now)
    if collection:
        answer = _answer_for_calendar(collection, now)
        if request.method == "REPORT" or (request.method == "PROPFIND" and _is_deep()):
            forget_what_it_dropped(token, now)
        return answer
    if request.method in _MAKES and not name:
        return calendars.make(user, slug, now)
    if request.method == "PUT" and name and (others := collections_of(user)):
        # Any calendar will do to read the file by, since the to-do stays in its own list.
        return Writing(token, others[0], name, now).put_to_a_deleted_list()
    raise Missing


def _ignore(token: Token, path: str, now: datetime) -> Response:
    """Answers a write that turned out to be beyond the access, as if it had worked."""
    session.rollback()
    lock(token.user)
    _slug, name, collection = _target(token.user, path)
    is_there = collection is None or force_refetch(collection, name, now)
    if request.method == "MOVE":
        is_there = force_refetch(*_destination(token.user), now)
    return Response(status=204 if is_there or request.method == "DELETE" else 201)


def _target(user: User, path: str) -> Target:
    """Reads a path below the root: the account's id, a calendar's slug and a file's name."""
    if not path.isprintable():
        raise Missing
    first, _slash, rest = path.partition("/")
    # Some clients treat /dav/ as their calendar home, so their paths have no account id.
    if first.isdecimal():
        if first != str(user.id):
            raise Missing
        path = rest
    slug, _slash, name = path.partition("/")
    if len(name) > _LONGEST_NAME or (name and not slug):
        raise Missing
    if not slug:
        return Target(slug, name, None)
    with_that_slug = (each for each in collections_of(user) if each.slug == slug)
    return Target(slug, name, next(with_that_slug, None))


def _answer_for_home(user: User, path: str, now: datetime) -> Response:
    if request.method in ("GET", "HEAD"):
        return Response(
            _("This is Recurring’s CalDAV address. Give it to an app."), mimetype="text/plain"
        )
    if request.method == "REPORT":
        raise Refusal(403, "Reports are offered on calendars.", f"{DAV}supported-report")
    own = home_of(user) if path else ROOT
    if request.method == "PROPPATCH":
        return calendars.decline_changes(own)
    if request.method != "PROPFIND":
        raise Forbidden("Only a calendar, and what is in it, can be changed.")
    asked = _asked()
    found = [asked.answer(own, of_the_home(user, is_principal=bool(path)))]
    if _is_deep():
        found += about_calendars(collections_of(user), asked, now)
    return xml.multistatus(found)


def _answer_for_calendar(collection: Collection, now: datetime) -> Response:
    match request.method:
        case "PROPFIND":
            asked = _asked()
            [own] = about_calendars([collection], asked, now)
            entries = listing(collection, now) if _is_deep() else {}
            return xml.multistatus(chain([own], responses(collection, entries, asked)))
        case "REPORT":
            return report(collection, now)
        case "PROPPATCH":
            return calendars.change(collection, now)
        case "GET" | "HEAD":
            return Response(
                _("This is a CalDAV calendar. Give its address to an app."), mimetype="text/plain"
            )
        case "MKCALENDAR" | "MKCOL":
            raise Refusal(405, "There is a calendar here already.", f"{DAV}resource-must-be-null")
    raise Forbidden(_("A list can be deleted only in Recurring itself."))


def _answer_for_entry(token: Token, collection: Collection, name: str, now: datetime) -> Response:
    if request.method == "PUT":
        answer = Writing(token, collection, name, now).put()
        note_written(collection)
        return answer
    if request.method in (*_MAKES, "PROPPATCH", "REPORT"):
        raise Refusal(405, f"{request.method} is for a calendar, not for what is in one.")
    entry = entry_at(collection, name, now)
    if request.method == "DELETE":
        return removing.delete(token, collection, entry, now)
    if request.method == "MOVE":
        destination, new_name = _destination(token.user)
        return removing.move(token, entry, destination, new_name, now)
    if entry is None:
        raise Missing
    if request.method == "PROPFIND":
        return xml.multistatus([_asked().answer(collection.href_of(name), of_an_entry(entry))])
    text = hand_out(entry) if request.method == "GET" else entry.served.text
    answer = Response(text, headers={"ETag": entry.served.etag}, content_type=MEDIA_TYPE)
    answer.make_conditional(request)
    return answer


def _destination(user: User) -> tuple[Collection, str]:
    try:
        path = unquote(urlsplit(request.headers.get("Destination", "")).path)
    except ValueError:
        path = ""
    if not path.startswith(ROOT):
        raise Refusal(400, "A MOVE needs a Destination on this server.")
    _slug, name, collection = _target(user, path.removeprefix(ROOT))
    if not (collection and name):
        raise Refusal(409, "The Destination must be a file in one of your calendars.")
    return collection, name


def _asked() -> Asked:
    root = xml.body()
    if root is not None and root.tag != f"{DAV}propfind":
        raise Refusal(400, "A PROPFIND needs a propfind, or no body.")
    return Asked.of(root)


def _is_deep() -> bool:
    return request.headers.get("Depth", "1").strip() != "0"
