"""Says whom the operator's proxy has signed in. `web/proxy` decides when to believe it."""

from flask import has_request_context, request

from recurring.accounts.user import User

BELIEVED = "recurring.proxy_email"
"""The key of the WSGI environment that holds a header's value once it is believed."""


def proxy_email() -> str | None:
    """Returns what the proxy calls whoever made this request, in lower case, or None."""
    return request.environ.get(BELIEVED) if has_request_context() else None


def proxy_names(user: User) -> bool:
    return proxy_email() == user.email


def proxy_vouches_for(user: User) -> bool:
    """Returns whether the header alone opens this account.

    Anyone could have made an account whose email is not trusted, and would keep their way in to it.
    """
    return proxy_names(user) and user.email_trusted
