"""Remembers, in the signed session cookie, which accounts a browser has signed in to.

The list survives signing out and grants no access. It only gives the browser its own rate limit on
wrong passwords, so that strangers guessing at the account cannot lock this browser out.
"""

from datetime import timedelta

from flask import session as cookie

from recurring.accounts.credentials.credential import hash_secret
from recurring.accounts.credentials.logins import Login

REMEMBERED_FOR = timedelta(days=400)
"""The longest that browsers keep a cookie."""
_MOST_ACCOUNTS = 10
_KEY = "known"


def remember(login: Login) -> None:
    """Notes in the cookie that this browser has signed in to the login's account."""
    account = _digest(login.user.email)
    others = [pair for pair in cookie.get(_KEY, []) if pair[0] != account]
    cookie[_KEY] = [[account, login.id], *others][:_MOST_ACCOUNTS]


def last_login_to(email: str) -> int | None:
    """Returns the id of this browser's latest login to that account, which may have ended."""
    login_id: int | None = dict(cookie.get(_KEY, [])).get(_digest(email))
    return login_id


def last_login() -> int | None:
    """Returns the id of this browser's latest login to any account, which may have ended."""
    return next((login_id for _account, login_id in cookie.get(_KEY, [])), None)


def clear_the_rest() -> None:
    """Clears the session cookie, except for the list of known accounts."""
    known = cookie.get(_KEY, [])
    cookie.clear()
    cookie[_KEY] = known
    cookie.permanent = True


def _digest(email: str) -> str:
    # Store a hash rather than the email: the cookie is signed but not encrypted, and stays on a
    # computer that others may use.
    return hash_secret(email)[:16]
