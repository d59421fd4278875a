"""The route that previews a schedule or a quick-add line."""

from datetime import datetime
from typing import Any

from marshmallow import Schema, fields, validate

from recurring import clock
from recurring.accounts.users import clean_zone
from recurring.api.blueprint import caller, topic
from recurring.api.reach import with_usual_list
from recurring.api.shapes import reference
from recurring.forecast.preview import clean_after, preview_schedule
from recurring.i18n import _
from recurring.i18n.messages import one_or_another
from recurring.invalid import Invalid, WhichOne
from recurring.schedule.quick_add.line import Line
from recurring.tasks.leader_titles import shown_text
from recurring.tasks.leaders import with_leader
from recurring.tasks.schedule_field import schedule_of_any_kind
from recurring.todos.lists import calendar_for, owner_for
from recurring.todos.points.amounts import Amount
from recurring.verbs.quick_add.reading import read_line

routes = topic("preview", "What a schedule would do, without saving it.")


class QuestionSchema(Schema):
    schedule = fields.String()
    text = fields.String()
    list_id = reference(
        allow_none=True,
        metadata={"description": "The list that the text is typed in, or that its #name means."},
    )
    zone = fields.String(allow_none=True)
    after = fields.AwareDateTime(allow_none=True)
    count = fields.Integer(strict=True, load_default=5, validate=validate.Range(0, 1000))


class PreviewSchema(Schema):
    title = fields.String()
    doubt = fields.String(
        allow_none=True,
        metadata={"description": "Why a text with no schedule looks as if it should have one."},
    )
    list_id = fields.Integer(allow_none=True)
    flagged = fields.Boolean()
    tags = fields.List(fields.String())
    points = Amount(allow_none=True)
    days_early = fields.Integer()
    due_within = fields.String(allow_none=True)
    remind_before = fields.List(fields.Integer(), allow_none=True)
    nag_every = fields.Integer(allow_none=True)
    turns = fields.List(fields.Integer())
    turn_by = fields.String()
    one_each = fields.Boolean(
        metadata={"description": "Those in `turns` get one each, and take no turns."}
    )
    assignee_ids = fields.List(
        fields.Integer(allow_none=True),
        metadata={"description": "Whose turn each of the times is."},
    )
    schedule = fields.String(allow_none=True)
    cron = fields.List(fields.String())
    description = fields.String(allow_none=True)
    times = fields.List(fields.DateTime())
    lapses = fields.Boolean(
        metadata={"description": "Whether a to-do that is left alone lapses when the next is due."}
    )


@routes.post("/preview")
@routes.arguments(QuestionSchema)
@routes.response(200, PreviewSchema)
def show(asked: dict[str, Any]) -> dict[str, Any]:
    """Preview a schedule, or a quick-add line"""
    if ("schedule" in asked) == ("text" in asked):
        raise Invalid("schedule", _("Give either schedule or text."))
    asked = with_usual_list(asked)
    zone = asked.get("zone")
    if zone is not None:
        zone = clean_zone(zone)
    now = clean_after(asked.get("after") or clock.now())
    answer: dict[str, Any] = {"schedule": None, "cron": [], "description": None, "times": []}
    if "text" in asked:
        line = _read(asked["text"], asked.get("list_id"), now, zone)
        calendar = calendar_for(caller(), line.list_id)
        schedule = line.schedule
        answer = line._asdict() | answer
        answer["doubt"] = line.doubt or None
    else:
        line = None
        calendar = caller().calendar
        schedule = schedule_of_any_kind(asked["schedule"], calendar.place(zone), now)
        if schedule.is_undated:
            schedule = with_leader(caller(), schedule, owner_for(caller(), asked.get("list_id")))
    if schedule:
        found = preview_schedule(schedule, calendar, now, asked["count"], zone, line)
        answer["schedule"] = shown_text(schedule)
        answer["cron"] = schedule.cron
        answer["due_within"] = found.task.due_within
        answer["description"] = found.description
        answer["times"] = found.times
        answer["lapses"] = found.lapses
        answer["assignee_ids"] = found.whose
    return answer


def _read(text: str, within: int | None, now: datetime, zone: str | None) -> Line:
    """Parses a quick-add line. `within` is the id of the list it was typed in, or None.

    Raises Invalid, listing the candidates, if the line's #name matches several lists.
    """
    try:
        line = read_line(caller(), text, now, within, zone)
    except WhichOne as error:
        if error.kind != "list":
            raise
        choices = one_or_another(
            # Translators: One of the choices in "Set list_id to 3 for Home or 7 for Home (shared)."
            _("{id} for {list}", id=id, list=label)
            for id, label in error.choices.items()
        )
        raise Invalid(
            "text",
            _("{question} Set list_id to {choices}.", question=error.message, choices=choices),
        ) from None
    return line._replace(list_id=line.list_id or within)
