"""Pages for creating an account: setup, invitation and sign-up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from recurring.accounts.credentials.first_admin import (
    add_first_admin,
    check_setup_link,
    is_unclaimed,
)
from recurring.accounts.credentials.links import Invitation, link_for, use_up
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.web.accounts.newcomers import make_account, newcomer
from recurring.web.accounts.sign_in import welcome
from recurring.web.errors import error_page
from recurring.web.htmx.replies import refused
from recurring.web.visitor import now, public

routes = Blueprint("joining", __name__)


@routes.route("/setup/<secret>", methods=["GET", "POST"])
@public
def setup(secret: str) -> ResponseReturnValue:
    check_setup_link(secret)
    return _form(_("Welcome to Recurring"), partial(add_first_admin, secret))


@routes.route("/invitation/<secret>", methods=["GET", "POST"])
@public
def invitation(secret: str) -> ResponseReturnValue:
    link = link_for(Invitation, secret, now())

    def accept(*details: Any) -> User:
        user = add_user(*details)
        use_up(link)
        return user

    return _form(_("You’re invited"), accept)


@routes.route("/signup", methods=["GET", "POST"])
@public
def sign_up() -> ResponseReturnValue:
    if settings().signup != "open" or is_unclaimed():
        raise NotFound
    return _form(_("Create your account"), add_user)


@routes.errorhandler(Missing)
def spent(_error: Missing) -> ResponseReturnValue:
    """Shows a 404 page for a setup, invitation or reset link that no longer works."""
    said = _("This link has been used, has expired or was not copied whole. Ask for a new one.")
    return error_page(NotFound(said))


def _form(heading: str, add: Callable[..., User]) -> ResponseReturnValue:
    """Shows the form for a new account. On a POST, makes it with `add` and signs the user in."""
    page = partial(render_template, "accounts/new.html", heading=heading, newcomer=newcomer())
    if request.method != "POST":
        return page()
    try:
        return welcome(make_account(add), is_new_account=True)
    except Invalid as error:
        return refused(error, page)
