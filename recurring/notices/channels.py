"""Notices for channels that are unreachable, no longer exist, or are on hold."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel, note_channels
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import User
from recurring.notices.alerts import Alert, alert
from recurring.notices.notice import close, lock_if_open, new_notice, reword, site_url
from recurring.reminders.outbox import Ending
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.wording import Phrase


def after_deliveries(endings: Sequence[Ending], now: datetime) -> None:
    """Opens a channel's notice if a delivery failed for good, and closes it if one succeeded."""
    for ending in endings:
        if ending.why_not:
            _failed(ending.channel, ending.why_not, ending.is_gone, now)
        elif ending.channel.notice_id:
            _recovered(ending.channel, now)


def hold_for_review(user: User, channels: Sequence[Channel], now: datetime) -> None:
    """Suspends these channels until the user keeps or removes each one. They share one notice.

    The caller must have locked the account.
    """
    if not channels:
        return
    for channel in channels:
        release(channel, now)
        channel.suspend("held")
    title = Phrase("notice.channels_held")
    notice = _open(user, title, Phrase("notice.channels_held_why"), now)
    for channel in channels:
        channel.notice_id = notice.id
    session.flush()
    alert([Alert(user.id, notice.id, title)], now)


def remove_channels(user: User, now: datetime, *which: sa.ColumnElement[bool]) -> Sequence[Channel]:
    """Removes and returns these channels, with their notices. The caller has locked the account."""
    these = sa.select(Channel).where(owned_by(Channel, user), *which).order_by(Channel.id)
    channels = session.scalars(locked(these)).all()
    for channel in channels:
        release(channel, now)
        session.delete(channel)
    note_channels(user)
    return channels


def release(channel: Channel, now: datetime, is_working: bool = False) -> Todo | None:
    """Unlinks a channel from its notice, and closes the notice unless another channel shares it.

    Returns the notice if it was closed. The caller must have locked the account.
    """
    notice = lock_if_open(channel.notice_id)
    channel.notice_id = None
    session.flush()
    if notice is None:
        return None
    if count(Channel, Channel.user_id == channel.user_id, Channel.notice_id == notice.id):
        return None
    close(notice, now, _working(channel) if is_working else None)
    return notice


def _failed(tried: Channel, why: Phrase, is_gone: bool, now: datetime) -> None:
    """Opens or updates the channel's notice. Repeated failures share one notice."""
    found = _lock(tried)
    if found is None:
        return
    user, channel = found
    code = "notice.channel_gone" if is_gone else "notice.channel_failing"
    title = Phrase(code, name=channel.name)
    notice = lock_if_open(channel.notice_id)
    is_news = is_gone or notice is None
    if notice:
        reword(notice, title, _notes(why))
    else:
        notice = _open(user, title, why, now)
        channel.notice_id = notice.id
    if is_news:
        alert([Alert(user.id, notice.id, title)], now, but_channel=channel.id)
    if is_gone:
        _set_aside(user, channel)


def _recovered(tried: Channel, now: datetime) -> None:
    """Closes the channel's notice, and tells the other channels."""
    found = _lock(tried)
    if found is None:
        return
    user, channel = found
    if notice := release(channel, now, is_working=True):
        alert([Alert(user.id, notice.id, _working(channel))], now, but_channel=channel.id)


def _open(user: User, title: Phrase, why: Phrase, now: datetime) -> Todo:
    today = user.calendar.today(now)
    return store.add(new_notice("channel", user.id, title, _notes(why), today, now))


def _notes(why: Phrase) -> Phrase:
    return Phrase("notice.reminders_notes", why=why, site=site_url())


def _working(channel: Channel) -> Phrase:
    return Phrase("notice.channel_working", name=channel.name)


def _set_aside(user: User, channel: Channel) -> None:
    """Suspends or deletes a channel whose push subscription is gone. Its notice stays open."""
    if channel.login_id:
        # Keep the row, so that the browser can later tell a lost subscription from a channel that
        # the user removed.
        channel.suspend("gone")
    else:
        session.delete(channel)
    note_channels(user)


def _lock(tried: Channel) -> tuple[User, Channel] | None:
    """Locks and reloads the account and the channel after a send attempt.

    Returns None if the channel no longer exists, is suspended, or has a new URL.
    """
    user = session.scalar(locked(sa.select(User).where(User.id == tried.user_id)))
    same = (Channel.id == tried.id, Channel.url == tried.url, Channel.suspended.is_(None))
    channel = session.scalar(locked(sa.select(Channel).where(*same)))
    if user is None or channel is None:
        return None
    return user, channel
