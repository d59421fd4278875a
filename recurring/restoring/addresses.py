"""Stops a restored site from using the URLs, secrets and jobs that were ended after the backup."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.restoring.access import Access, Row
from recurring.storage.db import count, session
from recurring.tasks.action import new_ping_secret
from recurring.tasks.task import Task
from recurring.verbs import tasks

# The parts of an HTTP action. They depend on each other, so they are copied together.
_OF_A_REQUEST = ("url", "method", "headers", "body")


def carry_over_addresses(replaced: Access) -> Counter[str]:
    """Copies the newer URLs and secrets of channels, automations and monitors. Returns counts."""
    ended = Counter[str]()
    for channel in session.scalars(sa.select(Channel)).all():
        later = replaced.channels.get(channel.id)
        if later and later.user_id == channel.user_id:
            ended["addresses"] += _update_channel(channel, later)
    for task in _jobs():
        if later := _later_row(task, replaced):
            ended["addresses"] += _update_automation(task, later)
    return ended


def pause_ended_jobs(replaced: Access, now: datetime) -> list[Task]:
    """Pauses and returns the jobs that have since been deleted, paused or made into another kind.

    They are kept, since recovering one may be the purpose of the restore. A monitor that gets a
    new URL waits for its first ping there, as an imported one does.
    """
    paused = []
    for task in _jobs():
        later = _later_row(task, replaced)
        old_secret = task.ping_secret
        if later and not later.deleted_at:
            is_ended = task.state == "active" and later.state == "paused" and not later.paused_until
        else:
            is_ended = later is not None or replaced.has_seen("tasks", task.id)
            if is_ended and task.ping_secret and not (later and task.deleted_at):
                task.ping_secret = new_ping_secret()
        if is_ended and task.deleted_at is None:
            tasks.pause(session.get_one(User, task.user_id), task, now)
            if task.ping_secret != old_secret:
                task.await_first_ping(now)
            recording.finish()
            paused.append(task)
    return paused


def _jobs() -> Sequence[Task]:
    return session.scalars(sa.select(Task).where(Task.automation).order_by(Task.id)).all()


def _later_row(task: Task, replaced: Access) -> Row | None:
    """Returns the job's row in the replaced database, if it has the same owner and kind there."""
    later = replaced.automations.get(task.id)
    if later is None or later.user_id != task.user_id:
        return None
    is_same_kind = _from_json(later.action)["type"] == task.action["type"]
    return later if is_same_kind else None


def _update_channel(channel: Channel, later: Row) -> bool:
    """Copies the URL and secrets from the `later` row, and returns whether they differed."""
    # Output that was turned off after the backup stays off.
    if not getattr(later, "with_output", True):
        channel.with_output = False
    later_secrets = _from_json(later.secrets)
    if (later.url, later_secrets) == (channel.url, channel.secrets):
        return False
    channel.url = later.url
    channel.secrets = later_secrets
    # A channel's default name contains the URL's host, so copy the name too.
    channel.name = later.name
    # The later row may be from a release without these columns. Its token may also have been
    # created after the backup, and so not exist here.
    channel.added_with = getattr(later, "added_with", None)
    channel.token_id = getattr(later, "token_id", None)
    if not count(Token, Token.id == channel.token_id):
        channel.token_id = None
    return True


def _update_automation(task: Task, later: Row) -> bool:
    """Copies the request and secrets from the `later` row, and returns whether they differed."""
    before = (task.action, task.signing_secret, task.ping_secret)
    if task.action["type"] == "http":
        later_action = _from_json(later.action)
        task.action = task.action | {name: later_action[name] for name in _OF_A_REQUEST}
        task.signing_secret = later.signing_secret
        # The later row may be from a release without this column.
        task.date_format = getattr(later, "date_format", task.date_format)
    elif task.action["type"] == "monitor":
        task.ping_secret = later.ping_secret
    return before != (task.action, task.signing_secret, task.ping_secret)


def _from_json(value: Any) -> Any:
    """Returns a JSON column's value. SQLite's driver gives it as text, and PostgreSQL's parsed."""
    if isinstance(value, str):
        return json.loads(value)
    return value
