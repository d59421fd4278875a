"""Stopping an account's channels without losing them. The caller holds the account."""

from collections.abc import Sequence
from datetime import datetime

from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.reminders import notices, summaries
from recurring.reminders.alerts import Alert, alert
from recurring.storage.db import session

_ON_HOLD = "Reminders are on hold: choose which channels to keep"
_WHY = (
    "Your password was changed. Whoever knew the old one could have added a channel, "
    "so those on hold are told nothing until you keep them."
)


def hold_for_review(user: User, channels: Sequence[Channel], now: datetime) -> None:
    """Holds these channels until the person keeps or removes each. They share one notice."""
    if not channels:
        return
    for channel in channels:
        notices.release(channel, now)
        channel.suspend("held")
    notice = notices.add(user, _ON_HOLD, _WHY, now)
    for channel in channels:
        channel.notice_id = notice.id
    session.flush()
    alert([Alert(user.id, notice.id, _ON_HOLD)], now)


def resume(channel: Channel, now: datetime) -> None:
    """Lets a suspended channel be told again, of what happens from now on."""
    channel.suspended = None
    if channel.listening_since:
        channel.listening_since = now
    session.flush()
    summaries.follow(now, Channel.id == channel.id, afresh=True)
