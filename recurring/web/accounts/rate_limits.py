"""Rate limits on wrong passwords, and on the forms that need no login.

Tokens are not rate-limited. They are 256 random bits and cannot be guessed, so a limit would only
ever block valid tokens.
"""

from typing import Any

from flask import Flask, Response, g, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import current_user

from recurring.config import Settings
from recurring.i18n import N_, _
from recurring.web.accounts import known_browser

PASSWORD_VIEWS = ("sign_in.submit", "fresh.submit", "account.password", "account.leave")


def _account() -> str:
    """Returns the email of the account whose password is being tried."""
    if "user" in g:
        return str(g.user.email)
    return request.form.get("email", "").strip().lower()[:254]


def _known_login() -> int | None:
    """Returns the id of this browser's current or latest login to the account, or None."""
    if "login" in g:
        return int(g.login.id)
    return known_browser.last_login_to(_account())


def _guesser() -> str:
    """Returns the client's rate limit key: a known browser's login id, or else its IP address."""
    if login_id := _known_login():
        return f"login {login_id}"
    return get_remote_address()


def _holder() -> str:
    """Returns `_guesser`'s key for a passkey, which is tried with no email."""
    if login_id := known_browser.last_login():
        return f"login {login_id}"
    return get_remote_address()


def _all_guessers_at_the_account() -> str:
    """Returns the account-wide key. Known browsers share one count, and strangers another."""
    kind = "known" if _known_login() else "strange"
    return f"{kind} {_account()}"


# Limits per client and account, per client, and per account. A browser that has signed in to the
# account before is counted separately from strangers, so they cannot lock it out.
_LIMITS = (
    ("10 per 15 minutes", lambda: f"{_guesser()} {_account()}"),
    ("50 per 15 minutes", _guesser),
    ("100 per 15 minutes", _all_guessers_at_the_account),
)


def install(app: Flask) -> None:
    """Wraps the views in their rate limits. The views must already be registered.

    The limits cannot be decorators, since each application has its own limiter.
    """
    configured: Settings = app.config["SETTINGS"]
    timeouts: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
    limiter = Limiter(
        get_remote_address,
        app=app,
        storage_uri=configured.redis_url or "memory://",
        storage_options=timeouts | configured.redis_options,
        in_memory_fallback_enabled=True,
    )
    views: dict[str, Any] = app.view_functions

    def limit(endpoint: str, rate: str, message: str, **options: Any) -> None:
        decorate = limiter.limit(rate, error_message=lambda: _(message), **options)
        views[endpoint] = decorate(views[endpoint])

    for endpoint in PASSWORD_VIEWS:
        for rate, key in _LIMITS:
            message = N_("Too many wrong passwords. Try again in 15 minutes.")
            limit(endpoint, rate, message, key_func=key, deduct_when=_was_wrong)
    for endpoint in ("passkey_sign_in.submit", "passkey_sign_in.submit_again", "passkeys.add"):
        message = N_("Too many passkeys were refused. Try again in 15 minutes.")
        limit(endpoint, "20 per 15 minutes", message, key_func=_holder, deduct_when=_was_wrong)
    limit(
        "joining.sign_up",
        "20 per hour",
        N_("Too many new accounts. Try again later."),
        methods=["POST"],
    )
    # Count rejected submissions, since each can reveal that an email already has an account.
    limit(
        "invited.join",
        "20 per hour",
        N_("Too many tries. Try again later."),
        methods=["POST"],
        exempt_when=lambda: current_user.is_authenticated,
        deduct_when=_was_wrong,
    )
    limit(
        "recovering.forgot", "20 per hour", N_("Too many links. Try again later."), methods=["POST"]
    )


def _was_wrong(response: Response) -> bool:
    """Returns whether the request counts as a wrong guess. Rejecting a new password does not."""
    is_about_the_new = request.endpoint == "account.password" and g.get("refused") == "password"
    return response.status_code == 422 and not is_about_the_new
