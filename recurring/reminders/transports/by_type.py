"""The transport for each type of channel."""

from collections.abc import Callable

from recurring.accounts.channel import Channel
from recurring.reminders.message import Message
from recurring.reminders.transports import (
    discord,
    gotify,
    mail,
    ntfy,
    slack,
    telegram,
    webhook,
    webpush,
)
from recurring.reminders.transports.attempt import Attempt

TRANSPORTS: dict[str, Callable[[Channel, Message], Attempt]] = {
    "webpush": webpush.prepare,
    "ntfy": ntfy.prepare,
    "email": mail.prepare,
    "webhook": webhook.prepare,
    "discord": discord.prepare,
    "slack": slack.prepare,
    "telegram": telegram.prepare,
    "gotify": gotify.prepare,
}
