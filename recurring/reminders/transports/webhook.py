"""The webhook transport, which POSTs a message as JSON, signed like an automation's request."""

from recurring import clock
from recurring.accounts.channel import Channel
from recurring.net.signing import signed
from recurring.reminders.message import Message
from recurring.reminders.transports.attempt import Attempt, as_json, posting

_OF_A_TODO = ("id", "title", "due", "done_url", "snooze_url")


def prepare(channel: Channel, message: Message) -> Attempt:
    todos = [{name: getattr(item, name) for name in _OF_A_TODO} for item in message.items]
    data = {"title": message.title, "body": message.body, "url": message.url, "todos": todos}
    body = as_json({"type": message.type, "timestamp": message.made_at.isoformat(), "data": data})
    headers = signed(channel.secrets["signing_secret"], str(message.id), clock.now(), body)
    return posting(channel.url or "", {"Content-Type": "application/json"} | headers, body)
