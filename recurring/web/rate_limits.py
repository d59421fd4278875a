"""The limits on wrong guesses at passwords and tokens, and on the forms for strangers."""

from typing import Any

from flask import Flask, Response, g, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from recurring.config import Settings

PASSWORD_VIEWS = ("sign_in.submit", "settings.password", "settings.leave", "api_dav.serve")


def _account() -> str:
    if request.blueprint == "api_dav":
        # Clients first ask with no login, and the limiter logs an error for each empty key.
        given = (request.authorization and request.authorization.username) or ""
        return given.strip().lower()[:254] or "nobody"
    return g.user.email if "user" in g else request.form.get("email", "").strip().lower()[:254]


# The tight limit is per address too, so that one stranger cannot lock the owner out.
_LIMITS = (
    ("10 per 15 minutes", lambda: f"{get_remote_address()} {_account()}"),
    ("50 per 15 minutes", get_remote_address),
    ("100 per 15 minutes", _account),
)


def install(app: Flask) -> None:
    """Each application has its own limiter, so it wraps views that are already registered."""
    configured: Settings = app.config["SETTINGS"]
    patience: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
    limiter = Limiter(
        get_remote_address,
        app=app,
        storage_uri=configured.redis_url or "memory://",
        storage_options=patience | configured.redis_options,
        in_memory_fallback_enabled=True,
    )
    views: dict[str, Any] = app.view_functions
    for endpoint in PASSWORD_VIEWS:
        for limit, key in _LIMITS:
            views[endpoint] = limiter.limit(
                limit,
                key_func=key,
                deduct_when=_was_wrong,
                error_message="Too many wrong passwords. Try again in 15 minutes.",
            )(views[endpoint])
    views["joining.sign_up"] = limiter.limit(
        "20 per hour", methods=["POST"], error_message="Too many new accounts. Try again later."
    )(views["joining.sign_up"])
    # Refusals are limited, since each can reveal that an email has an account.
    views["invited.join"] = limiter.limit(
        "20 per hour",
        methods=["POST"],
        deduct_when=_was_wrong,
        error_message="Too many tries. Try again later.",
    )(views["invited.join"])
    views["joining.forgot"] = limiter.limit(
        "20 per hour", methods=["POST"], error_message="Too many links. Try again later."
    )(views["joining.forgot"])


def _was_wrong(response: Response) -> bool:
    """A new password that is too short is no guess, and nor is a request with no login at all."""
    if request.blueprint == "api_dav":
        return response.status_code == 401 and bool(
            request.authorization and request.authorization.password
        )
    is_about_the_new = request.endpoint == "settings.password" and g.get("refused") == "password"
    return response.status_code == 422 and not is_about_the_new
