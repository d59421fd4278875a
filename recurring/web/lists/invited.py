"""Answering an invitation to a list, on the page that its link leads to or on Today."""

from functools import partial

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug.exceptions import NotFound

from recurring.accounts.credentials.list_invitations import invitation_for
from recurring.accounts.ownership import lock_accounts
from recurring.accounts.users import add_user
from recurring.engine.catch_up import record_visit
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.lists import TodoList, lists_of
from recurring.verbs.lists import inviting, known_people
from recurring.web.accounts.naming import take_typed_name
from recurring.web.accounts.newcomers import make_account, newcomer
from recurring.web.accounts.sign_in import welcome
from recurring.web.errors import error_page
from recurring.web.htmx.replies import done, refused
from recurring.web.visitor import me, now, public, read_as_whoever_is_signed_in
from recurring.wording.formats import short

routes = Blueprint("invited", __name__)


@routes.route("/join/<code>", methods=["GET", "POST"])
@public
def join(code: str) -> ResponseReturnValue:
    """Shows an invitation, and on a POST joins its list, making an account first if need be."""
    try:
        found, lists = invitation_for(code, now())
    except Invalid as error:
        return error_page(NotFound(error.message))
    read_as_whoever_is_signed_in()
    account = current_user.login.user if current_user.is_authenticated else None
    may_sign_up = inviting.can_invite_newcomers(found.user)
    page = partial(
        render_template,
        "lists/join.html",
        lists=lists,
        access=found.access,
        already_in={each.id for each in lists_of(account)} if account else set(),
        inviter=found.user.name,
        account=account,
        may_sign_up=may_sign_up,
        newcomer=newcomer(),
    )
    if request.method != "POST" or not (account or may_sign_up):
        return page()
    to = url_for("lists.index") if len(lists) > 1 else url_for("lists.show", id=found.list_id)
    try:
        if account:
            g.user = account
            record_visit(account, now())
            # Joining locks two accounts, which must be taken in order before this one alone.
            lock_accounts(account, found.user)
            take_typed_name(account)
            return _joined(inviting.join(account, code, now()))
        account = make_account(add_user)
        inviting.join(account, code, now())
    except Invalid as error:
        g.pop("user", None)
        return refused(error, page)
    return welcome(account, to, is_new_account=True)


@routes.post("/invited/<int:invitation_id>")
def answer(invitation_id: int) -> ResponseReturnValue:
    """Accepts or declines an invitation that is addressed to this account."""
    if "yes" not in request.form:
        known_people.decline(me(), invitation_id, now())
        return done(_("Invitation declined."))
    try:
        return _joined(known_people.accept(me(), invitation_id, now()))
    except Invalid as error:
        session.rollback()
        return done(error.message)


def _joined(lists: list[TodoList]) -> ResponseReturnValue:
    if len(lists) > 1:
        said = ngettext(
            "You have joined {count} list.", "You have joined {count} lists.", len(lists)
        )
        return done(said, url_for("lists.index"))
    to = url_for("lists.show", id=lists[0].id)
    return done(_("You have joined “{list}”.", list=short(lists[0].name)), to)
