"""A browser's own push channel, which belongs to its login and outlasts its subscriptions."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.channel import Channel, note_channels
from recurring.accounts.credentials.logins import Login
from recurring.accounts.ownership import lock, owned_by, visible_to
from recurring.invalid import clean_text
from recurring.notices import channels as notices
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
    """Returns the channel of a login, or else one from an earlier login with such an endpoint."""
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
        channels.remove_all(login.user, now, Channel.id == channel.id)
    channel = channels.add(
        login.user, "webpush", site, now, endpoint=given.endpoint, keys=given.keys, name=name
    )
    channel.login_id = login.id


def renew(login: Login, given: Subscription, now: datetime) -> Channel | None:
    """Gives a browser's channel its present subscription and login, and returns the channel.

    It adds none, so one that the person removed stays removed. One that is held stays held.
    """
    user = login.user
    lock(user)
    endpoint = clean_text("endpoint", given.endpoint, 2000)
    replaced = clean_text("replaces", given.replaces, 2000)
    channel = channel_of(login, endpoint, replaced)
    if channel is None:
        return None
    is_new = endpoint != channel.url
    # A subscription is one channel, even if an earlier login or a script has added it too.
    is_its_twin = (Channel.type == "webpush", Channel.url.in_((endpoint, replaced)))
    channels.remove_all(user, now, Channel.id != channel.id, *is_its_twin)
    if channel.suspended == "gone" and is_new:
        _revive(login, channel, now)
    if channel.suspended != "gone":
        channels.edit(user, channel, now, endpoint=endpoint, keys=given.keys)
    channel.login_id = login.id
    return channel


def _revive(login: Login, channel: Channel, now: datetime) -> None:
    """Starts reminders again on a browser whose last subscription had gone."""
    channels.require_room(login.user)
    notices.release(channel, now, is_working=True)
    summaries.resume(channel, now)
    note_channels(login.user)
    session.flush()
    waiting.follow_all(now, visible_to(Todo, login.user_id))
