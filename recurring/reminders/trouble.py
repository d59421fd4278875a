"""The notice that says that a channel is in trouble."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel, remove_channels
from recurring.accounts.user import User
from recurring.config import settings
from recurring.db import locked, session
from recurring.reminders.alerts import Alert, alert
from recurring.todos import store
from recurring.todos.todo import Todo


def failed(channel_id: int, why: str, is_gone: bool, now: datetime) -> None:
    """One open notice stands for any number of failures."""
    if not (held := _hold(channel_id)):
        return
    user, channel, notice = held
    said = "has been removed" if is_gone else "cannot be reached"
    values = {
        "title": f"Reminders: {channel.name} {said}",
        "notes": f"{why} [See your channels]({settings().base_url or ''}/settings)",
    }
    if notice:
        store.change(notice, {} if notice.edited else values)
    else:
        today = user.calendar.today(now)
        new = {"user_id": user.id, "notice": True, "due_date": today, "created_at": now}
        channel.notice_id = store.add(new | values).id
    if channel.notice_id and (is_gone or not notice):
        alert([Alert(user.id, channel.notice_id, values["title"])], now, but_channel=channel.id)
    if is_gone:
        remove_channels(user, Channel.id == channel.id)


def recovered(channel_id: int, now: datetime) -> None:
    if held := _hold(channel_id):
        user, channel, notice = held
        channel.notice_id, said = None, f"Reminders: {channel.name} is working again"
        if notice:
            close_notice(notice, now, said)
            alert([Alert(user.id, notice.id, said)], now, but_channel=channel.id)


def open_notice(channel: Channel) -> Todo | None:
    its = sa.select(Todo).where(Todo.id == channel.notice_id, Todo.is_open())
    return session.scalar(locked(its)) if channel.notice_id else None


def close_notice(notice: Todo, now: datetime, title: str | None = None) -> None:
    store.close_notice(notice, notice.title if notice.edited or not title else title, now)


def _hold(channel_id: int) -> tuple[User, Channel, Todo | None] | None:
    owner = sa.select(Channel.user_id).where(Channel.id == channel_id).scalar_subquery()
    user = session.scalar(locked(sa.select(User).where(User.id == owner)))
    channel = session.scalar(locked(sa.select(Channel).where(Channel.id == channel_id)))
    return (user, channel, open_notice(channel)) if user and channel else None
