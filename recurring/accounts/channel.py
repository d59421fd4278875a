"""A place where an account is told things."""

from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, owned_by
from recurring.accounts.user import User
from recurring.db import FRESH_IDS, count, session

KINDS = ("reminder", "summary", "alert", "assigned")


class Channel(Owned):
    __tablename__ = "channels"
    __table_args__ = (sa.Index(None, "user_id"), sa.Index(None, "wake_at"), FRESH_IDS)

    type: Mapped[str]
    # What its owner knows it by, which holds nothing secret.
    name: Mapped[str]
    # These are write-only. `secrets` has what its type needs: a token, keys or a signing secret.
    url: Mapped[str | None]
    secrets: Mapped[dict[str, str]] = mapped_column(sa.JSON)
    kinds: Mapped[list[str]] = mapped_column(sa.JSON)
    # The site's address when it was added, for links where no setting gives one.
    site: Mapped[str]
    # The login of the browser that it is, which takes it along on signing out.
    login_id: Mapped[int | None]
    created_at: Mapped[datetime]
    # It is told nothing from before this. Mail has none until its address is confirmed.
    listening_since: Mapped[datetime | None]
    # The day of its next summary, and when a tick must next look at it.
    summary_day: Mapped[date | None]
    wake_at: Mapped[datetime | None]
    # The to-do that says, or last said, that it is in trouble.
    notice_id: Mapped[int | None]


LISTENING = Channel.listening_since.is_not(None)


def remove_channels(user: User, *which: sa.ColumnElement[bool]) -> None:
    """The links in their messages end with them."""
    session.execute(sa.delete(Channel).where(owned_by(Channel, user), *which))
    note_channels(user)


def note_channels(user: User) -> None:
    """The caller holds the account."""
    user.has_channel = count(Channel, owned_by(Channel, user), LISTENING) > 0
