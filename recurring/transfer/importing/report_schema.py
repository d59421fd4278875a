"""An import's report as JSON, for the API and the command."""

from typing import Any

from marshmallow import Schema, fields


def _lines_of(name: str, /, **parts: fields.Field[Any]) -> fields.List[Any]:
    return fields.List(fields.Nested(Schema.from_dict(parts, name=name)))


class ReportSchema(Schema):
    format = fields.String()
    columns = _lines_of(
        "SheetColumn",
        name=fields.String(),
        role=fields.String(),
        chosen=fields.Boolean(attribute="is_chosen"),
    )
    tasks = _lines_of(
        "ImportedTask",
        **{name: fields.String() for name in ("title", "schedule", "description", "state")},
        times=fields.List(fields.DateTime()),
        list=fields.String(attribute="list_name", allow_none=True),
    )
    todos = _lines_of(
        "ImportedTodo",
        title=fields.String(),
        state=fields.String(),
        due=fields.String(allow_none=True),
        list=fields.String(attribute="list_name", allow_none=True),
    )
    todo_counts = fields.Dict(fields.String(), fields.Integer())
    unread = _lines_of(
        "UnreadRule", **{name: fields.String() for name in ("where", "title", "rule", "cause")}
    )
    questions = _lines_of(
        "StartQuestion", **{name: fields.String() for name in ("key", "where", "title", "rule")}
    )
    duplicates = _lines_of(
        "LikelyDuplicate", **{name: fields.String() for name in ("key", "where", "title")}
    )
    changes = _lines_of(
        "ChangedRow",
        key=fields.String(),
        where=fields.String(),
        title=fields.String(),
        differences=_lines_of(
            "Difference", field=fields.String(), old=fields.String(), new=fields.String()
        ),
        taken=fields.Boolean(),
        list=fields.String(attribute="list_name", allow_none=True),
        shared=fields.Boolean(attribute="is_shared"),
    )
    already_imported = fields.Integer()
    remarks = fields.List(fields.String())
    crontab = fields.List(fields.String())
    pings = _lines_of("NewPingUrl", title=fields.String(), url=fields.String())
