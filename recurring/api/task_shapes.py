from marshmallow import Schema, fields

from recurring import clock
from recurring.api.blueprint import caller
from recurring.api.shapes import Shape, choice, flag, instant
from recurring.tasks.preview import describe
from recurring.tasks.task import IF_OPEN, MISSED, Task


class TaskChangeSchema(Shape):
    id = fields.Integer(dump_only=True)
    title = fields.String()
    notes = fields.String()
    schedule = fields.String()
    cron = fields.List(fields.String(), dump_only=True, attribute="cron_lines")
    description = fields.Method("describe", dump_only=True, metadata={"type": "string"})
    zone = fields.String(allow_none=True)
    missed = choice(MISSED)
    if_open = choice(IF_OPEN)
    essential = flag()
    state = fields.String(dump_only=True)
    stopped_because = fields.String(dump_only=True, allow_none=True)
    next_run_at = instant()
    created_at = instant()

    def describe(self, task: Task) -> str:
        return describe(caller(), task, clock.now())


class TaskSchema(TaskChangeSchema):
    title = fields.String(required=True)
    schedule = fields.String(required=True)


class RunSchema(Schema):
    id = fields.Integer()
    scheduled_for = instant()
    through = instant()
    status = fields.String()
    reason = fields.String(allow_none=True)
    why = fields.String(allow_none=True)
    started_at = instant()
    ended_at = instant()
    output = fields.String(allow_none=True)
