"""Signing in through the OpenID Connect provider.

Each trip starts from a link. After a form, `form-action 'self'` would stop the redirect.
"""

import logging
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import urlsplit

from flask import Blueprint, current_app, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug.exceptions import HTTPException, NotFound

from recurring.accounts.credentials.first_admin import is_unclaimed
from recurring.accounts.provider import CALLBACK, ProviderError, Vouched, provider
from recurring.accounts.user import User
from recurring.accounts.users import add_user, require_enabled, with_email
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.verbs.accounts import identities
from recurring.verbs.lists.members import rename
from recurring.web.accounts import trips, waiting
from recurring.web.accounts.fresh import ask_again, is_fresh, note_proved
from recurring.web.accounts.sign_in import browser_zone, destination, welcome
from recurring.web.accounts.trips import Trip
from recurring.web.visitor import my_login, now, public, read_as_whoever_is_signed_in

routes = Blueprint("oidc", __name__)
log = logging.getLogger(__name__)

# The pages that make an account. Each checks for itself that it may.
_ONLY_FOR_NEWCOMERS = ("joining.setup", "joining.invitation", "joining.sign_up")
_FOR_NEWCOMERS = (*_ONLY_FOR_NEWCOMERS, "invited.join")
# Not 502 or 503, whose pages many proxies replace with their own.
_FAILED_DEPENDENCY = 424


@routes.before_request
def _require_a_provider() -> None:
    if settings().oidc is None:
        raise NotFound


@routes.get("/login/oidc")
@public
def start() -> ResponseReturnValue:
    return trips.set_out("sign in", destination(), browser_zone())


@routes.get("/login/oidc/again")
def again() -> ResponseReturnValue:
    return trips.set_out("again", destination(), login_id=my_login().id)


@routes.get("/login/oidc/link")
def link() -> ResponseReturnValue:
    if not is_fresh():
        # Not back to here, since the browser would come from a form, and not go on to the provider.
        return ask_again(url_for("signing_in.show"))
    return trips.set_out("link", url_for("signing_in.show"), login_id=my_login().id)


@routes.get(CALLBACK)
@public
def callback() -> ResponseReturnValue:
    trip = g.trip = trips.end_trip()
    if trip is None:
        return _failed(trips.why_no_trip(), 400)
    person = trips.who_returned(trip)
    try:
        if trip.purpose == "sign in":
            answer = _sign_in(person, trip)
        else:
            answer = _return_to_login(person, trip)
    except Invalid as error:
        session.rollback()
        return _failed(error.message, 403)
    # The provider returns with a GET, which nothing else commits.
    session.commit()
    return answer


@routes.errorhandler(ProviderError)
def provider_failed(error: ProviderError) -> ResponseReturnValue:
    return _failed(error.message, _FAILED_DEPENDENCY, error.detail)


def _sign_in(person: Vouched, trip: Trip) -> ResponseReturnValue:
    user = identities.locked_account_of(person)
    if user is None:
        return _meet(person, trip)
    require_enabled(user, "way")
    identities.trust_if_verified(user, person)
    answer = welcome(user, _back_with_an_account(trip), zone=trip.zone)
    # The provider may have asked nothing. That must not make a borrowed browser's sign-in fresh.
    current_user.login.proved_at = _proved_at(person)
    return answer


def _meet(person: Vouched, trip: Trip) -> ResponseReturnValue:
    """Answers a person to whom no account is linked."""
    name = provider().name
    if person.email is None:
        said = _(
            "{name} did not give your email. Add one to your profile there, or ask its admin to "
            "allow this site the scope email.",
            name=name,
        )
        raise Invalid("way", said)
    if with_email(person.email):
        back = _back_with_an_account(trip)
        _keep_waiting(person, person.email, back)
        return render_template("accounts/provider/taken.html", person=person, back=back), 409
    if _endpoint_of(trip.back) in _FOR_NEWCOMERS:
        _keep_waiting(person, None, trip.back)
        return redirect(f"{urlsplit(trip.back).path}?provider=1", 303)
    if is_unclaimed():
        said = _(
            "This site has no admin yet. To create the first account, open the link in the "
            "server’s log."
        )
        raise Invalid("way", said)
    if not (provider().signup or settings().signup == "open"):
        said = _(
            "{name} let you in, but you have no account here. Ask this site’s admin for an "
            "invitation. If you have one under another email, sign in to it and link it in "
            "Settings.",
            name=name,
        )
        raise Invalid("way", said)
    user = add_user(person.email, None, now(), trip.zone or "UTC")
    identities.link_new_account(user, person, now())
    if person.name:
        rename(user, person.name)
    return welcome(user, trip.back, is_new_account=True, zone=trip.zone)


def _return_to_login(person: Vouched, trip: Trip) -> ResponseReturnValue:
    """Ends a trip on which someone who was signed in set out."""
    if not (current_user.is_authenticated and current_user.login.id == trip.login_id):
        raise Invalid("way", _("You were signed out on the way, so nothing has changed."))
    g.login = current_user.login
    read_as_whoever_is_signed_in()
    if trip.purpose == "link":
        _keep_waiting(person, my_login().user.email, trip.back)
        return redirect(url_for("linking.form"), 303)
    _require_fresh_proof(my_login().user, person, trip)
    note_proved()
    return redirect(trip.back, 303)


def _require_fresh_proof(user: User, person: Vouched, trip: Trip) -> None:
    from recurring.accounts.provider.client import LEEWAY

    name = provider().name
    if identities.account_of(person) is not user:
        said = _(
            "You signed in to {name} as someone who is not linked to {email}.",
            name=name,
            email=user.email,
        )
        raise Invalid("way", said)
    if person.signed_in_at is None or person.signed_in_at < trip.since - LEEWAY:
        said = _(
            "{name} did not say that you have just signed in (auth_time). Sign out there and try "
            "again, or ask whoever runs this site for a sign-in link.",
            name=name,
        )
        raise Invalid("way", said)


def _proved_at(person: Vouched) -> datetime | None:
    if person.signed_in_at is None or person.signed_in_at < 0:
        return None
    return datetime.fromtimestamp(min(now().timestamp(), person.signed_in_at), UTC)


def _keep_waiting(person: Vouched, account: str | None, back: str) -> None:
    waiting.keep(waiting.Waiting(person, account, back, now().timestamp()))


def _back_with_an_account(trip: Trip) -> str:
    return "/" if _endpoint_of(trip.back) in _ONLY_FOR_NEWCOMERS else trip.back


def _endpoint_of(address: str) -> str | None:
    with suppress(HTTPException):
        return str(current_app.url_map.bind("").match(urlsplit(address).path)[0])
    return None


def _failed(cause: str, status: int, detail: str = "") -> ResponseReturnValue:
    log.warning("A sign-in through OpenID Connect failed. %s %s", cause, detail)
    trip: Trip | None = g.get("trip")
    back = trip.back if trip else destination()
    # Someone who is signed in, or was invited, starts again from the page that they came from.
    if not (current_user.is_authenticated or _endpoint_of(back) in _FOR_NEWCOMERS):
        back = url_for("sign_in.form", back=None if back == "/" else back)
    return render_template("accounts/provider/failed.html", cause=cause, back=back), status
