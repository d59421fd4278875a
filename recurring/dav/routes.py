"""Who is asking, for which path, and with which method."""

from datetime import datetime
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from recurring import clock
from recurring.accounts.credentials.tokens import Token, note_use, token_for
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.admission import had_to_wait
from recurring.dav.collections import ROOT, Collection, collections_of, home_of
from recurring.dav.entries import entries_in
from recurring.dav.finding import entry_at
from recurring.dav.protocol import calendars, xml
from recurring.dav.protocol.properties import (
    MEDIA_TYPE,
    Asked,
    of_a_calendar,
    of_an_entry,
    of_the_home,
)
from recurring.dav.protocol.reports import report, responses
from recurring.dav.protocol.xml import CALDAV, DAV, Refusal
from recurring.dav.putting import trimming
from recurring.dav.putting.versions import hand_out, note_what_was_handed_out
from recurring.dav.putting.writing import Writing
from recurring.engine.catch_up import catch_up_account, record_sync, record_visit
from recurring.invalid import Forbidden, Invalid, Missing
from recurring.storage.db import give_up, session

_READS = ("OPTIONS", "GET", "HEAD", "PROPFIND", "REPORT")
# Tasks.org and vdirsyncer make a calendar with MKCOL.
_MAKES = ("MKCALENDAR", "MKCOL")
METHODS = (*_READS, *_MAKES, "PUT", "DELETE", "MOVE", "PROPPATCH")
_LONGEST_NAME = 500

# Its name starts with "api_", since like the API it checks a token itself and ignores cookies.
routes = Blueprint("api_dav", __name__)


class Target(NamedTuple):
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
    token, now = _authenticate(), clock.now()
    user, is_read = token.user, request.method in _READS
    # A slow sender must not keep the account's lock.
    if request.method == "PUT":
        trimming.sent_file()
    else:
        request.get_data()
    note_use(token, now)
    (record_sync if is_read else record_visit)(user, now)
    catch_up_account(user, now)
    if not is_read:
        lock(user)
    answer = _answer(token, path, now)
    note_what_was_handed_out(token, now)
    return answer


def _answer(token: Token, path: str, now: datetime) -> Response:
    target = _target(user := token.user, path)
    if not target.slug:
        return _of_the_home(user, path, now)
    if target.collection is None:
        if request.method in _MAKES and not target.name:
            return calendars.make(user, target.slug, now)
        if request.method == "PUT" and target.name:
            return Writing(token, collections_of(user)[0], target.name, now).put_from_a_lost_list()
        raise Missing
    if target.name:
        return _of_an_entry(token, target.collection, target.name, now)
    return _of_a_calendar(target.collection, now)


@routes.after_request
def _say_what_we_speak(response: Response) -> Response:
    response.headers["DAV"] = "1, 3, calendar-access"
    return response


@routes.errorhandler(HTTPException)
@routes.errorhandler(Forbidden)
@routes.errorhandler(Invalid)
@routes.errorhandler(Missing)
def _refuse(error: Exception) -> Response:
    give_up(session.rollback)
    match error:
        case Refusal():
            answer = xml.error(error.code or 400, error.description or "", error.condition)
        case HTTPException(code=413):
            said = f"A request can be {(request.max_content_length or 0) // 2**20} MB at most."
            answer = xml.error(413, said, xml.tag(f"{CALDAV}max-resource-size"))
        case HTTPException():
            answer = xml.error(error.code or 400, error.description or "")
        case Missing():
            answer = xml.error(404, "There is nothing here. It may have been deleted.")
        case _:
            # DAVx5 gives up its whole sync at a 403 that does not say this.
            answer = xml.error(403, str(error), xml.tag(f"{DAV}need-privileges"))
    if answer.status_code == 401:
        answer.headers["WWW-Authenticate"] = 'Basic realm="Recurring", charset="UTF-8"'
    if answer.status_code == 405:
        answer.headers["Allow"] = ", ".join(each for each in METHODS if each != request.method)
    return answer


def _authenticate() -> Token:
    given = request.authorization
    token = token_for(given.password or "") if given and given.type == "basic" else None
    if not (token and given and token.user.email == (given.username or "").strip().lower()):
        raise Refusal(401, "Sign in with your email and a token from Settings, not your password.")
    return _authenticate() if had_to_wait(token.user_id) else token


def _target(user: User, path: str) -> Target:
    """A client that takes the root for its home leaves the account out of the path."""
    first, _, rest = path.partition("/")
    if not path.isprintable() or (first.isdecimal() and first != str(user.id)):
        raise Missing
    slug, _, name = (rest if first.isdecimal() else path).partition("/")
    if len(name) > _LONGEST_NAME or (name and not slug):
        raise Missing
    found = (each for each in collections_of(user) if each.slug == slug) if slug else iter(())
    return Target(slug, name, next(found, None))


def _of_the_home(user: User, path: str, now: datetime) -> Response:
    if request.method in ("GET", "HEAD"):
        return Response(
            "This is Recurring’s CalDAV address. Give it to an app.", mimetype="text/plain"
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
    for each in collections_of(user) if _is_deep() else ():
        found.append(asked.answer(each.href, of_a_calendar(each, now)))
    return xml.multistatus(found)


def _of_a_calendar(collection: Collection, now: datetime) -> Response:
    match request.method:
        case "PROPFIND":
            own = (asked := _asked()).answer(collection.href, of_a_calendar(collection, now))
            entries = entries_in(collection, now) if _is_deep() else {}
            return xml.multistatus(chain([own], responses(collection, entries, asked)))
        case "REPORT":
            return report(collection, now)
        case "PROPPATCH":
            return calendars.change(collection, now)
        case "GET" | "HEAD":
            return Response(
                "This is a CalDAV calendar. Give its address to an app.", mimetype="text/plain"
            )
        case "MKCALENDAR" | "MKCOL":
            raise Refusal(405, "There is a calendar here already.", f"{DAV}resource-must-be-null")
    raise Forbidden("A list can be deleted only in Recurring itself.")


def _of_an_entry(token: Token, collection: Collection, name: str, now: datetime) -> Response:
    match request.method:
        case "PUT":
            return Writing(token, collection, name, now).put()
        case "DELETE":
            return Writing(token, collection, name, now).delete()
        case "MOVE":
            return Writing(token, collection, name, now).move(*_destination(token.user))
        case "MKCALENDAR" | "MKCOL" | "PROPPATCH" | "REPORT":
            raise Refusal(405, f"{request.method} is for a calendar, not for what is in one.")
    if (entry := entry_at(collection, name, now)) is None:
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
    _, name, collection = _target(user, path.removeprefix(ROOT))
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
