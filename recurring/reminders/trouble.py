"""What follows when a channel's delivery fails for good, and when it works again."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel, note_channels
from recurring.accounts.user import User
from recurring.reminders import notices
from recurring.reminders.alerts import Alert, alert
from recurring.storage.db import locked, session


def failed(tried: Channel, why: str, is_gone: bool, now: datetime) -> None:
    """Opens the channel's notice. One open notice stands for any number of failures."""
    if not (found := _lock(tried)):
        return
    user, channel = found
    said = "has been removed" if is_gone else "cannot be reached"
    title = f"Reminders: {channel.name} {said}"
    notice = notices.open_notice(channel)
    is_news = is_gone or notice is None
    if notice:
        notices.reword(notice, title, why)
    else:
        notice = notices.add(user, title, why, now)
        channel.notice_id = notice.id
    if is_news:
        alert([Alert(user.id, notice.id, title)], now, but_channel=channel.id)
    if is_gone:
        _set_aside(user, channel)


def recovered(tried: Channel, now: datetime) -> None:
    """Closes the channel's notice, and tells the other channels."""
    if not (found := _lock(tried)):
        return
    user, channel = found
    title = f"Reminders: {channel.name} is working again"
    if notice := notices.release(channel, now, title):
        alert([Alert(user.id, notice.id, title)], now, but_channel=channel.id)


def _set_aside(user: User, channel: Channel) -> None:
    """Removes a channel whose subscription is gone. The notice that says so stays open."""
    if channel.login_id:
        # The row is how its browser later tells this from a removal that the person chose.
        channel.suspend("gone")
    else:
        session.delete(channel)
    note_channels(user)


def _lock(tried: Channel) -> tuple[User, Channel] | None:
    """Returns the channel as it is now, unless it was suspended or moved during the attempt."""
    user = session.scalar(locked(sa.select(User).where(User.id == tried.user_id)))
    same = (Channel.id == tried.id, Channel.url == tried.url, Channel.suspended.is_(None))
    channel = session.scalar(locked(sa.select(Channel).where(*same)))
    if user is None or channel is None:
        return None
    return user, channel
