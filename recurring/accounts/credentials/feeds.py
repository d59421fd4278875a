"""The secret in a calendar feed's URL. An account has one at most."""

from datetime import datetime

import sqlalchemy as sa

from recurring import clock
from recurring.accounts.credentials.credential import Credential, hash_secret, new_secret
from recurring.accounts.credentials.tokens import MadeByToken, Token
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.invalid import Missing
from recurring.storage.db import session


class Feed(Credential, MadeByToken):
    __tablename__ = "feeds"
    __table_args__ = (sa.UniqueConstraint("user_id"),)


def open_feed(user: User, now: datetime, by: Token | None = None) -> str:
    """Makes the account a new feed, and returns its path. Any earlier feed stops working.

    `by` is the token that asked for it, if one did.
    """
    close_feed(user)
    secret = new_secret()
    feed = Feed(user=user, secret_hash=hash_secret(secret), created_at=now)
    session.add(feed)
    feed.tie_to(by)
    return f"/feed/{secret}.ics"


def close_feed(user: User) -> None:
    lock(user)
    session.execute(sa.delete(Feed).where(Feed.user_id == user.id))


def owner_of_feed(secret: str) -> User:
    """Returns the feed's account. Raises Missing if there is none, or it is disabled."""
    feed = session.scalar(sa.select(Feed).where(Feed.secret_hash == hash_secret(secret)))
    if feed is None or feed.user.disabled or feed.has_expired_token(clock.now()):
        raise Missing
    return feed.user
