"""The JSON objects that the routes for tasks take and give."""

from collections.abc import Sequence
from typing import Any

from flask import g
from marshmallow import Schema, fields, pre_dump

from recurring import clock
from recurring.api.blueprint import caller
from recurring.api.reach import calling_token
from recurring.api.shapes import Shape, TagFilter, choice, flag, instant, reference
from recurring.config import full_url
from recurring.forecast.forecast import next_run_at
from recurring.jobs.results import last_runs
from recurring.tasks.action import SETTINGS, Action, without_secrets
from recurring.tasks.attempts import Attempt
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.description import describe
from recurring.tasks.leader_titles import leader_of, schedule_text
from recurring.tasks.run import Run
from recurring.tasks.task import OF_KIND, Task
from recurring.tasks.turns import TURN_BY
from recurring.todos.checklist_field import Checklist


class ActionSchema(Shape):
    type = choice(SETTINGS)
    url = fields.String()
    method = fields.String()
    headers = fields.Dict(
        fields.String(),
        fields.String(allow_none=True),
        metadata={"description": "Values are write-only. They read as null, and null keeps one."},
    )
    missing_headers = fields.List(fields.String(), dump_only=True)
    body = fields.String(allow_none=True)
    name = fields.String()
    timeout = fields.Integer(strict=True)
    retries = fields.Integer(
        strict=True, metadata={"description": "Up to 5, after 1, 2, 4, 8 and 16 minutes."}
    )
    grace = fields.Integer(strict=True)

    @pre_dump
    def _hide_values(self, action: Action, **_: Any) -> Action:
        return without_secrets(action)


class AttemptSchema(Schema):
    reason = fields.String(allow_none=True)
    started_at = instant()
    ended_at = instant()
    result = fields.String(allow_none=True)
    output = fields.Method("output_of", metadata={"type": ["string", "null"]})

    def output_of(self, run: Run | Attempt) -> str | None:
        # Hide output from app tokens, which can read the runs of a task that used to be an
        # automation.
        if not calling_token().full:
            return None
        return run.output or run.result


class RunSchema(AttemptSchema):
    id = fields.Integer()
    scheduled_for = instant()
    through = instant()
    status = fields.String()
    why = fields.String(allow_none=True)
    retry_at = instant()
    earlier_attempts = fields.List(
        fields.Nested(AttemptSchema),
        metadata={"description": "Those that failed and were to be retried, oldest first."},
    )


class TaskChangeSchema(Shape):
    class Meta:
        include = TASK_FIELDS.api_fields()

    id = fields.Integer(dump_only=True)
    title = fields.String()
    notes = fields.String()
    checklist = Checklist(fields.String())
    list_id = reference(strict=True, allow_none=True)
    turns = fields.List(reference(strict=True), metadata={"description": "Members’ ids, in order."})
    turn_by = choice(TURN_BY)
    cover_id = reference(
        strict=True,
        allow_none=True,
        metadata={"description": "The member who gets its to-dos when nobody else is here."},
    )
    schedule = fields.String()
    after_task_id = fields.Integer(
        dump_only=True, allow_none=True, metadata={"description": "The task that it follows."}
    )
    cron = fields.List(fields.String(), dump_only=True, attribute="cron_lines")
    description = fields.Method("describe", dump_only=True, metadata={"type": "string"})
    zone = fields.String(allow_none=True)
    action = fields.Nested(ActionSchema)
    state = fields.String(dump_only=True)
    health = fields.String(dump_only=True, allow_none=True)
    ping_offset = fields.Integer(
        dump_only=True,
        allow_none=True,
        metadata={"description": "The minutes by which a monitor's pings keep coming late."},
    )
    ping_zone = fields.String(
        dump_only=True,
        allow_none=True,
        metadata={"description": "A `zone` in which those pings would be on time."},
    )
    last_run = fields.Nested(
        RunSchema,
        dump_only=True,
        allow_none=True,
        metadata={"description": "The last run that succeeded, failed or was dropped."},
    )
    stopped_because = fields.String(dump_only=True, allow_none=True)
    paused_until = fields.Date(dump_only=True, allow_none=True)
    next_run_at = instant()
    created_at = instant()
    remarks = fields.List(
        fields.String(),
        dump_only=True,
        metadata={"description": "After a change: what was taken that no longer has a match."},
    )

    def get_attribute(self, obj: Task, attr: str, default: Any) -> Any:
        if attr == "next_run_at":
            return next_run_at(obj, clock.now())
        if attr == "last_run":
            return _last_run(obj)
        if attr == "schedule":
            return schedule_text(obj)
        if attr == "after_task_id":
            return obj.after_task_id if leader_of(obj) else None
        if attr == "remarks":
            return g.get("remarks") or default
        if attr == "checklist":
            return obj.checklist_texts
        if attr == "turns":
            return obj.turn_ids
        return getattr(obj, attr)

    def describe(self, task: Task) -> str:
        return describe(task, caller(), clock.now())


class TaskSchema(TaskChangeSchema):
    title = fields.String(required=True)
    schedule = fields.String(required=True)


class TaskFilter(TagFilter):
    health = choice(("ok", "failing"))
    kind = choice(OF_KIND)
    list_id = reference()


def load_last_runs(tasks: Sequence[Task]) -> None:
    """Reads these tasks' last runs at once, so that writing each task takes no query."""
    ids = [task.id for task in tasks]
    g.last_runs = dict.fromkeys(ids) | last_runs(ids, with_output=True)


def _last_run(task: Task) -> Run | None:
    if task.id not in g.get("last_runs", ()):
        load_last_runs([task])
    run: Run | None = g.last_runs[task.id]
    return run


class SecretSchema(Schema):
    signing_secret = fields.String(allow_none=True)
    ping_url = fields.Function(
        lambda task: task.ping_path and full_url(task.ping_path),
        metadata={"type": ["string", "null"]},
    )


class PauseSchema(Schema):
    until = fields.Date(allow_none=True)


class TakeSchema(Schema):
    at = fields.AwareDateTime(data_key="scheduled_for", required=True)
    done = flag(metadata={"description": "Also marks it done, which `tick` access requires."})


class SkipSchema(Schema):
    at = fields.AwareDateTime(data_key="scheduled_for")


class DaySchema(Schema):
    day = fields.Date(required=True)


class WhySchema(DaySchema):
    answer = fields.String()


class PeriodSchema(Schema):
    first = fields.Date()
    last = fields.Date()
    done = fields.Integer()
    of = fields.Integer()
    state = fields.String()


class HistorySchema(Schema):
    periods = fields.List(
        fields.Nested(PeriodSchema),
        metadata={"description": "For so many times a week or a month. Otherwise empty."},
    )
    days = fields.Dict(fields.Date(), fields.String())
    totals = fields.Dict(fields.String(), fields.Integer())
    streak = fields.Integer()
    best_streak = fields.Integer()
    completion = fields.Float(allow_none=True)
