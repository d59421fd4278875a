"""The link that claims a new site.

It is derived from the secret key, so every process prints the same one and none has to store
it. It stops working once there is an admin.
"""

import hmac
from datetime import datetime

from recurring.accounts.user import User
from recurring.accounts.users import add_user
from recurring.config import settings
from recurring.invalid import Missing
from recurring.storage.db import count
from recurring.storage.locks import advisory_lock


def is_unclaimed() -> bool:
    """Returns whether the site still has no admin."""
    return not count(User, User.admin.is_(True))


def setup_notice(address: str = "") -> str:
    """Returns the message that gives the operator the link. `address` is a fallback base URL."""
    link = f"{settings().base_url or address}/setup/{_secret()}"
    where = "this link" if link.startswith("http") else "this path on the site"
    return f"Open {where} to make the first account: {link}"


def check_setup_link(secret: str) -> None:
    """Raises Missing unless the secret is right and the site is still unclaimed."""
    if not (hmac.compare_digest(secret.encode(), _secret().encode()) and is_unclaimed()):
        raise Missing


def add_first_admin(
    secret: str, email: str, password: str | None, now: datetime, zone: str
) -> User:
    # With the lock taken before the check, two people who open the link cannot both be first.
    advisory_lock("accounts")
    check_setup_link(secret)
    return add_user(email, password, now, zone, admin=True)


def _secret() -> str:
    return hmac.new(settings().secret_key.encode(), b"first admin", "sha256").hexdigest()[:32]
