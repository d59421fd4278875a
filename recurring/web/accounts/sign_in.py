"""Signing in and out."""

import logging
from contextlib import suppress
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import NotFound

from recurring.accounts.credentials.authenticators import authenticator_of
from recurring.accounts.credentials.first_admin import is_unclaimed, setup_notice
from recurring.accounts.user import User
from recurring.accounts.users import authenticate, clean_zone
from recurring.config import settings
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid
from recurring.verbs.accounts.channels import forget_browser
from recurring.verbs.accounts.customs import start_with
from recurring.verbs.accounts.second_step import pass_second_step
from recurring.verbs.accounts.travel import report_zone
from recurring.web import visitor
from recurring.web.accounts import half_signed_in, waiting
from recurring.web.browser_customs import browser_customs
from recurring.web.errors import error_page
from recurring.web.htmx.replies import done, refused, way_back
from recurring.web.offline.copies import erase_the_devices_copies
from recurring.web.visitor import now, public

routes = Blueprint("sign_in", __name__)
log = logging.getLogger(__name__)


@routes.get("/login")
@public
def form(**values: Any) -> str:
    return render_template(
        "accounts/login.html",
        unclaimed=unclaimed_and_logged(),
        back=destination(),
        signup=settings().signup,
        **values,
    )


def unclaimed_and_logged() -> bool:
    """Returns whether the site has no admin yet, and if so puts the setup link in the log."""
    unclaimed = is_unclaimed()
    if unclaimed:
        # Do not build the setup link from the request's Host header, which a stranger could point
        # at their own site.
        log.info(setup_notice())
    return unclaimed


@routes.post("/login")
@public
def submit() -> ResponseReturnValue:
    try:
        user = authenticate(request.form.get("email", ""), request.form.get("password", ""))
        if authenticator_of(user) is None:
            return welcome(user, destination())
    except Invalid as error:
        return refused(error, form)
    half_signed_in.begin(user)
    return redirect(url_for(".code_form", back=destination()), 303)


@routes.get("/login/code")
@public
def code_form() -> ResponseReturnValue:
    user = half_signed_in.account()
    if user is None:
        return form()
    return _code_page(user.email)


@routes.post("/login/code")
@public
def submit_code() -> ResponseReturnValue:
    user = half_signed_in.locked_account()
    if user is None:
        said = _("That sign-in is out of date. Enter your password again.")
        return form(errors={"password": said}), 400
    try:
        recovery_codes_left = pass_second_step(user, request.form.get("code", ""), now())
        response = welcome(user, destination())
    except Invalid as error:
        return refused(error, _code_page, user.email)
    # The alert reaches only someone who has a channel, and that may be on the lost phone.
    if recovery_codes_left is not None:
        said = ngettext(
            "You have {count} recovery code left. You can get new ones in Settings.",
            "You have {count} recovery codes left. You can get new ones in Settings.",
            recovery_codes_left,
        )
        flash(said, "")
    return response


def _code_page(email: str, **values: Any) -> str:
    return render_template("accounts/code.html", email=email, back=destination(), **values)


def destination() -> str:
    return way_back() if request.values.get("back") else "/"


@routes.errorhandler(CSRFError)
def out_of_date(error: CSRFError) -> ResponseReturnValue:
    """Handles a stale CSRF token on the sign-in form, as after signing in from another tab."""
    if request.endpoint != "sign_in.submit":
        return error_page(error)
    typed = request.form.get("email", "").strip().lower()
    if current_user.is_authenticated and current_user.login.user.email == typed:
        return done(to=destination())
    said = _("This form was out of date. Enter your password again.")
    return form(errors={"password": said}), 400


@routes.post("/logout")
def sign_out() -> ResponseReturnValue:
    had_channel = forget_browser(visitor.me(), visitor.my_login().id, now())
    visitor.sign_out()
    erase_the_devices_copies()
    if had_channel:
        return done(_("You are signed out, so reminders no longer come to this device."), "/login")
    return done(to="/login")


def welcome(
    user: User, to: str = "/", is_new_account: bool = False, zone: str | None = None
) -> ResponseReturnValue:
    """Signs the user in, takes what it should from the browser, and redirects to `to`.

    `zone` is the browser's, if an earlier request gave it. Someone who came to link this account to
    the provider is first asked to confirm that.
    """
    to_link = waiting.to_link_to(user)
    login = visitor.sign_in(user)
    if to_link:
        # Signing in has emptied the cookie.
        waiting.keep(to_link)
        to = url_for("linking.form")
    zone = zone or browser_zone()
    if is_new_account and (customs := browser_customs(zone)):
        start_with(user, customs)
    if zone:
        report_zone(login, zone, now(), is_new_account)
    return done(to=to)


def no_passwords_here() -> ResponseReturnValue:
    """Returns what stands in for a page about passwords, on a site that has turned them off."""
    return error_page(NotFound(_("This site does not use passwords.")))


def browser_zone() -> str | None:
    """Returns the browser's time zone, or None if it is invalid, so that sign-in still works."""
    with suppress(Invalid):
        return clean_zone(request.values.get("browser_zone", ""))
    return None
