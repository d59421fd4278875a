"""Remembers, in the signed cookie, a browser that has given a password and still owes a code.

No login is stored until the code is given, so until then the browser has no access at all.
"""

from datetime import timedelta

from flask import session as cookie

from recurring.accounts.credentials.credential import hash_secret
from recurring.accounts.credentials.ways_in import can_use_password
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.web.visitor import now

LASTS = timedelta(minutes=10)
_KEY = "owes_code"


def begin(user: User) -> None:
    cookie[_KEY] = [user.id, _password_mark(user), now().timestamp()]


def account() -> User | None:
    """Returns the account whose password was given, unless that no longer counts."""
    if _KEY not in cookie:
        return None
    user_id, mark, began_at = cookie[_KEY]
    if abs(now().timestamp() - began_at) > LASTS.total_seconds():
        return None
    user = session.get(User, user_id)
    if user is None or user.disabled or not can_use_password(user):
        return None
    return user if mark == _password_mark(user) else None


def locked_account() -> User | None:
    """Returns `account`, locked, so that no reset can come before this request has ended."""
    if user := account():
        lock(user)
    return account()


def _password_mark(user: User) -> str:
    """Returns what changes with the password. Without the stored salt, it tests no guess."""
    return hash_secret(user.password_hash)
