"""Asks a person to sign in again, before a change that a borrowed browser must not make."""

from datetime import timedelta
from functools import wraps
from typing import Any, cast

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from recurring.accounts.credentials.authenticators import authenticator_of
from recurring.accounts.credentials.passwords import password_matches
from recurring.accounts.credentials.proxy import proxy_vouches_for
from recurring.accounts.credentials.ways_in import ways_in
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts.second_step import pass_second_step
from recurring.web.htmx.once import replayed_only_if
from recurring.web.htmx.replies import done, here, refused, way_back
from recurring.web.visitor import View, hold_login, is_refresh, me, my_login, now

routes = Blueprint("fresh", __name__)

FRESH_FOR = timedelta(minutes=10)


def needs_fresh_sign_in(view: View) -> View:
    """Marks a view as one for a person who has just signed in. Others are asked to, and return.

    They return to the page that they asked for or, after a POST, to the page that held the form.
    """

    @wraps(view)
    def guarded(**arguments: Any) -> Any:
        if not is_fresh():
            return ask_again()
        if request.method == "POST":
            hold_login()
        return view(**arguments)

    # A stored answer can hold recovery codes.
    return replayed_only_if(is_fresh, cast(View, guarded))


def is_fresh() -> bool:
    if not current_user.is_authenticated:
        return False
    login = current_user.login
    # The proxy cannot be asked again, and would give this browser a new login at any time.
    if proxy_vouches_for(login.user):
        return True
    return login.proved_at is not None and abs(now() - login.proved_at) <= FRESH_FOR


def ask_again(back: str = "") -> ResponseReturnValue:
    if is_refresh():
        # The page that is open stays as it is. It may be showing something for the only time.
        return "", 204
    return done(to=url_for("fresh.form", back=back or here()))


def note_proved() -> None:
    """Notes that the person at this browser has just shown again that the account is theirs."""
    hold_login()
    my_login().proved_at = now()


@routes.get("/login/again")
def form(**values: Any) -> str:
    return render_template(
        "accounts/again.html",
        ways=ways_in(me()),
        authenticator=authenticator_of(me()),
        back=destination(),
        **values,
    )


@routes.post("/login/again")
def submit() -> ResponseReturnValue:
    try:
        if not password_matches(me(), request.form.get("password", "")):
            raise Invalid("password", _("That is not your password."))
        pass_second_step(me(), request.form.get("code", ""), now())
    except Invalid as error:
        return refused(error, form)
    note_proved()
    return done(to=destination())


def destination() -> str:
    return way_back() if "back" in request.values else url_for("signing_in.show")
