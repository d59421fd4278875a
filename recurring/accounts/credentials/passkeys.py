"""The public halves of an account's passkeys."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from recurring.accounts.ownership import Owned
from recurring.accounts.user import User
from recurring.storage.model import FRESH_IDS


class Passkey(Owned):
    __tablename__ = "passkeys"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)

    # These two are in base64url.
    credential_id: Mapped[str] = mapped_column(unique=True)
    public_key: Mapped[str]
    sign_count: Mapped[int] = mapped_column(default=0)
    # How a browser can reach it, such as "usb nfc".
    transports: Mapped[str] = mapped_column(default="")
    name: Mapped[str]
    created_at: Mapped[datetime]
    last_used_at: Mapped[datetime | None]

    user: Mapped[User] = relationship(User, lazy="joined", innerjoin=True)
