"""Keeps a browser's login in step with the person whom the proxy names."""

import logging
from contextlib import suppress

from flask import Blueprint, Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug.exceptions import NotFound, Unauthorized

from recurring.accounts.credentials.first_admin import is_unclaimed, setup_notice
from recurring.accounts.credentials.logins import forget_unused_logins
from recurring.accounts.credentials.proxy import proxy_email, proxy_vouches_for
from recurring.accounts.user import User
from recurring.accounts.users import with_email
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.verbs.accounts.channels import forget_browser
from recurring.web import visitor
from recurring.web.accounts.sign_in import welcome
from recurring.web.htmx.replies import way_back
from recurring.web.visitor import from_script, in_background, needs_login, now, public

routes = Blueprint("proxy", __name__)
routes.add_app_template_global(proxy_email)
log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    """Call this before any hook that reads the cookie's login."""
    if app.config["SETTINGS"].auth_header:
        app.before_request(_follow_the_header)


@routes.post("/login/proxy")
@public
def go_on() -> ResponseReturnValue:
    """Signs in again someone who has signed out here, but not at the proxy."""
    if proxy_email() is None:
        raise NotFound
    user = _account()
    if user is None or user.disabled:
        return _page()
    return welcome(user, _destination())


@routes.app_template_global()
def needs_the_proxy() -> bool:
    """Returns whether the header is the only way in that every account has."""
    return not (settings().passwords or settings().oidc)


def _follow_the_header() -> ResponseReturnValue | None:
    if proxy_email() is None or request.endpoint is None:
        return None
    # Only opening a page changes the login. A form or a queue was filled in for whoever was signed
    # in before, and a page's scripts send many requests at once, which would each start a login.
    is_opening = request.method == "GET" and not (from_script() or in_background())
    if current_user.is_authenticated and not proxy_vouches_for(current_user.login.user):
        if not is_opening:
            raise Unauthorized(_("Someone else is signed in here now."))
        _end_the_login()
    if not is_opening:
        return None
    # This page starts no login by itself, or signing out would sign straight back in.
    if request.endpoint == "sign_in.form":
        return _page()
    wants_login = needs_login(current_app, request.endpoint) or request.endpoint == "invited.join"
    if wants_login and not current_user.is_authenticated:
        _start_a_login()
    return None


def _end_the_login() -> None:
    """Leaves the device's queue, whose entries name their account and wait for it to return."""
    login = current_user.login
    forget_browser(login.user, login.id, now())
    visitor.sign_out()
    session.commit()


def _start_a_login() -> None:
    """Does nothing for an email that may not sign in. It is then sent to `/login`, and told why."""
    user = _account()
    if user and not user.disabled:
        forget_unused_logins(visitor.sign_in(user))
        session.commit()


def _account() -> User | None:
    email = proxy_email() or ""
    # A server joins a header that came twice with a comma, and one copy may be the visitor's own.
    if "," not in email:
        with suppress(Invalid):
            user = with_email(email)
            return user if user and proxy_vouches_for(user) else None
    return None


def _page() -> ResponseReturnValue:
    """Shows whom the proxy has signed in, with a button to go on or the reason why they cannot."""
    user = _account()
    email = proxy_email() or ""
    if user:
        state = "disabled" if user.disabled else "known"
    elif "," in email or "@" not in email:
        state = "unreadable"
    else:
        state = "unknown"
    if state != "known":
        log.warning("%s named %.254r, which is %s.", settings().auth_header, email, state)
    unclaimed = is_unclaimed()
    if unclaimed:
        log.info(setup_notice())
    page = render_template(
        "accounts/proxy.html",
        state=state,
        email=email[:254],
        header=settings().auth_header,
        unclaimed=unclaimed,
        signup=settings().signup,
        back=_destination(),
    )
    return page, 200 if state == "known" else 403


def _destination() -> str:
    return way_back() if "back" in request.values else "/"
