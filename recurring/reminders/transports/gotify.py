"""The Gotify transport, which posts a message to an application's URL."""

from recurring.accounts.channel import Channel
from recurring.net.outgoing import Answer
from recurring.reminders.message import Message
from recurring.reminders.transports import chat
from recurring.reminders.transports.attempt import Attempt, Result

# Gotify sets no limit, but on MySQL its column holds 65,535 bytes, and a unit can take three.
_LONGEST = 20_000


def prepare(channel: Channel, message: Message) -> Attempt:
    # An application belongs to one user, and plain text needs no escaping.
    title, rest = chat.text_of(message, str, _LONGEST, is_private=True)
    sent = {
        "title": title,
        "message": rest,
        "priority": 8 if message.is_urgent else 5,
        "extras": {
            "client::display": {"contentType": "text/plain"},
            "client::notification": {"click": {"url": message.url}},
        },
    }
    return chat.posting_to_chat(channel.url or "", sent, _judge)


def _judge(answer: Answer) -> Result | None:
    return chat.refused("chat.bad_token") if answer.status == 401 else None
