"""Checks and sets what is given for a channel: its address, secrets, kinds and name."""

import re
from collections.abc import Collection, Sequence
from typing import TypedDict

from recurring.accounts.channel import EVENT_KINDS, IMPLIED_KINDS, KINDS, Channel
from recurring.i18n import _
from recurring.invalid import Invalid, clean_choice, clean_line
from recurring.net.addresses import origin_of, refuse_private
from recurring.reminders.transports import ntfy, slack, telegram, webpush
from recurring.wording import Phrase, code_of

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


def required_fields(type: str) -> ChannelFields:
    """Returns blank defaults for this type's required fields, so omitting one fails validation."""
    if type == "webpush":
        return {"endpoint": "", "keys": {}}
    if type == "email":
        return {}
    if type == "telegram":
        return {"token": "", "chat_id": ""}
    return {"url": ""}


def address_in(type: str, given: ChannelFields) -> str:
    """Returns the `url` that a channel with these fields would have."""
    if type == "telegram":
        return telegram.address_of(telegram.clean_secrets(given.get("token"), given.get("chat_id")))
    return given.get("url", given.get("endpoint", ""))


def twin_of(channel: Channel, theirs: Sequence[Channel]) -> Channel | None:
    """Returns another of the account's channels that sends to the same place, if there is one."""
    others = [each for each in theirs if each is not channel]
    return same_address(others, channel.type, channel.url or "")


def same_address(theirs: Sequence[Channel], type: str, address: str) -> Channel | None:
    """Returns the channel of this type that has the given address already, if there is one."""
    # Webhooks with the same URL are separate channels, since each signs with its own secret.
    if type == "webhook":
        return None
    address = address.strip().rstrip("/")
    for channel in theirs:
        if channel.type == type and (channel.url or "").rstrip("/") == address:
            return channel
    return None


def set_fields(channel: Channel, given: ChannelFields, theirs: Sequence[Channel]) -> None:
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
