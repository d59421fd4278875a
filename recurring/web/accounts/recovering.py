"""The pages for someone who cannot sign in: password resets, and the operator's sign-in link."""

from functools import partial

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from recurring.accounts.credentials.authenticators import authenticator_of
from recurring.accounts.credentials.links import ResetLink, SignInLink, link_for
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.verbs.accounts.mailing import ask_for_reset
from recurring.verbs.accounts.recovering import use_reset_link, use_sign_in_link
from recurring.web.accounts.joining import spent
from recurring.web.accounts.sign_in import no_passwords_here, welcome
from recurring.web.errors import error_page
from recurring.web.htmx.replies import refused
from recurring.web.visitor import now, public

routes = Blueprint("recovering", __name__)
routes.register_error_handler(Missing, spent)


@routes.route("/forgot", methods=["GET", "POST"])
@public
def forgot() -> ResponseReturnValue:
    if not settings().passwords:
        return no_passwords_here()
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
    if not settings().passwords:
        return no_passwords_here()
    link = link_for(ResetLink, secret, now())
    user = link.user
    if not user.has_password:
        return error_page(NotFound(_("This account has no password, so there is none to reset.")))
    page = partial(_page, "accounts/reset.html", link)
    if request.method != "POST":
        return page()
    password = request.form.get("password", "")
    try:
        lost_ways = use_reset_link(link, password, request.form.get("code", ""), now())
    except Invalid as error:
        return refused(error, page)
    if not lost_ways:
        return welcome(user)
    response = welcome(user, url_for("signing_in.show"))
    _say_what_was_removed()
    return response


@routes.route("/login/link/<secret>", methods=["GET", "POST"])
@public
def sign_in_link(secret: str) -> ResponseReturnValue:
    link = link_for(SignInLink, secret, now())
    user = link.user
    page = partial(_page, "accounts/sign_in_link.html", link)
    if request.method != "POST":
        return page()
    password = request.form.get("password", "")
    try:
        lost_ways = use_sign_in_link(link, password, "end_second_step" in request.form, now())
    except Invalid as error:
        return refused(error, page)
    response = welcome(user, url_for("signing_in.show"))
    if lost_ways:
        _say_what_was_removed()
    return response


def _page(template: str, link: ResetLink | SignInLink, **values: object) -> str:
    has_app = authenticator_of(link.user) is not None
    return render_template(template, email=link.user.email, has_app=has_app, **values)


def _say_what_was_removed() -> None:
    """Flashes what the reset removed. Call it after `welcome`, which clears the cookie."""
    said = _("Your passkeys and single sign-on were removed with the old password. Add them again.")
    flash(said, "")
