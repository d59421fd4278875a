"""Lets in whoever holds a link, and has the request act under that link's narrow grant.

The request acts for the link's maker, so `me` and the ordinary queries and verbs work. It never
reads or writes the cookie of a login.
"""

import hmac
from datetime import datetime, timedelta

from flask import Response, abort, g, make_response, render_template, request
from flask_wtf.csrf import CSRFError

from recurring.accounts.access import require
from recurring.accounts.credentials.list_links import ListLink, list_link_for, note_link_use
from recurring.accounts.judging import act_with
from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import calendar_of, find, owner_of
from recurring.admission import had_to_wait
from recurring.config import settings
from recurring.engine.catch_up import catch_up_list, record_visit_to
from recurring.i18n import Reader, _, set_reader
from recurring.i18n.languages import language_among
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.web.browser_customs import wanted_languages
from recurring.web.offline.queued import is_queued, stated_time
from recurring.web.visitor import from_script, now
from recurring.web.wall.addresses import COOKIE, folder_of, link_secret_in

# Browsers keep no cookie for longer. Each whole page renews it.
COOKIE_LASTS = timedelta(days=400)


def my_link() -> ListLink:
    link: ListLink = g.link
    return link


def my_list() -> TodoList:
    todo_list: TodoList = g.links_list
    return todo_list


def ends_at() -> datetime | None:
    """Returns when the link ends, if it does. Only a late tick comes after that."""
    link = my_link()
    if link.ended_at or not link.until:
        return link.ended_at
    return start_of(link.until + timedelta(1), calendar_of(my_list()).place())


def my_secret() -> str:
    return link_secret_in(request) or ""


def named_member() -> Member | None:
    """Returns the member whose link it is, or else the one that the form's `who` names.

    "Someone else" is nobody, and so is a member who has left since.
    """
    named = my_link().member_id or request.form.get("who", type=int)
    if named is None:
        return None
    return next((each for each in members_of(my_list().id) if each.id == named), None)


def form_key() -> str:
    """Returns what a link's forms send in place of a login's CSRF token."""
    return _signature("form")


def proof_for(pick: str) -> str:
    """Returns what a tile sends back with its pick, to prove that this link was shown it."""
    return _signature(f"tile {pick}")


def was_shown() -> bool:
    """Says whether the request is a queued action on a tile that this link was shown."""
    assert request.view_args
    given = request.args.get("shown", "").encode(errors="replace")
    proof = proof_for(request.view_args.get("pick", ""))
    return is_queued() and hmac.compare_digest(given, proof.encode())


def _signature(purpose: str) -> str:
    said = f"link {purpose} {my_secret()}".encode(errors="replace")
    return hmac.digest(settings().secret_key.encode(), said, "sha256")[:16].hex()


def let_in() -> None:
    """Checks the request's link, brings its list up to date, and sets the grant."""
    is_acting = request.method == "POST"
    if is_acting:
        _require_own_form()
    link = _working_link()
    if had_to_wait(link.user_id):
        # It may have ended while the request waited for its turn.
        del g.now
        link = _working_link()
    g.link = link
    g.user = link.user
    g.links_list = find(TodoList, link.user, link.list_id)
    set_reader(_reader_of(link))
    grant = link.grant
    note_link_use(link, now())
    if is_acting and link.can_tick:
        record_visit_to(link.user, owner_of(my_list()), now())
    catch_up_list(link.user, owner_of(my_list()), now())
    if is_acting and (member := named_member()):
        grant = grant._replace(signer=member.name)
    if was_shown():
        # While the tick waited, its to-do may have gone back from a sitter, or to someone else.
        grant = grant._replace(member_id=None)
    act_with(grant)
    if is_acting:
        require(link.user, "tick", my_list())


def keep_in_cookie(response: Response) -> Response:
    response.set_cookie(
        COOKIE,
        my_secret(),
        max_age=COOKIE_LASTS,
        path=folder_of(my_link().id),
        secure=settings().is_https,
        httponly=True,
        samesite="Lax",
    )
    return response


def _reader_of(link: ListLink) -> Reader:
    """Returns the link's maker as a reader, but in the browser's language for a sitter.

    A wall or a child's tablet is the family's, however its browser was left. A sitter has a phone
    and a language of their own.
    """
    maker = link.user.calendar.reader
    language = language_among(wanted_languages(), otherwise=maker.language)
    if link.member_id and language != maker.language and _is_a_sitter(link.member_id):
        return maker._replace(language=language)
    return maker


def _is_a_sitter(member_id: int) -> bool:
    return session.get_one(Member, member_id).sits_for_id is not None


def _require_own_form() -> None:
    given = request.form.get("form_key", "").encode(errors="replace")
    if not (is_queued() or hmac.compare_digest(given, form_key().encode())):
        raise CSRFError


def _working_link() -> ListLink:
    """Returns the request's link. If there is none, answers in the same way whatever the cause."""
    assert request.view_args
    link = list_link_for(my_secret(), now(), stated_time())
    if link is None or link.id != request.view_args["link_id"]:
        abort(_ended())
    return link


def _ended() -> Response:
    if from_script():
        return Response(_("This link no longer works."), 404, mimetype="text/plain")
    # The address may only be mistyped, and the browser's own link go on, with ticks waiting.
    is_over_here = list_link_for(request.cookies.get(COOKIE, ""), now()) is None
    return make_response(render_template("wall/ended.html", is_over_here=is_over_here), 404)
