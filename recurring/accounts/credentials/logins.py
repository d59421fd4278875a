"""Login sessions. They live in the database so that a copied cookie dies with its row."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.credentials.credential import Credential, hash_secret, new_secret
from recurring.accounts.user import User
from recurring.storage.db import count, session
from recurring.storage.model import FRESH_IDS

LOGIN_LASTS = timedelta(days=90)
_MOST_UNUSED = 10


class Login(Credential):
    """One signed-in browser."""

    __tablename__ = "logins"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)

    last_used_at: Mapped[datetime]
    # When the person last showed, in this browser, that the account is theirs.
    proved_at: Mapped[datetime | None]
    browser: Mapped[str]
    # The zone that this browser last reported, which need not be the account's.
    zone: Mapped[str | None]
    # Set when this browser reports a zone that may be faked for privacy. Holds the account's zone
    # at that time.
    zone_asked_in: Mapped[str | None]

    @property
    def asks_about_zone(self) -> bool:
        """Returns whether this browser should ask the person which zone they are in.

        The question lapses once the account's zone has been changed or fixed in any other way.
        """
        return self.zone_asked_in == self.user.zone and not self.user.zone_fixed


def start_login(user: User, browser: str, now: datetime) -> tuple[Login, str]:
    """Returns a new login, and the secret for its cookie."""
    secret = new_secret()
    login = Login(
        user=user,
        secret_hash=hash_secret(secret),
        browser=browser,
        created_at=now,
        last_used_at=now,
        proved_at=now,
    )
    session.add(login)
    return login, secret


# Every page runs this query. It is built once, because building it costs more than running it.
_LOGIN = sa.select(Login).where(Login.secret_hash == sa.bindparam("hash"))
_LOGIN = _LOGIN.execution_options(prepare=True)


def login_for(secret: str, now: datetime) -> Login | None:
    """Returns the login that has this secret, unless it has expired or its account is disabled."""
    login = session.scalar(_LOGIN, {"hash": hash_secret(secret)})
    if login is None or login.user.disabled:
        return None
    if login.last_used_at <= now - LOGIN_LASTS:
        return None
    return login


def is_signed_in(login_id: int, now: datetime) -> bool:
    return count(Login, Login.id == login_id, is_live(now)) > 0


def is_live(now: datetime) -> sa.ColumnElement[bool]:
    """Returns the condition that a login has not expired."""
    return Login.last_used_at > now - LOGIN_LASTS


def end_logins(user: User, keep: int | None = None) -> None:
    """Signs the account out everywhere, except for the login whose id is `keep`."""
    session.execute(sa.delete(Login).where(Login.user_id == user.id, Login.id != keep))


def forget_unused_logins(like: Login) -> None:
    """Ends all but the newest few logins that this account's kind of browser never came back to.

    Behind a proxy, a client that keeps no cookies starts one with every page.
    """
    unused = sa.select(Login.id).where(
        Login.user_id == like.user_id,
        Login.browser == like.browser,
        Login.last_used_at == Login.created_at,
    )
    older = unused.order_by(Login.id.desc()).offset(_MOST_UNUSED)
    session.execute(sa.delete(Login).where(Login.id.in_(older)))


def forget_expired_logins(now: datetime) -> None:
    session.execute(sa.delete(Login).where(Login.last_used_at <= now - LOGIN_LASTS))
