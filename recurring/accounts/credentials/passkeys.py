"""The public halves of an account's passkeys."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from recurring.accounts.credentials.relying_party import relying_party_id
from recurring.accounts.ownership import Owned, visible
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS


class Passkey(Owned):
    __tablename__ = "passkeys"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)

    # The host name that it was made for.
    rp_id: Mapped[str]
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

    @property
    def works(self) -> bool:
        """Whether a browser can still use it, at the address that the site has now."""
        return self.rp_id == relying_party_id()


def passkeys_of(user: User) -> list[Passkey]:
    return list(session.scalars(visible(Passkey, user).order_by(Passkey.id)))
