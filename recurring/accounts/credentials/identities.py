"""Who an account is at an OpenID Connect provider."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, relationship

from recurring.accounts.ownership import Owned
from recurring.accounts.user import User
from recurring.storage.model import FRESH_IDS


class Identity(Owned):
    """Whoever the issuer says is this subject can sign in to the account."""

    __tablename__ = "identities"
    __table_args__ = (
        sa.UniqueConstraint("issuer", "subject"),
        sa.Index(None, "user_id"),
        FRESH_IDS,
    )

    issuer: Mapped[str]
    subject: Mapped[str]
    created_at: Mapped[datetime]

    user: Mapped[User] = relationship(User, lazy="joined", innerjoin=True)
