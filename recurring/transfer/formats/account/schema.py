"""The schemas of our JSON export, used both to write it and to validate it on import."""

from datetime import UTC, date, datetime
from typing import Any, get_args

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate, validates_schema

from recurring.accounts.calendar import CLOCKS, WEEK_STARTS
from recurring.accounts.looks import MEMBER_COLOURS
from recurring.accounts.members import MEMBER_ACCESSES
from recurring.i18n import LANGUAGES, _
from recurring.jobs.health import TROUBLES
from recurring.notices.notice import About
from recurring.occurrences.triggers import WAITING_LIMIT
from recurring.tasks.attempts import MOST_RETRIES, RETRIED
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.run import REASONS, STATUSES
from recurring.todos.checklist_field import Checklist, ItemValue
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.lists import COLOURS
from recurring.todos.points.amounts import Amount

FORMAT = "recurring"
VERSION = 3
_SANE_POINTS = validate.Range(-(10**11), 10**11)
_IN_REACH = validate.Range(date(1900, 1, 1), date(2301, 1, 1))


def _instant(**options: Any) -> fields.AwareDateTime:
    sane = validate.Range(datetime(1900, 1, 1, tzinfo=UTC), datetime(2301, 1, 1, tzinfo=UTC))
    return fields.AwareDateTime(validate=sane, **options)


def _maybe_instant() -> fields.AwareDateTime:
    return _instant(load_default=None)


def _wall(**options: Any) -> fields.NaiveDateTime:
    sane = validate.Range(datetime(1900, 1, 1), datetime(2301, 1, 1))
    return fields.NaiveDateTime(validate=sane, **options)


def _maybe_wall() -> fields.NaiveDateTime:
    return _wall(load_default=None)


def _maybe_day() -> fields.Date:
    return fields.Date(load_default=None)


def _maybe_text() -> fields.String:
    return fields.String(load_default=None, validate=validate.Regexp(r"[^\0\ud800-\udfff]*\Z"))


def _phrases() -> fields.Dict:
    """Returns the field that holds the code and values of each `Phrase` in an entry."""
    return fields.Dict(load_default=dict)


class _List(fields.List[Any]):
    """A list field that stops at the first invalid item.

    Collecting an error for each of a million items would take a minute.
    """

    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        items = []
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item, **options))
            except ValidationError as error:
                raise ValidationError({index: error.messages}) from None
        return items


class _TextByName(fields.Field[dict[str, str]]):
    """An object whose values are strings. Like `_List`, it gives one error however many are not."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> dict[str, str]:
        if not isinstance(value, dict) or not all(isinstance(each, str) for each in value.values()):
            raise ValidationError(_("Not an object of strings."))
        return value


class _Part(Schema):
    class Meta:
        unknown = EXCLUDE


class VacationPart(_Part):
    first = fields.Date(data_key="away_from", required=True)
    last = fields.Date(data_key="away_until", required=True)


class AccountPart(_Part):
    zone = fields.String(required=True)
    zone_fixed = fields.Boolean(load_default=False)
    date_format = fields.String(load_default="iso")
    week_starts = fields.String(validate=validate.OneOf(WEEK_STARTS))
    clock = fields.Integer(validate=validate.OneOf(CLOCKS))
    language = fields.String(validate=validate.OneOf(LANGUAGES))
    holidays = _maybe_text()
    # The current or next vacation. Versions 1 and 2 have only this, and no `vacations`.
    away_from = _maybe_day()
    away_until = _maybe_day()
    vacations = _List(fields.Nested(VacationPart), load_default=list)
    summary_at = fields.Time(allow_none=True)


class PayoutPart(_Part):
    points = Amount(required=True, validate=_SANE_POINTS)
    note = fields.String(load_default="")
    paid_by = fields.String(load_default="")
    created_at = _instant(required=True)


class MemberPart(_Part):
    id = fields.Integer(required=True)
    name = fields.String(required=True)
    me = fields.Boolean(load_default=False)
    left_at = _maybe_instant()
    # The rest were added in version 3.
    here = _maybe_text()
    away_from = _maybe_day()
    away_until = _maybe_day()
    work_goes_on = fields.Boolean(load_default=False)
    sits_for_id = fields.Integer(load_default=None)
    colour = fields.String(load_default=None, validate=validate.OneOf(MEMBER_COLOURS))
    emoji = _maybe_text()
    access = fields.String(load_default="write", validate=validate.OneOf(MEMBER_ACCESSES))
    balance = Amount(load_default=None, validate=_SANE_POINTS)
    payouts = _List(fields.Nested(PayoutPart), load_default=list)


class ListPart(_Part):
    id = fields.Integer(required=True)
    name = fields.String(required=True)
    colour = fields.String(load_default=None, validate=validate.OneOf(COLOURS))
    zone = _maybe_text()
    holidays = _maybe_text()
    date_format = _maybe_text()
    week_starts = fields.String(load_default=None, validate=validate.OneOf(WEEK_STARTS))
    clock = fields.Integer(load_default=None, validate=validate.OneOf(CLOCKS))
    language = fields.String(load_default=None, validate=validate.OneOf(LANGUAGES))
    points_name = _maybe_text()
    members = _List(fields.Nested(MemberPart), load_default=list)


class AttemptPart(_Part):
    started_at = _instant(required=True)
    ended_at = _instant(required=True)
    reason = fields.String(required=True, validate=validate.OneOf(RETRIED))
    result = _maybe_text()
    output = _maybe_text()
    phrases = _phrases()


class RunPart(_Part):
    scheduled_for = _maybe_instant()
    due_at = _instant(required=True)
    through = _maybe_instant()
    wall = _maybe_wall()
    seen = _maybe_wall()
    seen_through = _maybe_wall()
    ahead = fields.Boolean(load_default=False)
    whole_day = fields.Boolean(load_default=None)
    status = fields.String(required=True, validate=validate.OneOf(STATUSES))
    reason = fields.String(load_default=None, validate=validate.OneOf(REASONS))
    created_at = _instant(required=True)
    started_at = _maybe_instant()
    ended_at = _maybe_instant()
    target = _maybe_text()
    result = _maybe_text()
    output = _maybe_text()
    phrases = _phrases()
    # Those that failed and were to be retried. Added in version 3.
    attempts = _List(
        fields.Nested(AttemptPart), load_default=list, validate=validate.Length(max=MOST_RETRIES)
    )


class PausePart(_Part):
    state = fields.String(required=True, validate=validate.OneOf(("paused", "stopped", "away")))
    started_at = _instant(required=True)
    ended_at = _instant(required=True)


class PeriodPart(_Part):
    first_day = fields.Date(required=True, validate=_IN_REACH)
    last_day = fields.Date(required=True, validate=_IN_REACH)
    wanted = fields.Integer(required=True, validate=validate.Range(0, 31))

    @validates_schema
    def _is_a_month_at_most(self, period: dict[str, Any], **_options: Any) -> None:
        if not 0 <= (period["last_day"] - period["first_day"]).days < 31:
            raise ValidationError(_("A period lasts from 1 to 31 days."))


class ActionPart(_Part):
    type = fields.String(required=True)
    url = fields.String()
    method = fields.String()
    headers = fields.Dict(fields.String(), fields.Constant(None, allow_none=True))
    body = fields.String()
    name = fields.String()
    timeout = fields.Integer()
    # Added in version 3.
    retries = fields.Integer()
    grace = fields.Integer()


class NextTurnPart(_Part):
    place = fields.Integer(load_default=0, validate=validate.Range(0))
    week = _maybe_day()
    taken = _List(_wall(), load_default=list)


class TriggerPart(_Part):
    """An occurrence that a follower's leader has given it."""

    todo_id = fields.Integer(load_default=None)
    ended_at = _instant(required=True)
    ended_wall = _wall(required=True)
    text_for = _wall(required=True)
    at = _instant(required=True)
    wall = _wall(required=True)


class TaskPart(_Part):
    class Meta(_Part.Meta):
        include = TASK_FIELDS.export_fields()

    id = fields.Integer(required=True)
    title = fields.String(required=True)
    notes = fields.String(load_default="")
    checklist_texts = Checklist(fields.String(), data_key="checklist", load_default=list)
    # The id of each checklist item, which the task's to-dos share. Added in version 3.
    checklist_ids = Checklist(fields.Integer(strict=True), load_default=list)
    list_id = fields.Integer(load_default=None)
    schedule = fields.String(required=True)
    schedule_set_at = _instant(required=True)
    # A follower's schedule names its leader by its id in this file. Added in version 3.
    triggers = _List(
        fields.Nested(TriggerPart),
        load_default=list,
        validate=validate.Length(max=2 * WAITING_LIMIT),
    )
    zone = _maybe_text()
    turns = _List(fields.Integer(), load_default=list)
    turn_by = fields.String(load_default="each")
    cover_id = fields.Integer(load_default=None)
    next_turn = fields.Nested(NextTurnPart, load_default=None)
    action = fields.Nested(ActionPart, required=True)
    state = fields.String(
        required=True, validate=validate.OneOf(("active", "paused", "stopped", "finished"))
    )
    health = fields.String(load_default=None, validate=validate.OneOf(("ok", "failing")))
    # A job's latest problem, and how many it has had in a row. Added in version 3.
    trouble = fields.String(load_default=None, validate=validate.OneOf(TROUBLES))
    troubles = fields.Integer(load_default=0, validate=validate.Range(0, 10**9))
    halted_at = _maybe_instant()
    paused_until = _maybe_day()
    next_run_wall = _maybe_wall()
    created_at = _instant(required=True)
    runs = _List(fields.Nested(RunPart), load_default=list)
    pauses = _List(fields.Nested(PausePart), load_default=list)
    held_days = _List(fields.Date(), load_default=list)
    # A quota's periods that are over. Added in version 3.
    periods = _List(fields.Nested(PeriodPart), load_default=list)
    # Like a to-do's `properties`, for each occurrence that has no to-do. Added in version 3.
    occurrence_properties = _TextByName(load_default=dict)


class _EnteredPart(_Part):
    text = fields.String(required=True)
    value = ItemValue(load_default=None)
    # The item's text when its value was entered, if it has changed since.
    asked = _maybe_text()
    note = _maybe_text()
    by = _maybe_text()
    at = _maybe_instant()
    arrived_at = _maybe_instant()
    note_by = _maybe_text()
    note_at = _maybe_instant()
    note_arrived_at = _maybe_instant()


class CorrectionPart(_EnteredPart):
    corrected_by = _maybe_text()
    corrected_at = _maybe_instant()
    corrected_arrived_at = _maybe_instant()


class StepPart(_EnteredPart):
    id = fields.Integer(strict=True)
    done = fields.Boolean(required=True)
    corrections = Checklist(fields.Nested(CorrectionPart), load_default=list)


class TodoPart(_Part):
    class Meta(_Part.Meta):
        include = TODO_FIELDS.export_fields()

    id = fields.Integer(required=True)
    title = fields.String(required=True)
    notes = fields.String(load_default="")
    items = Checklist(fields.Nested(StepPart), data_key="checklist", load_default=list)
    removed_items = Checklist(fields.Nested(StepPart), load_default=list)
    list_id = fields.Integer(load_default=None)
    place = fields.Float(load_default=0)
    state = fields.String(required=True)
    due = _maybe_text()
    shows_on = _maybe_day()
    task_id = fields.Integer(load_default=None)
    scheduled_for = _maybe_instant()
    filled_for = _maybe_wall()
    text_for = _maybe_wall()
    after_todo_id = fields.Integer(load_default=None)
    notice_about = fields.String(load_default=None, validate=validate.OneOf(get_args(About)))
    phrases = _phrases()
    created_at = _instant(required=True)
    touched_at = _maybe_instant()
    edited = fields.Boolean(load_default=False)
    closed_at = _maybe_instant()
    arrived_at = _maybe_instant()
    snoozed_until = _maybe_instant()
    assignee_id = fields.Integer(load_default=None)
    # Whose it was before it passed to a cover, or 0 if it was anyone's. Added in version 3.
    passed_from_id = fields.Integer(load_default=None)
    closed_by = _maybe_text()
    done_by_id = fields.Integer(load_default=None)
    # What version 2 calls `done_by_id`.
    credited_id = fields.Integer(load_default=None)
    # iCalendar content lines that a CalDAV client sent and that map to none of our fields.
    properties = fields.String(load_default="")


class DeletedTodoPart(TodoPart):
    """A deleted to-do whose checklist is still in its task's Record. Added in version 3."""

    deleted_at = _instant(required=True)
