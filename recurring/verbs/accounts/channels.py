"""What a person can do to a channel. Channels hold secrets, so changes are not recorded."""

from datetime import datetime, timedelta
from typing import Unpack

import sqlalchemy as sa

from recurring.accounts.channel import KINDS, Channel, note_channels
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import lock, owned_by, visible, visible_to
from recurring.accounts.user import User
from recurring.config import settings
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, clean_choice
from recurring.notices import channels as notices
from recurring.notices.channels import remove_channels
from recurring.reminders import summaries, waiting
from recurring.reminders.delivery import PENDING, Delivery, new_delivery, post
from recurring.reminders.transports import mail
from recurring.reminders.transports.by_type import TRANSPORTS
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.tasks.action import new_signing_secret
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.accounts.channel_fields import (
    ChannelFields,
    address_in,
    required_fields,
    same_address,
    set_fields,
    twin_of,
)
from recurring.wording import Phrase

CHANNEL_LIMIT = 10
# Both limits are per hour. Few confirmations are allowed, since the address may be a stranger's.
_MOST_CONFIRMATIONS = 3
_MOST_TESTS = 30


def add(
    user: User,
    type: str,
    site: str,
    now: datetime,
    by: Token | None = None,
    **given: Unpack[ChannelFields],
) -> Channel:
    """Adds a channel, or updates the account's channel for the same browser, topic or address.

    `by` is the API token that made the request, if any. Revoking it removes a channel that it
    added.
    """
    lock(user)
    clean_choice("type", type, TRANSPORTS)
    theirs = session.scalars(locked(visible(Channel, user))).all()
    channel = same_address(theirs, type, address_in(type, given))
    # A blank token does not erase the one that is saved.
    if channel and "token" in given and not given["token"]:
        del given["token"]
    # The caller becomes the creator of a new channel, or of one that an API token added. A channel
    # that the person added is never tied to a token.
    is_callers = channel is None or channel.token_id is not None
    if channel is None:
        require_room(user)
        channel = _blank_channel(user, type, site, now)
    set_fields(channel, required_fields(type) | given, theirs)
    session.add(channel)
    if is_callers:
        channel.tie_to(by)
    session.flush()
    keep(user, channel, now)
    user.was_offered_channel = True
    if type != "email":
        start_listening(user, channel, now)
    elif not channel.listening_since:
        _post_once(channel, "confirmation", _MOST_CONFIRMATIONS, now)
    return channel


def _blank_channel(user: User, type: str, site: str, now: datetime) -> Channel:
    channel = Channel(user_id=user.id, type=type, site=site, created_at=now)
    channel.kinds = list(KINDS)
    channel.secrets = {}
    if type == "webhook":
        channel.secrets = {"signing_secret": new_signing_secret()}
    if type == "email":
        _require_mail(user)
        channel.name = Phrase("channel.email", address=user.email)
    return channel


def require_room(user: User) -> None:
    if count(Channel, owned_by(Channel, user), Channel.not_deleted()) >= CHANNEL_LIMIT:
        raise Invalid(
            "type",
            ngettext(
                "Reminders can go to {count} place at most. Remove one first.",
                "Reminders can go to {count} places at most. Remove one first.",
                CHANNEL_LIMIT,
            ),
        )


def edit(
    user: User,
    channel: Channel,
    now: datetime,
    by: Token | None = None,
    **given: Unpack[ChannelFields],
) -> None:
    """Changes a channel. If the API token `by` changes its URL, that token becomes its creator."""
    lock(user, channel)
    old_url = channel.url
    was_summarised = "summary" in channel.kinds
    theirs = session.scalars(visible(Channel, user)).all()
    set_fields(channel, given, theirs)
    if channel.url != old_url and twin_of(channel, theirs):
        field = "chat_id" if channel.type == "telegram" else "url"
        raise Invalid(field, _("Your reminders already go there."))
    if by and channel.url != old_url:
        channel.tie_to(by)
    if was_summarised != ("summary" in channel.kinds):
        summaries.update(now, Channel.id == channel.id, afresh=True)


def keep(user: User, channel: Channel, now: datetime) -> None:
    """Releases a channel that is on hold for review. Does nothing to any other channel."""
    lock(user, channel)
    if channel.is_held:
        notices.release(channel, now)
        summaries.resume(channel, now)


def start_listening(user: User, channel: Channel, now: datetime) -> None:
    """Starts reminders and summaries on a channel, unless they have started already."""
    lock(user)
    # Wait for any tick that has locked one of the account's tasks. Otherwise a to-do that the tick
    # is adding would get no reminder.
    session.execute(locked(sa.select(Task.id).where(visible_to(Task, user.id)).order_by(Task.id)))
    lock(channel)
    if channel.type == "email":
        # Only the link that was mailed to the address starts such a channel.
        user.email_trusted = True
    if not channel.listening_since:
        channel.listening_since = now
        note_channels(user)
        session.flush()
        waiting.follow_all(now, visible_to(Todo, user.id))
        summaries.update(now, Channel.id == channel.id, afresh=True)


def test(user: User, channel: Channel, now: datetime) -> Delivery:
    """Queues a test message or, for an unconfirmed address, another confirmation link."""
    lock(user, channel)
    if channel.is_held:
        raise Invalid("held", _("This is on hold. Keep it first."))
    if channel.listening_since:
        return _post_once(channel, "test", _MOST_TESTS, now)
    return _post_once(channel, "confirmation", _MOST_CONFIRMATIONS, now)


def remove(user: User, channel: Channel, now: datetime) -> None:
    lock(user, channel)
    remove_channels(user, now, Channel.id == channel.id)


def forget_browser(user: User, login_id: int, now: datetime) -> bool:
    """Removes a login's push channel, and returns whether it had one.

    A browser that is signed out would otherwise still be shown titles.
    """
    lock(user)
    return bool(remove_channels(user, now, Channel.login_id == login_id))


def _require_mail(user: User) -> None:
    if settings().mail is None:
        raise Invalid("type", _(mail.OFF))
    mail.mail_address(user.email)


def _post_once(channel: Channel, type: str, most_an_hour: int, now: datetime) -> Delivery:
    """Queues a message of this type or, if one is already pending, makes that one due now."""
    its = sa.select(Delivery).where(
        Delivery.channel_id == channel.id, Delivery.type == type, PENDING
    )
    waiting_one = session.scalar(locked(its))
    if waiting_one:
        waiting_one.due_at = min(waiting_one.due_at, now)
        return waiting_one
    owner = session.get_one(User, channel.user_id)
    lately = (Delivery.type == type, Delivery.created_at > now - timedelta(hours=1))
    if count(Delivery, owned_by(Delivery, owner), *lately) >= most_an_hour:
        raise Invalid(
            "type",
            ngettext(
                "Only {count} of these is sent in an hour. Try again later.",
                "Only {count} of these are sent in an hour. Try again later.",
                most_an_hour,
            ),
        )
    [id] = post([new_delivery(type, channel.user_id, channel.id, now)])
    return session.get_one(Delivery, id)
