"""The to-do that says that a channel needs its owner. The caller holds the account."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.config import settings
from recurring.storage.db import count, locked, session
from recurring.todos import store
from recurring.todos.todo import Todo


def add(user: User, title: str, why: str, now: datetime) -> Todo:
    today = user.calendar.today(now)
    new = {"user_id": user.id, "notice": True, "due_date": today, "created_at": now}
    return store.add(new | _text(title, why))


def reword(notice: Todo, title: str, why: str) -> None:
    if not notice.edited:
        store.change(notice, _text(title, why))


def open_notice(channel: Channel) -> Todo | None:
    if channel.notice_id is None:
        return None
    its = sa.select(Todo).where(Todo.id == channel.notice_id, Todo.is_open())
    return session.scalar(locked(its))


def release(channel: Channel, now: datetime, title: str | None = None) -> Todo | None:
    """Parts a channel from its notice. Closes and returns that, unless another channel has it."""
    notice = open_notice(channel)
    channel.notice_id = None
    session.flush()
    if notice is None:
        return None
    if count(Channel, Channel.user_id == channel.user_id, Channel.notice_id == notice.id):
        return None
    if notice.edited or title is None:
        title = notice.title
    store.close_notice(notice, title, now)
    return notice


def _text(title: str, why: str) -> dict[str, str]:
    link = f"[See your channels]({settings().base_url or ''}/settings)"
    return {"title": title, "notes": f"{why} {link}"}
