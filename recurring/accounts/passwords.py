import sqlalchemy as sa
from werkzeug.security import check_password_hash, generate_password_hash

from recurring.accounts.channel import Channel, remove_channels
from recurring.accounts.feeds import Feed
from recurring.accounts.links import Invitation, ResetLink
from recurring.accounts.list_invitations import ListInvitation
from recurring.accounts.logins import end_logins
from recurring.accounts.ownership import owned_by
from recurring.accounts.tokens import Token
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import Invalid, clean_text

SHORTEST_PASSWORD = 10


def hash_password(password: str) -> str:
    if len(_clean(password)) < SHORTEST_PASSWORD:
        raise Invalid("password", f"The password needs at least {SHORTEST_PASSWORD} characters.")
    return generate_password_hash(password)


def password_matches(user: User | None, password: str) -> bool:
    if user is None:
        # As slow as a real check, so that timing does not tell which emails have accounts.
        generate_password_hash(_clean(password))
        return False
    return check_password_hash(user.password_hash, _clean(password))


def set_password(
    user: User, password: str, keep_login: int | None = None, keep_tokens: bool = False
) -> None:
    user.password_hash = hash_password(password)
    end_access(user, keep_login, keep_tokens)


def end_access(user: User, keep_login: int | None = None, keep_tokens: bool = False) -> None:
    """Whoever knew a password could have made any of these with it."""
    end_logins(user, keep=keep_login)
    made = () if keep_tokens else (Token, Feed, Invitation, ListInvitation)
    for credential in (ResetLink, *made):
        session.execute(sa.delete(credential).where(owned_by(credential, user)))
    # A browser that is signed out must not go on showing titles, with buttons that work.
    remove_channels(user, *([Channel.login_id != (keep_login or 0)] if keep_tokens else []))


def _clean(password: str) -> str:
    return clean_text("password", password, 1000)
