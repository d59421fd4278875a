"""The base of credentials that are random secrets. Only their hashes are stored."""

import hashlib
import secrets
from datetime import datetime

from sqlalchemy.orm import Mapped, declared_attr, mapped_column, relationship

from recurring.accounts.ownership import Owned
from recurring.accounts.user import User


class Credential(Owned):
    """A row that lets whoever knows its secret act for its account."""

    __abstract__ = True

    secret_hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]

    @declared_attr
    def user(cls) -> Mapped[User]:
        return relationship(User, lazy="joined", innerjoin=True)


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def hash_secret(secret: str) -> str:
    # A fast hash is enough: nobody can guess 256 random bits.
    return hashlib.sha256(secret.encode()).hexdigest()
