"""Signing in and out."""

import logging
from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.first_admin import (
    is_unclaimed,
    setup_notice,
)
from recurring.accounts.user import User
from recurring.accounts.users import authenticate, clean_zone
from recurring.config import settings
from recurring.invalid import Invalid
from recurring.verbs.account import report_zone
from recurring.web import visitor
from recurring.web.replies import done, refused, way_back
from recurring.web.visitor import now, public

routes = Blueprint("sign_in", __name__)
log = logging.getLogger(__name__)


@routes.get("/login")
@public
def form(**values: Any) -> str:
    if unclaimed := is_unclaimed():
        # Without the request's Host, which a stranger could point at a site of their own.
        log.info(setup_notice())
    back = way_back() if "back" in request.values else "/"
    return render_template(
        "accounts/login.html", unclaimed=unclaimed, back=back, signup=settings().signup, **values
    )


@routes.post("/login")
@public
def submit() -> ResponseReturnValue:
    try:
        user = authenticate(request.form.get("email", ""), request.form.get("password", ""))
    except Invalid as error:
        return refused(error, form)
    return welcome(user, way_back() if "back" in request.form else "/")


@routes.post("/logout")
def sign_out() -> ResponseReturnValue:
    visitor.sign_out()
    return done(to="/login")


def welcome(user: User, to: str = "/") -> ResponseReturnValue:
    login = visitor.sign_in(user)
    if zone := browser_zone():
        report_zone(login, zone, now())
    return done(to=to)


def browser_zone() -> str | None:
    """A zone that we do not know must not keep anyone out."""
    with suppress(Invalid):
        return clean_zone(request.form.get("browser_zone", ""))
    return None
