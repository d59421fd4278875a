"""The Telegram transport, which has the account's own bot send a message to a chat."""

import re
from collections.abc import Mapping

from recurring.accounts.channel import Channel
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.net.outgoing import Answer
from recurring.reminders.message import Message
from recurring.reminders.transports import chat
from recurring.reminders.transports.attempt import Attempt, Result

_HOST = "api.telegram.org"
API = f"https://{_HOST}"
_LONGEST = 4096
_TOKEN = re.compile(r"[0-9]{1,20}:[-_A-Za-z0-9]{1,200}")
_CHAT_ID = re.compile(r"-?[0-9]{1,20}|@[_A-Za-z0-9]{1,32}")
# Even in plain text, Telegram makes links of hashtags, cashtags and commands.
_SIGIL = re.compile(r"(?<!\w)[#$](?=\w)|(?<![\w/])/(?=\w+(?![\w/]))")


def clean_secrets(token: str | None, chat_id: str | None) -> dict[str, str]:
    """Returns a channel's secrets, or raises Invalid if one is not in Telegram's form."""
    token = (token or "").strip()
    chat_id = (chat_id or "").strip()
    if not _TOKEN.fullmatch(token):
        raise Invalid(
            "token", _("Give the bot’s whole token: a number, a colon, and letters and digits.")
        )
    if not _CHAT_ID.fullmatch(chat_id):
        raise Invalid(
            "chat_id",
            _("A chat id is a number, with a minus sign for a group, or a public channel’s @name."),
        )
    return {"token": token, "chat_id": chat_id}


def address_of(secrets: Mapping[str, str]) -> str:
    """Returns the channel's `url`, which differs for each bot and chat. It is never called."""
    return f"https://{_HOST}/bot{secrets['token']}/{secrets['chat_id']}"


def prepare(channel: Channel, message: Message) -> Attempt:
    chat_id = channel.secrets["chat_id"]
    # Only a chat with one person has a positive id.
    title, rest = chat.text_of(message, _escaped, _LONGEST, is_private=chat_id.isdecimal())
    sent = {
        "chat_id": chat_id,
        # With no `parse_mode`, nothing in the text is markup.
        "text": f"{title}\n{rest}",
        "entities": [{"type": "bold", "offset": 0, "length": chat.units(title)}],
        "link_preview_options": {"is_disabled": True},
    }
    return chat.posting_to_chat(API + f"/bot{channel.secrets['token']}/sendMessage", sent, _judge)


def _escaped(text: str) -> str:
    return chat.without_mentions(_SIGIL.sub(rf"\g<0>{chat.JOINER}", text))


def _judge(answer: Answer) -> Result | None:
    if answer.status in (401, 404):
        return chat.refused("chat.bad_token")
    description = str(chat.said_in(answer, "description"))
    # The channel is kept, since unblocking the bot mends it. A bot that lacks a right gets a 400.
    if answer.status == 403 or "rights" in description:
        return chat.refused("chat.blocked")
    if chat.said_in(answer, "parameters", "migrate_to_chat_id"):
        return chat.refused("chat.migrated")
    if "chat not found" in description:
        return chat.refused("chat.not_started")
    return None
