"""Pages for creating an account (setup, invitation, sign-up) and for resetting a password."""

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
from recurring.accounts.credentials.links import Invitation, ResetLink, link_for, use_up
from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.verbs.accounts.access import reset_password
from recurring.verbs.accounts.mailing import ask_for_reset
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


@routes.route("/forgot", methods=["GET", "POST"])
@public
def forgot() -> ResponseReturnValue:
    if settings().mail is None:
        raise NotFound
    page = partial(render_template, "accounts/forgot.html")
    try:
        if request.method == "POST":
            ask_for_reset(request.form.get("email", ""), now())
    except Invalid as error:
        return refused(error, page)
    return page(is_sent=request.method == "POST")


@routes.route("/reset/<secret>", methods=["GET", "POST"])
@public
def reset(secret: str) -> ResponseReturnValue:
    link = link_for(ResetLink, secret, now())

    def set_password(_email: str, password: str, *_details: Any) -> User:
        use_up(link)
        reset_password(link.user, password, now())
        return link.user

    return _form(_("Choose a new password"), set_password, email=link.user.email)


@routes.errorhandler(Missing)
def spent(_error: Missing) -> ResponseReturnValue:
    """Shows a 404 page for a setup, invitation or reset link that no longer works."""
    said = _("This link has been used, has expired or was not copied whole. Ask for a new one.")
    return error_page(NotFound(said))


def _form(heading: str, act: Callable[..., User], email: str = "") -> ResponseReturnValue:
    """Shows the form for an account. On a POST, calls `act` and signs the user in.

    `act(email, password, now, browser_zone)` creates or updates the account and returns it. Pass
    `email` only for an existing account, as in a password reset.
    """
    page = partial(
        render_template, "accounts/new.html", heading=heading, email=email, newcomer=newcomer()
    )
    if request.method != "POST":
        return page()
    try:
        user = act(email, request.form.get("password", "")) if email else make_account(act)
        return welcome(user, is_new_account=not email)
    except Invalid as error:
        return refused(error, page)
