"""The webhook transport, which POSTs a message as JSON, signed like an automation's request."""

from datetime import datetime

from recurring import clock
from recurring.accounts.channel import Channel
from recurring.net.signing import signed
from recurring.reminders.message import Message
from recurring.reminders.transports.attempt import Attempt, as_json, posting

_OF_A_TODO = ("id", "title", "due", "done_url", "snooze_url")


def prepare(channel: Channel, message: Message) -> Attempt:
    todos = [{name: getattr(item, name) for name in _OF_A_TODO} for item in message.items]
    data = {"title": message.title, "body": message.body, "url": message.url, "todos": todos}
    return prepare_data(channel, message.id, message.type, message.made_at, data)


def prepare_data(channel: Channel, id: int, type: str, made_at: datetime, data: object) -> Attempt:
    body = as_json({"type": type, "timestamp": made_at.isoformat(), "data": data})
    headers = signed(channel.secrets["signing_secret"], str(id), clock.now(), body)
    return posting(channel.url or "", {"Content-Type": "application/json"} | headers, body)
