"""The model of a notification channel: a browser, ntfy, mail, a chat or a webhook."""

from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, validates

from recurring.accounts.credentials.credential import new_secret
from recurring.accounts.credentials.tokens import MadeByToken, Token
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import User
from recurring.storage.db import count
from recurring.storage.model import FRESH_IDS, partial_index
from recurring.storage.phrases import Worded

KINDS = ("reminder", "summary", "alert", "assigned")
# Only a webhook can ask for these, and none does by default.
EVENT_KINDS = ("todo.added", "todo.done", "todo.reopened", "todo.missed", "run.ended")
# Can be asked for, but come whether they are or not.
IMPLIED_KINDS = ("test", "bulk")


class Channel(MadeByToken):
    __tablename__ = "channels"
    __table_args__ = (
        sa.Index(None, "user_id"),
        sa.Index(None, "wake_at"),
        partial_index("ix_channels_events", "user_id", where="wants_events"),
        FRESH_IDS,
    )

    type: Mapped[str]
    # The name that its owner is shown, which contains nothing secret. The default is a phrase.
    name: Mapped[Worded]
    # These are write-only. `secrets` has what its type needs: a token, keys or a signing secret.
    url: Mapped[str | None]
    secrets: Mapped[dict[str, str]] = mapped_column(sa.JSON)
    kinds: Mapped[list[str]] = mapped_column(sa.JSON)
    # Whether its alerts have the last lines of the job's output.
    with_output: Mapped[bool] = mapped_column(server_default=sa.false())
    # The site's URL when the channel was added. Used in links if no base URL is configured.
    site: Mapped[str]
    # For a browser's channel, that browser's login. Signing out there removes the channel.
    login_id: Mapped[int | None]
    created_at: Mapped[datetime]
    # The name of the token that set the channel's address, kept after that token is gone. Empty if
    # a person set it in Settings, and None if an earlier release stored it.
    added_with: Mapped[str | None]
    # Nothing from before this time is sent. It is None until a mail address is confirmed.
    listening_since: Mapped[datetime | None]
    # Why sending is suspended, if it is: "held" until the user confirms that they want to keep the
    # channel, "disabled" with its account, or "gone" until the browser renews its expired push
    # subscription.
    suspended: Mapped[str | None]
    # The links in its messages are signed with this, so a new salt makes them stop working.
    link_salt: Mapped[str | None]
    # The day of its next summary, and when a tick must next look at it.
    summary_day: Mapped[date | None]
    wake_at: Mapped[datetime | None]
    # The id of the latest notice about this channel being in trouble or held.
    notice_id: Mapped[int | None]
    # This is derived from `kinds`, so that an index can say whether anyone asks for events.
    wants_events: Mapped[bool] = mapped_column(server_default=sa.false())

    @validates("kinds")
    def _note_events(self, _name: str, kinds: list[str]) -> list[str]:
        self.wants_events = any(each in EVENT_KINDS for each in kinds)
        return kinds

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        return cls.suspended.is_distinct_from("gone")

    @property
    def is_held(self) -> bool:
        return self.suspended == "held"

    def tie_to(self, token: Token | None) -> None:
        super().tie_to(token)
        self.added_with = token.name if token else ""

    def suspend(self, why: str) -> None:
        """Stops sending to the channel, and makes the links in its past messages stop working."""
        self.suspended = why
        self.summary_day = None
        self.wake_at = None
        self.end_links()

    def end_links(self) -> None:
        self.link_salt = new_secret()


_CONFIRMED = Channel.listening_since.is_not(None)
LISTENING = _CONFIRMED & Channel.suspended.is_(None)


def note_channels(user: User) -> None:
    """Updates `user.has_channel` from the account's channels. The caller has locked the account."""
    user.has_channel = (
        count(Channel, owned_by(Channel, user), Channel.not_deleted(), _CONFIRMED) > 0
    )
