"""Manages a browser's Web Push channel.

The channel belongs to the browser's login, so it survives when the browser replaces its push
subscription.
"""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import Channel, note_channels
from recurring.accounts.credentials.logins import Login
from recurring.accounts.ownership import lock, owned_by, visible_to
from recurring.invalid import clean_text
from recurring.notices import channels as notices
from recurring.notices.channels import remove_channels
from recurring.reminders import summaries, waiting
from recurring.storage.db import session
from recurring.todos.todo import Todo
from recurring.verbs.accounts import channels


class Subscription(NamedTuple):
    endpoint: str
    keys: dict[str, str]
    replaces: str
    """The endpoint that the browser had before, or "" if it knows of none."""


def channel_of(login: Login, *endpoints: str) -> Channel | None:
    """Returns the login's push channel, or else the account's channel with one of `endpoints`.

    The second case finds a channel that the same browser set up under an earlier login.
    """
    theirs = sa.select(Channel).where(owned_by(Channel, login.user), Channel.type == "webpush")
    latest = theirs.order_by(Channel.id.desc()).limit(1)
    own = session.scalar(latest.where(Channel.login_id == login.id))
    if own:
        return own
    return session.scalar(latest.where(Channel.url.in_(endpoints)))


def set_up(login: Login, given: Subscription, name: str, site: str, now: datetime) -> None:
    """Starts reminders on a browser, because the person asked for them there."""
    channel = renew(login, given, now)
    if channel and channel.suspended == "gone":
        remove_channels(login.user, now, Channel.id == channel.id)
    channel = channels.add(
        login.user, "webpush", site, now, endpoint=given.endpoint, keys=given.keys, name=name
    )
    channel.login_id = login.id


def renew(login: Login, given: Subscription, now: datetime) -> Channel | None:
    """Updates a browser's channel with its current subscription and login. Returns the channel.

    Never creates a channel, so a channel that the person removed stays removed, and None is
    returned. A channel that is on hold stays on hold.
    """
    user = login.user
    lock(user)
    endpoint = clean_text("endpoint", given.endpoint, 2000)
    replaced = clean_text("replaces", given.replaces, 2000)
    channel = channel_of(login, endpoint, replaced)
    if channel is None:
        return None
    is_new = endpoint != channel.url
    # Remove duplicates: an earlier login or a script may have added the same subscription.
    is_its_twin = (Channel.type == "webpush", Channel.url.in_((endpoint, replaced)))
    remove_channels(user, now, Channel.id != channel.id, *is_its_twin)
    if channel.suspended == "gone" and is_new:
        _revive(login, channel, now)
    if channel.suspended != "gone":
        channels.edit(user, channel, now, endpoint=endpoint, keys=given.keys)
    channel.login_id = login.id
    return channel


def _revive(login: Login, channel: Channel, now: datetime) -> None:
    """Restarts reminders on a channel that was suspended because its subscription had expired."""
    channels.require_room(login.user)
    notices.release(channel, now, is_working=True)
    summaries.resume(channel, now)
    note_channels(login.user)
    session.flush()
    waiting.follow_all(now, visible_to(Todo, login.user_id))
