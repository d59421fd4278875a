"""Making an account from a form, with a password or for someone let in by a provider or proxy."""

from collections.abc import Callable
from datetime import datetime

from flask import request

from recurring.accounts.credentials.proxy import proxy_email
from recurring.accounts.provider import Vouched
from recurring.accounts.user import User
from recurring.config import settings
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.verbs.accounts.identities import link_new_account
from recurring.web.accounts import waiting
from recurring.web.accounts.naming import take_typed_name
from recurring.web.accounts.sign_in import browser_zone
from recurring.web.visitor import now

Add = Callable[[str, str | None, datetime, str], User]
"""Makes an account, given its email, its password or None, the time and its zone."""


def newcomer() -> Vouched | None:
    """Returns the person from the provider, if this page or form is meant for them."""
    return waiting.newcomer() if "provider" in request.values else None


def make_account(add: Add) -> User:
    """Makes the account that the form asks for, or raises Invalid."""
    zone = browser_zone() or "UTC"
    if person := newcomer():
        user = add(person.email or "", None, now(), zone)
        link_new_account(user, person, now())
    elif "provider" in request.values:
        raise Invalid("provider", _("That took over 10 minutes. Start again."))
    elif email := proxy_email():
        user = add(request.form.get("email", email), None, now(), zone)
    elif settings().passwords:
        user = add(request.form.get("email", ""), request.form.get("password", ""), now(), zone)
        # They came past the proxy, so the address may be that of someone whom it will name.
        user.email_trusted = user.admin or settings().auth_header is None
    elif settings().oidc is None:
        # The proxy will sign them in by this email, so only the operator may choose it.
        user = add(request.form.get("email", ""), None, now(), zone)
        if not user.admin:
            said = _(
                "This site’s sign-in service did not say who you are. Open this page at the "
                "site’s usual address."
            )
            raise Invalid("way", said)
    else:
        raise Invalid("provider", _("This site does not use passwords."))
    take_typed_name(user)
    return user
