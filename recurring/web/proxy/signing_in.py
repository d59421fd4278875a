"""Keeps a browser's login in step with the person whom the proxy names."""

import logging
from contextlib import suppress

from flask import Blueprint, Flask, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug.exceptions import NotFound, Unauthorized

from recurring.accounts.credentials.logins import forget_unused_logins
from recurring.accounts.credentials.proxy import proxy_email, proxy_names, proxy_vouches_for
from recurring.accounts.user import User
from recurring.accounts.users import with_email
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.verbs.accounts.channels import forget_browser
from recurring.web import visitor
from recurring.web.accounts.sign_in import destination, form, unclaimed_and_logged, welcome
from recurring.web.visitor import from_script, in_background, needs_login, now, public

routes = Blueprint("proxy", __name__)
routes.add_app_template_global(proxy_email)
log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    """Has logins follow the header. Call it before adding any hook that reads the login."""
    if app.config["SETTINGS"].auth_header:
        app.before_request(_follow_the_header)


@routes.post("/login/proxy")
@public
def go_on() -> ResponseReturnValue:
    """Signs in again someone who has signed out here, but not at the proxy."""
    if proxy_email() is None:
        raise NotFound
    user = _account()
    if user and _opens(user):
        return welcome(user, destination())
    return _page()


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
    if current_user.is_authenticated and not proxy_names(current_user.login.user):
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
    """Signs out, but leaves the device's queue, whose entries wait for their account's return."""
    login = current_user.login
    forget_browser(login.user, login.id, now())
    visitor.sign_out()
    # The page may be one that needs no login, which would otherwise leave their copies.
    g.ended_a_login = True
    session.commit()


def _start_a_login() -> None:
    """Signs in whoever the header names, if they may. Otherwise `/login` tells them why not."""
    user = _account()
    if user and _opens(user):
        forget_unused_logins(visitor.sign_in(user))
        session.commit()


def _opens(user: User) -> bool:
    return proxy_vouches_for(user) and not user.disabled


def _account() -> User | None:
    """Returns the account that has the header's email."""
    email = proxy_email() or ""
    # A server joins a header that came twice with a comma, and one copy may be the visitor's own.
    if "," not in email:
        with suppress(Invalid):
            user = with_email(email)
            return user if user and proxy_names(user) else None
    return None


def _page() -> ResponseReturnValue:
    """Shows whom the proxy has signed in, with a button to go on or the reason why they cannot."""
    user = _account()
    email = proxy_email() or ""
    if user and not (user.disabled or proxy_vouches_for(user)):
        log.warning("%s named %s, which is not confirmed.", settings().auth_header, user.email)
        return form(unconfirmed=user.email)
    if user:
        state = "disabled" if user.disabled else "known"
    elif "," in email or "@" not in email:
        state = "unreadable"
    else:
        state = "unknown"
    if state != "known":
        log.warning("%s named %.254r, which is %s.", settings().auth_header, email, state)
    page = render_template(
        "accounts/proxy.html",
        state=state,
        email=email[:254],
        header=settings().auth_header,
        unclaimed=unclaimed_and_logged(),
        signup=settings().signup,
        back=destination(),
    )
    return page, 200 if state == "known" else 403
