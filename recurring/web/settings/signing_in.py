"""The page of Settings that lists an account's ways to sign in."""

from typing import Any

from flask import Blueprint, render_template

from recurring.accounts.credentials.authenticators import authenticator_of
from recurring.accounts.credentials.passkeys import passkeys_of
from recurring.accounts.credentials.ways_in import ways_in
from recurring.web.visitor import me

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
