"""What a person can do to a channel. Channels hold secrets, so changes are not recorded."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import TypedDict, Unpack

import sqlalchemy as sa

from recurring.accounts.channel import EVENT_KINDS, IMPLIED_KINDS, KINDS, Channel, note_channels
from recurring.accounts.credentials.tokens import Token
from recurring.accounts.ownership import lock, owned_by, visible, visible_to
from recurring.accounts.user import User
from recurring.config import settings
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, clean_choice, clean_line
from recurring.net.addresses import origin_of, refuse_private
from recurring.notices import channels as notices
from recurring.notices.channels import remove_channels
from recurring.reminders import summaries, waiting
from recurring.reminders.delivery import PENDING, Delivery, new_delivery, post
from recurring.reminders.transports import mail, ntfy, slack, telegram, webpush
from recurring.reminders.transports.by_type import TRANSPORTS
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.tasks.action import new_signing_secret
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.wording import Phrase, code_of

CHANNEL_LIMIT = 10
# Both limits are per hour. Few confirmations are allowed, since the address may be a stranger's.
_MOST_CONFIRMATIONS = 3
_MOST_TESTS = 30
_FIELDS_BY_TYPE = {
    "webpush": {"endpoint", "keys"},
    "ntfy": {"url", "token"},
    "webhook": {"url"},
    "email": set(),
    "discord": {"url"},
    "slack": {"url"},
    "telegram": {"token", "chat_id"},
    "gotify": {"url"},
}


class ChannelFields(TypedDict, total=False):
    name: str
    url: str
    token: str | None
    endpoint: str
    keys: dict[str, str]
    chat_id: str
    kinds: Sequence[str]
    with_output: bool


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
    channel = _same_address(theirs, type, _address_in(type, given))
    # A blank token does not erase the one that is saved.
    if channel and "token" in given and not given["token"]:
        del given["token"]
    # The caller becomes the creator of a new channel, or of one that an API token added. A channel
    # that the person added is never tied to a token.
    is_callers = channel is None or channel.token_id is not None
    if channel is None:
        require_room(user)
        channel = _blank_channel(user, type, site, now)
    _set_fields(channel, _required_fields(type) | given, theirs)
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


def _required_fields(type: str) -> ChannelFields:
    """Returns blank defaults for this type's required fields, so omitting one fails validation."""
    if type == "webpush":
        return {"endpoint": "", "keys": {}}
    if type == "email":
        return {}
    if type == "telegram":
        return {"token": "", "chat_id": ""}
    return {"url": ""}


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
    _set_fields(channel, given, theirs)
    if channel.url != old_url and _twin_of(channel, theirs):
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


def _address_in(type: str, given: ChannelFields) -> str:
    if type == "telegram":
        return telegram.address_of(telegram.clean_secrets(given.get("token"), given.get("chat_id")))
    return given.get("url", given.get("endpoint", ""))


def _twin_of(channel: Channel, theirs: Sequence[Channel]) -> Channel | None:
    others = [each for each in theirs if each is not channel]
    return _same_address(others, channel.type, channel.url or "")


def _same_address(theirs: Sequence[Channel], type: str, address: str) -> Channel | None:
    """Returns the channel of this type that has the given address already, if there is one."""
    # Webhooks with the same URL are separate channels, since each signs with its own secret.
    if type == "webhook":
        return None
    address = address.strip().rstrip("/")
    for channel in theirs:
        if channel.type == type and (channel.url or "").rstrip("/") == address:
            return channel
    return None


def _set_fields(channel: Channel, given: ChannelFields, theirs: Sequence[Channel]) -> None:
    """Checks and sets the given fields. `theirs` are all of the account's channels."""
    extra = sorted(given.keys() - {"name", "kinds", "with_output", *_FIELDS_BY_TYPE[channel.type]})
    if extra:
        raise Invalid(
            extra[0],
            _("A channel of type {type} has no {field}.", type=channel.type, field=extra[0]),
        )
    if "url" in given:
        _set_url(channel, "url", given["url"], theirs)
    elif "endpoint" in given:
        _set_url(channel, "endpoint", given["endpoint"], theirs)
    if channel.type == "telegram":
        _set_bot(channel, given, theirs)
    elif "token" in given:
        token = (given["token"] or "").strip()
        if not re.fullmatch(r"[!-~]{0,500}", token):
            raise Invalid("token", _("A token is up to 500 ASCII characters, with no spaces."))
        channel.secrets = {"token": token} if token else {}
    if "keys" in given:
        channel.secrets = webpush.clean_keys(given["keys"])
    if "kinds" in given:
        channel.kinds = _clean_kinds(channel.type, given["kinds"])
    if "with_output" in given:
        channel.with_output = given["with_output"]
    if "name" in given:
        channel.name = _clean_name(given["name"])


def _set_bot(channel: Channel, given: ChannelFields, theirs: Sequence[Channel]) -> None:
    """Sets a Telegram channel's token and chat. Whichever is not given stays as it is."""
    token = given.get("token", channel.secrets.get("token"))
    chat_id = given.get("chat_id", channel.secrets.get("chat_id"))
    channel.secrets = telegram.clean_secrets(token, chat_id)
    if (address := telegram.address_of(channel.secrets)) != channel.url:
        _set_url(channel, "token", address, theirs)


def _set_url(channel: Channel, field: str, url: str, theirs: Sequence[Channel]) -> None:
    url = clean_line(field, url, 2000)
    origin = origin_of(field, url)
    old_origin = origin_of(field, channel.url) if channel.url else None
    refuse_private(field, url)
    if channel.type == "ntfy":
        # This raises if the URL names no topic.
        ntfy.root_and_topic(url)
        # A saved token must not be sent to a server that its owner did not choose it for.
        if origin != old_origin:
            channel.secrets = {}
    if not old_origin or (code_of(channel.name) or "").startswith("channel."):
        taken = {each.name for each in theirs if each is not channel}
        channel.name = _default_name(_usual_name(channel.type, url, origin[1]), taken)
    channel.url = url


def _clean_kinds(type: str, kinds: Sequence[str]) -> list[str]:
    for kind in kinds:
        clean_choice("kinds", kind, (*KINDS, *EVENT_KINDS, *IMPLIED_KINDS))
        if type != "webhook" and kind not in (*KINDS, "test"):
            raise Invalid("kinds", _("Only a webhook can be sent the event {kind}.", kind=kind))
    return [each for each in (*KINDS, *EVENT_KINDS) if each in kinds]


def _clean_name(name: str) -> str:
    # A browser's generated name is a `Phrase`, which cleaning would turn into plain text.
    if isinstance(name, Phrase):
        return name
    return clean_line("name", name, 100)


def _usual_name(type: str, url: str, host: str) -> Phrase:
    if type == "slack" and slack.is_mattermost(url):
        return Phrase("channel.mattermost", host=host)
    if type in ("ntfy", "webhook", "gotify"):
        return Phrase(f"channel.{type}", host=host)
    return Phrase(f"channel.{type}")


def _default_name(usual: Phrase, taken: Collection[str]) -> Phrase:
    # Number duplicate names. A saved URL is never shown, so only the name tells apart two channels
    # on the same host.
    name = usual
    number = 1
    while name in taken:
        number += 1
        name = Phrase("channel.numbered", name=usual, number=number)
    return name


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
