"""The status of each of an account's channels, for the pages of Settings."""

from typing import NamedTuple
from urllib.parse import urlsplit

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.logins import Login, is_live
from recurring.accounts.ownership import visible
from recurring.reminders.delivery import Delivery, deliveries_to
from recurring.schedule.words import sentence_case
from recurring.storage.db import session
from recurring.web.visitor import me, now


class ChannelStatus(NamedTuple):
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
        last = self.last
        if last is None or last.status != "pending" or last.reason:
            return False
        # An event can be untried, and yet wait for the retry of an earlier one.
        return not (last.about and last.due_at > now())


def channel_list() -> list[ChannelStatus]:
    its = deliveries_to(me()).with_only_columns(Delivery.id).limit(1).correlate(Channel)
    its = its.where(Delivery.channel_id == Channel.id, Delivery.status != "dropped")
    went_wrong = its.where(Delivery.reason.is_not(None))
    last = aliased(Delivery)
    last_error = aliased(Delivery)
    is_signed_in = sa.exists().where(Login.id == Channel.login_id, is_live(now()))
    query = (
        visible(Channel, me())
        .add_columns(last, last_error, Channel.login_id.is_not(None) & ~is_signed_in)
        .outerjoin_from(Channel, last, last.id == its.scalar_subquery())
        .outerjoin_from(Channel, last_error, last_error.id == went_wrong.scalar_subquery())
    )
    return list(map(ChannelStatus._make, session.execute(query.order_by(Channel.id))))
