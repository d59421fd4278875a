"""Signing in with a passkey, at first or again.

The page's script posts its form twice: for the options, and then with the browser's response.
"""

from flask import Blueprint, Response, request
from flask import session as cookie
from flask.typing import ResponseReturnValue

from recurring.accounts.credentials.passkeys import Passkey
from recurring.accounts.credentials.relying_party import relying_party
from recurring.accounts.credentials.ways_in import ways_in
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import count
from recurring.verbs.accounts.passkeys.challenges import Ceremony
from recurring.verbs.accounts.passkeys.exchanges import request_options
from recurring.verbs.accounts.passkeys.using import use_passkey
from recurring.web.accounts import fresh, sign_in
from recurring.web.htmx.once import never_replayed, only_reads
from recurring.web.htmx.replies import done, refused
from recurring.web.visitor import me, now, public

routes = Blueprint("passkey_sign_in", __name__, url_prefix="/login")


@routes.app_template_global()
def passkey_site() -> dict[str, str]:
    """Returns the `origin` at which passkeys work, or else `why_not`."""
    try:
        return {"origin": relying_party(request.host_url).origin}
    except Invalid as error:
        return {"why_not": error.message}


@routes.app_template_global()
def anyone_has_a_passkey() -> bool:
    return count(Passkey) > 0


def ceremony(purpose: str) -> Ceremony:
    """Returns this browser's ceremony. Raises Invalid if the site can have no passkeys."""
    # The CSRF check has found this secret, which is replaced at each sign-in and sign-out.
    return Ceremony(relying_party(request.host_url), purpose, cookie["csrf_token"])


def refusal_for_the_script(error: Invalid) -> Response:
    return Response(error.message, 422, mimetype="text/plain")


@routes.post("/passkey/options")
@public
@only_reads
def options() -> ResponseReturnValue:
    try:
        return request_options([], ceremony("sign in"), now())
    except Invalid as error:
        return refusal_for_the_script(error)


@routes.post("/passkey")
@public
@never_replayed
def submit() -> ResponseReturnValue:
    try:
        user = use_passkey(request.form.get("credential", ""), ceremony("sign in"), now())
        return sign_in.welcome(user, sign_in.destination())
    except Invalid as error:
        return refused(error, sign_in.form)


@routes.post("/again/passkey/options")
@only_reads
def options_again() -> ResponseReturnValue:
    try:
        return request_options(ways_in(me()).passkeys, ceremony("again"), now())
    except Invalid as error:
        return refusal_for_the_script(error)


@routes.post("/again/passkey")
@never_replayed
def submit_again() -> ResponseReturnValue:
    try:
        user = use_passkey(request.form.get("credential", ""), ceremony("again"), now())
        if user.id != me().id:
            raise Invalid("passkey", _("That passkey is for another account."))
    except Invalid as error:
        return refused(error, fresh.form)
    fresh.note_proved()
    return done(to=fresh.destination())
