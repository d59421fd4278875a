"""Transports, with one module for each type of channel.

Each module has `prepare(channel, message)`, which may read the database. It returns an `Attempt`: a
callable that does the sending and can run on any thread.
"""

from collections.abc import Callable

from recurring.accounts.channel import Channel
from recurring.reminders.message import Message
from recurring.reminders.transports import mail, ntfy, webhook, webpush
from recurring.reminders.transports.attempt import Attempt

TRANSPORTS: dict[str, Callable[[Channel, Message], Attempt]] = {
    "webpush": webpush.prepare,
    "ntfy": ntfy.prepare,
    "email": mail.prepare,
    "webhook": webhook.prepare,
}
