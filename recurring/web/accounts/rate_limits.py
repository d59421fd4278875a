"""The limits on wrong guesses at passwords, and on the forms for strangers.

Tokens have no limit. Nobody can guess 256 random bits, so one could only shut out valid tokens.
"""

from typing import Any

from flask import Flask, Response, g, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import current_user

from recurring.config import Settings
from recurring.web.accounts import known_browser

PASSWORD_VIEWS = ("sign_in.submit", "settings.password", "settings.leave")


def _account() -> str:
    """Returns the email of the account whose password is being tried."""
    if "user" in g:
        return str(g.user.email)
    return request.form.get("email", "").strip().lower()[:254]


def _known_login() -> int | None:
    """Returns the login by which this browser is known to the account, if it has had one."""
    if "login" in g:
        return int(g.login.id)
    return known_browser.last_login_to(_account())


def _guesser() -> str:
    """Returns what a guess is counted against: a known browser's login, or else its address."""
    if login_id := _known_login():
        return f"login {login_id}"
    return get_remote_address()


def _all_guessers_at_the_account() -> str:
    kind = "known" if _known_login() else "strange"
    return f"{kind} {_account()}"


# A browser that has signed in to the account before shares no count with strangers.
_LIMITS = (
    ("10 per 15 minutes", lambda: f"{_guesser()} {_account()}"),
    ("50 per 15 minutes", _guesser),
    ("100 per 15 minutes", _all_guessers_at_the_account),
)


def install(app: Flask) -> None:
    """Puts the limits on the views, which must be registered already.

    They cannot be decorators, since each application has its own limiter.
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
        decorate = limiter.limit(rate, error_message=message, **options)
        views[endpoint] = decorate(views[endpoint])

    for endpoint in PASSWORD_VIEWS:
        for rate, key in _LIMITS:
            message = "Too many wrong passwords. Try again in 15 minutes."
            limit(endpoint, rate, message, key_func=key, deduct_when=_was_wrong)
    limit(
        "joining.sign_up",
        "20 per hour",
        "Too many new accounts. Try again later.",
        methods=["POST"],
    )
    # Refusals are limited, since each can reveal that an email has an account.
    limit(
        "invited.join",
        "20 per hour",
        "Too many tries. Try again later.",
        methods=["POST"],
        exempt_when=lambda: current_user.is_authenticated,
        deduct_when=_was_wrong,
    )
    limit("joining.forgot", "20 per hour", "Too many links. Try again later.", methods=["POST"])


def _was_wrong(response: Response) -> bool:
    """Returns whether the request was a wrong guess. A new password that is too short is none."""
    is_about_the_new = request.endpoint == "settings.password" and g.get("refused") == "password"
    return response.status_code == 422 and not is_about_the_new
