"""The routes for channels and their deliveries."""

from typing import Any

from marshmallow import Schema, fields

from recurring import clock
from recurring.accounts.channel import EVENT_KINDS, IMPLIED_KINDS, KINDS, Channel
from recurring.accounts.ownership import find, visible
from recurring.api.blueprint import caller, numbered, oldest_first, topic
from recurring.api.reach import calling_token
from recurring.api.shapes import After, PageNumber, Shape, choice, flag, instant, list_of, reference
from recurring.config import full_url
from recurring.reminders.delivery import Delivery, deliveries_to
from recurring.reminders.transports import webpush
from recurring.reminders.transports.by_type import TRANSPORTS
from recurring.storage.paging import page_of
from recurring.verbs.accounts import channels as verbs

routes = topic("channels", "Where the account is told things, and what became of each message.")


class PushKeysSchema(Schema):
    p256dh = fields.String(required=True)
    auth = fields.String(required=True)


class ChatId(fields.String):
    """Text, or a whole number, as Telegram itself gives it."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return super()._deserialize(str(value) if type(value) is int else value, *args, **kwargs)


class ChannelChangeSchema(Shape):
    id = fields.Integer(dump_only=True)
    type = fields.String(dump_only=True)
    name = fields.String()
    kinds = fields.List(
        choice((*KINDS, *EVENT_KINDS, *IMPLIED_KINDS)),
        metadata={"description": "Events are only for a webhook, and none is on by default."},
    )
    url = fields.String(load_only=True)
    token = fields.String(load_only=True, allow_none=True)
    chat_id = ChatId(load_only=True, metadata={"type": ["string", "integer"]})
    with_output = flag(metadata={"description": "Alerts have the last lines of a job's output."})
    endpoint = fields.String(load_only=True)
    keys = fields.Nested(PushKeysSchema, load_only=True)
    confirmed = fields.Function(
        lambda channel: channel.listening_since is not None,
        dump_only=True,
        metadata={"type": "boolean", "description": "Mail is not, until its link is opened."},
    )
    held = fields.Boolean(
        attribute="is_held",
        dump_only=True,
        metadata={"description": "After a password reset it is told nothing, until it is kept."},
    )
    created_at = instant()


class ChannelSchema(ChannelChangeSchema):
    type = choice(TRANSPORTS, required=True)
    # Accepted and ignored, so that a browser's subscription can be sent as it is.
    expirationTime = fields.Raw(dump_only=True, allow_none=True)


class NewChannelSchema(ChannelChangeSchema):
    signing_secret = fields.Function(
        lambda channel: channel.secrets.get("signing_secret"), metadata={"type": ["string", "null"]}
    )


class DeliverySchema(Schema):
    id = fields.Integer()
    channel_id = fields.Integer()
    type = fields.String()
    status = fields.String()
    reason = fields.String(allow_none=True)
    why = fields.String(allow_none=True)
    attempts = fields.Integer()
    created_at = instant()
    tried_at = instant()


class DeliveryFilter(PageNumber):
    channel_id = reference()


class PushKeySchema(Schema):
    public_key = fields.String()


@routes.get("/channels")
@routes.arguments(After, location="query")
@routes.response(200, list_of(ChannelSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List the channels"""
    return oldest_first(Channel, visible(Channel, caller()), query["after"])


@routes.post("/channels")
@routes.arguments(ChannelSchema)
@routes.response(201, NewChannelSchema)
def create(given: dict[str, Any]) -> Channel:
    """Add a channel. Only this answer has a webhook's signing secret"""
    return verbs.add(caller(), site=full_url(""), now=clock.now(), by=calling_token(), **given)


@routes.get("/channels/<int:id>")
@routes.response(200, ChannelSchema)
def show(id: int) -> Channel:
    """Get a channel"""
    return find(Channel, caller(), id)


@routes.patch("/channels/<int:id>")
@routes.arguments(ChannelChangeSchema)
@routes.response(200, ChannelSchema)
def change(given: dict[str, Any], id: int) -> Channel:
    """Change a channel"""
    channel = find(Channel, caller(), id)
    verbs.edit(caller(), channel, clock.now(), by=calling_token(), **given)
    return channel


@routes.delete("/channels/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Remove a channel, and end the links in its messages"""
    verbs.remove(caller(), find(Channel, caller(), id), clock.now())


@routes.post("/channels/<int:id>/keep")
@routes.response(200, ChannelSchema)
def keep(id: int) -> Channel:
    """Keep a channel that a password reset put on hold"""
    channel = find(Channel, caller(), id)
    verbs.keep(caller(), channel, clock.now())
    return channel


@routes.post("/channels/<int:id>/test")
@routes.response(200, DeliverySchema)
def test(id: int) -> Delivery:
    """Put a test message in the outbox"""
    return verbs.test(caller(), find(Channel, caller(), id), clock.now())


@routes.get("/deliveries")
@routes.arguments(DeliveryFilter, location="query")
@routes.response(200, list_of(DeliverySchema))
def deliveries(query: dict[str, Any]) -> dict[str, Any]:
    """List the last 30 days' deliveries, latest first"""
    number = query.pop("page")
    page = page_of(deliveries_to(caller()).filter_by(**query), number)
    return numbered(page)


@routes.get("/push-key")
@routes.response(200, PushKeySchema)
def push_key() -> dict[str, str]:
    """Get the key that a browser subscribes to Web Push with"""
    return {"public_key": webpush.public_key()}
