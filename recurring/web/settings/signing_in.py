"""The page of Settings that lists an account's ways to sign in."""

from typing import Any

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.authenticators import authenticator_of
from recurring.accounts.credentials.passkeys import passkeys_of
from recurring.accounts.credentials.ways_in import ways_in
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts import access
from recurring.web.accounts.fresh import needs_fresh_sign_in
from recurring.web.htmx.replies import done, refused
from recurring.web.visitor import me, now

routes = Blueprint("signing_in", __name__, url_prefix="/settings/signing-in")


@routes.get("")
def show(**values: Any) -> str:
    return render_template(
        "settings/signing_in.html",
        ways=ways_in(me()),
        authenticator=authenticator_of(me()),
        passkeys=passkeys_of(me()),
        **values,
    )


@routes.post("/password/remove")
@needs_fresh_sign_in
def remove_password() -> ResponseReturnValue:
    try:
        access.remove_password(me(), now())
    except Invalid as error:
        return refused(error, show)
    return done(_("Your account no longer has a password."), url_for(".show"))
