"""API tokens."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.credential import Credential, hash_secret, new_secret
from recurring.accounts.user import User
from recurring.db import FRESH_IDS, session
from recurring.invalid import clean_line
from recurring.writable import if_writable


class Token(Credential):
    __tablename__ = "tokens"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)

    name: Mapped[str]
    last_used_at: Mapped[datetime | None]


def make_token(user: User, name: str, now: datetime) -> str:
    name = clean_line("name", name, 100)
    secret = f"rec_{new_secret()}"
    session.add(Token(user=user, name=name, secret_hash=hash_secret(secret), created_at=now))
    return secret


@if_writable()
def note_use(token: Token, now: datetime) -> None:
    """Commits, once a day."""
    if token.last_used_at is None or token.last_used_at.date() != now.date():
        token.last_used_at = now
        session.commit()


def token_for(secret: str) -> Token | None:
    token = session.scalar(sa.select(Token).where(Token.secret_hash == hash_secret(secret)))
    return token if token and not token.user.disabled else None
