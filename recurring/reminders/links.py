"""Signed links for messages, which work without a login.

Each link is signed for one purpose and one channel. It stops working when the channel is removed
or, except for an unsubscribe link, gets a new `link_salt`.
"""

import base64
import hmac
import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from recurring.accounts.channel import Channel
from recurring.accounts.user import User
from recurring.config import settings
from recurring.invalid import Missing
from recurring.storage.db import session

LINK_LASTS = timedelta(days=7)
# Unsubscribe links never expire, so that even an old mail can be used to stop further mail.
_LASTING = "unsubscribe"
_CODE = re.compile(r"([0-9]{1,18})\.([0-9]{1,18})\.([0-9]{1,10})\.[\w-]+", re.ASCII)


class Link(NamedTuple):
    user: User
    channel: Channel
    todo_id: int
    made_at: datetime


def site_of(channel: Channel | None) -> str:
    """Returns the site's address, as a message on this channel should give it."""
    if base_url := settings().base_url:
        return base_url
    return channel.site if channel else ""


def link(purpose: str, channel: Channel, made_at: datetime, todo_id: int = 0) -> str:
    """Returns a signed URL for one purpose, such as "done" or "unsubscribe"."""
    code = _code(purpose, channel, todo_id, int(made_at.timestamp()))
    return f"{site_of(channel)}/answer/{code}/{purpose}"


def read_link(purpose: str, code: str, now: datetime) -> Link:
    """Verifies and decodes a link. Raises Missing if it is forged, revoked or expired."""
    found = _CODE.fullmatch(code)
    if found is None:
        raise Missing
    channel_id, todo_id, stamp = map(int, found.groups())
    channel = session.get(Channel, channel_id)
    if channel is None or not hmac.compare_digest(code, _code(purpose, channel, todo_id, stamp)):
        raise Missing
    if channel.has_expired_token(now):
        raise Missing
    made_at = datetime.fromtimestamp(stamp, UTC)
    if now - made_at > LINK_LASTS and purpose != _LASTING:
        raise Missing
    return Link(session.get_one(User, channel.user_id), channel, todo_id, made_at)


def _code(purpose: str, channel: Channel, todo_id: int, stamp: int) -> str:
    named = f"{channel.id}.{todo_id}.{stamp}"
    signed = f"link {purpose} {named}"
    if channel.link_salt and purpose != _LASTING:
        signed += f" {channel.link_salt}"
    key = settings().secret_key.encode()
    digest = hmac.digest(key, signed.encode(), "sha256")
    signature = base64.urlsafe_b64encode(digest[:18]).decode()
    return f"{named}.{signature}"
