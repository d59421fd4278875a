from typing import Any

from marshmallow import Schema, fields, validate

from recurring import clock
from recurring.accounts.users import clean_zone
from recurring.api.blueprint import caller, topic
from recurring.tasks.preview import preview

routes = topic("preview", "What a schedule would do, without saving it.")


class QuestionSchema(Schema):
    schedule = fields.String(required=True)
    zone = fields.String(allow_none=True)
    after = fields.AwareDateTime(allow_none=True)
    count = fields.Integer(strict=True, load_default=5, validate=validate.Range(0, 1000))


class PreviewSchema(Schema):
    schedule = fields.String(allow_none=True)
    cron = fields.List(fields.String())
    description = fields.String(allow_none=True)
    times = fields.List(fields.DateTime())


@routes.post("/preview")
@routes.arguments(QuestionSchema)
@routes.response(200, PreviewSchema)
def show(asked: dict[str, Any]) -> dict[str, Any]:
    """Preview a schedule"""
    zone = None if asked.get("zone") is None else clean_zone(asked["zone"])
    after = asked.get("after") or clock.now()
    found = preview(asked["schedule"], caller().place(zone), after, asked["count"])
    return {
        "schedule": found.schedule.text,
        "cron": found.schedule.cron,
        "description": found.description,
        "times": found.times,
    }
