"""The Discord transport, which posts a message to a channel's webhook."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from recurring.accounts.channel import Channel
from recurring.net.outgoing import Answer
from recurring.reminders.message import Message
from recurring.reminders.transports import chat
from recurring.reminders.transports.attempt import Attempt, Result

_LONGEST = 2000
_SUPPRESS_EMBEDS = 1 << 2
_UNKNOWN_CHANNEL = 10003
_UNKNOWN_WEBHOOK = 10015
# Marks that count anywhere, a colon that would start an emoji or a URL, and marks that count at
# the start of a line. Inside a URL that Discord has recognised, a backslash would show.
_MARK = re.compile(r"[\\*_~`|<\[\]]|:(?=//|[\w+-]+:)")
_LINE_MARK = re.compile(r"^([ \t]*)(?=[-+#>])|^([ \t]*\d+)(?=\.)", re.MULTILINE)


def prepare(channel: Channel, message: Message) -> Attempt:
    title, rest = chat.text_of(message, _escaped, _LONGEST - len("****"))
    sent = {
        "content": f"**{title}**\n{rest}",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    return chat.posting_to_chat(_confirming(channel.url or ""), sent, _judge)


def _escaped(text: str) -> str:
    text = _LINE_MARK.sub(r"\g<0>\\", _MARK.sub(r"\\\g<0>", text))
    return chat.without_mentions(text)


def _confirming(url: str) -> str:
    """Adds `wait`, without which Discord answers with a success before it has saved the message."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query)) | {"wait": "true"}
    return parts._replace(query=urlencode(query)).geturl()


def _judge(answer: Answer) -> Result | None:
    # Discord restricts a server that keeps calling a deleted webhook.
    if chat.said_in(answer, "code") == _UNKNOWN_WEBHOOK:
        return Result("deleted")
    # The webhook is there, but the thread that its URL names is not.
    if chat.said_in(answer, "code") == _UNKNOWN_CHANNEL:
        return chat.refused("chat.not_found")
    if answer.status == 401:
        return chat.refused("chat.bad_url")
    return None
