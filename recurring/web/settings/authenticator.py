"""The pages that set up an authenticator app, renew its recovery codes and turn it off."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask import session as cookie
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.authenticators import (
    address_for_apps,
    authenticator_of,
    new_sealed_key,
    unsealed,
)
from recurring.accounts.credentials.ways_in import can_use_password
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts import second_step
from recurring.web.accounts.fresh import needs_fresh_sign_in
from recurring.web.htmx.replies import done, refused
from recurring.web.visitor import me, now

routes = Blueprint("authenticator", __name__, url_prefix="/settings/signing-in/authenticator")

# The key that is being set up stays in the cookie, sealed, so that it outlasts a reload. A phone
# often reloads the page when its owner comes back from the app.
_NEW_KEY = "new_authenticator"


@routes.get("")
@needs_fresh_sign_in
def show() -> str:
    return _page()


@routes.post("")
@needs_fresh_sign_in
def turn_on() -> ResponseReturnValue:
    sealed_key = cookie.get(_NEW_KEY, "")
    try:
        codes = second_step.turn_on(me(), sealed_key, request.form.get("code", ""), now())
    except Invalid as error:
        return refused(error, _page)
    del cookie[_NEW_KEY]
    return _page(codes=codes)


@routes.post("/recovery-codes")
@needs_fresh_sign_in
def renew() -> ResponseReturnValue:
    try:
        return _page(codes=second_step.renew_recovery_codes(me(), now()))
    except Invalid as error:
        return refused(error, _page)


@routes.post("/remove")
@needs_fresh_sign_in
def turn_off() -> ResponseReturnValue:
    second_step.turn_off(me(), now())
    return done(_("Your password is no longer followed by a code."), url_for("signing_in.show"))


def _page(**values: Any) -> str:
    authenticator = authenticator_of(me())
    if can_use_password(me()) and not authenticator:
        if _NEW_KEY not in cookie:
            cookie[_NEW_KEY] = new_sealed_key()
        key = unsealed(cookie[_NEW_KEY])
        # The same secret key signs the cookie and seals this.
        assert key
        values |= {"key": key, "address": address_for_apps(key, me())}
    return render_template("settings/authenticator.html", authenticator=authenticator, **values)
