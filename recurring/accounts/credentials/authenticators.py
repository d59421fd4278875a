"""An authenticator app's codes, and the recovery codes that stand in for them."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, visible
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS


class Authenticator(Owned):
    """An account's second step. It is stored only once a first code has confirmed it."""

    __tablename__ = "authenticators"
    __table_args__ = (sa.UniqueConstraint("user_id"), FRESH_IDS)

    # Encrypted with the site's secret key, so that a copy of the database gives no codes.
    sealed_key: Mapped[str]
    # The 30-second step of the last code that was accepted.
    last_step: Mapped[int]
    # The hashes of the unused recovery codes, with spaces between.
    recovery_hashes: Mapped[str]
    # The wrong codes since the last right one, and when the latest was tried.
    wrong_codes: Mapped[int] = mapped_column(default=0)
    wrong_at: Mapped[datetime | None]
    created_at: Mapped[datetime]


def authenticator_of(user: User) -> Authenticator | None:
    return session.scalar(visible(Authenticator, user))
