"""The status of each of an account's channels, for the pages of Settings."""

from typing import NamedTuple
from urllib.parse import urlsplit

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.logins import is_signed_in
from recurring.accounts.ownership import visible
from recurring.reminders.delivery import Delivery, deliveries_to
from recurring.schedule.words import sentence_case
from recurring.storage.db import session
from recurring.web.visitor import me, now


class Standing(NamedTuple):
    """A channel's status: its latest delivery, and its latest delivery that had an error."""

    channel: Channel
    last: Delivery | None
    last_error: Delivery | None
    is_signed_out: bool

    @property
    def title(self) -> str:
        # The ntfy project writes its name in lower case.
        if self.channel.type == "ntfy":
            return self.channel.name
        return sentence_case(self.channel.name)

    @property
    def host(self) -> str | None:
        """The destination host. It is shown because the channel's name can be set to anything."""
        return urlsplit(self.channel.url or "").hostname

    @property
    def is_failing(self) -> bool:
        return self.last is not None and self.last.status == "failed"

    @property
    def is_sending(self) -> bool:
        """Whether a message is on its first try, so that its result is worth waiting for."""
        return self.last is not None and self.last.status == "pending" and not self.last.reason


def channel_list() -> list[Standing]:
    found = []
    for channel in session.scalars(visible(Channel, me()).order_by(Channel.id)):
        its = deliveries_to(me()).where(Delivery.channel_id == channel.id).limit(1)
        its = its.where(Delivery.status != "dropped")
        went_wrong = its.where(Delivery.reason.is_not(None))
        is_out = channel.login_id is not None and not is_signed_in(channel.login_id, now())
        found.append(Standing(channel, session.scalar(its), session.scalar(went_wrong), is_out))
    return found
