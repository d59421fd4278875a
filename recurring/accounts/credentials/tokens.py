"""API tokens."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.credentials.credential import Credential, hash_secret, new_secret
from recurring.accounts.ownership import Owned, lock
from recurring.accounts.user import User
from recurring.invalid import clean_line
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS
from recurring.storage.writable import if_writable


class Token(Credential):
    __tablename__ = "tokens"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)
    bookkeeping = frozenset(("readings_checked_at",))

    name: Mapped[str]
    last_used_at: Mapped[datetime | None]
    # When the files that CalDAV gave it were last checked against its calendars.
    readings_checked_at: Mapped[datetime | None]
    # A full token can do all that the API offers. Any other reaches only lists.
    full: Mapped[bool] = mapped_column(server_default=sa.true())


class MadeByToken(Owned):
    """A row that grants access by itself, such as a feed.

    Revoking the token that made it ends it.
    """

    __abstract__ = True

    token_id: Mapped[int | None]

    def tie_to(self, token: Token | None) -> None:
        """Records which token made this, if any did. The caller has locked the account."""
        if token is None:
            self.token_id = None
            return
        # This raises Missing if the token was revoked while the request waited for the account.
        lock(token)
        self.token_id = token.id


def make_token(user: User, name: str, now: datetime, full: bool = True) -> str:
    """Stores a new token, and returns its secret."""
    name = clean_line("name", name, 100)
    secret = f"rec_{new_secret()}"
    session.add(
        Token(user=user, name=name, full=full, secret_hash=hash_secret(secret), created_at=now)
    )
    return secret


@if_writable()
def note_use(token: Token, now: datetime) -> None:
    """Records that the token was used, and commits. It writes at most once a day."""
    if token.last_used_at is None or token.last_used_at.date() != now.date():
        token.last_used_at = now
        session.commit()


# Every request of the API runs this query. Building it costs more than running it.
_TOKEN = sa.select(Token).where(Token.secret_hash == sa.bindparam("hash"))


def token_for(secret: str) -> Token | None:
    """Returns the token that has this secret, unless its account is disabled."""
    token = session.scalar(_TOKEN, {"hash": hash_secret(secret)})
    if token is None or token.user.disabled:
        return None
    return token
