"""The single declaration of each field of a task. Shared fields come from `todos/declared.py`."""

from dataclasses import replace
from functools import partial

from recurring.i18n import N_
from recurring.invalid import Invalid, clean_choice
from recurring.tasks.due_within import clean_due_within
from recurring.todos.declared import CHECKLIST, ESCALATE_AFTER, LIST, SHARED
from recurring.todos.declaring import kinds
from recurring.todos.declaring.field import Declared, Field, InFiles, Inherit, PlainField

MISSED = ("auto", "latest", "all", "skip")
IF_OPEN = ("auto", "add", "replace", "wait")
EARLIEST_DAYS = 365


def _clean_days_early(days: int) -> int:
    if not 0 <= days <= EARLIEST_DAYS:
        raise Invalid("days_early", f"It can appear from 0 to {EARLIEST_DAYS} days early.")
    return days


TASK_FIELDS = Declared(
    *SHARED,
    CHECKLIST,
    replace(LIST, has_own_undo=True),
    PlainField(
        "days_early",
        "Days early",
        undo="number of days early",
        kind=kinds.COUNT,
        clean=_clean_days_early,
        activity=N_("changed its options"),
    ),
    PlainField(
        "due_within",
        "Due within",
        undo="time to do it in",
        kind=kinds.OPTIONAL_TEXT,
        clean=clean_due_within,
        activity=N_("changed its options"),
        api_notes={"examples": ["3 days", "5 workdays"]},
    ),
    PlainField(
        "missed",
        "If it’s missed",
        undo="choice for when it is missed",
        kind=kinds.choice_of(MISSED, usual="auto"),
        clean=partial(clean_choice, "missed", choices=MISSED),
        activity=N_("changed its options"),
    ),
    PlainField(
        "if_open",
        "If the last one is still open",
        undo="choice for when the last is open",
        kind=kinds.choice_of(IF_OPEN, usual="auto"),
        clean=partial(clean_choice, "if_open", choices=IF_OPEN),
        activity=N_("changed its options"),
    ),
    PlainField(
        "essential",
        "Keep going while I’m away",
        undo="choice for when you are away",
        kind=kinds.FLAG,
        activity=N_("changed its options"),
    ),
    ESCALATE_AFTER,
    PlainField(
        "stop_on_fail",
        "Stop if it fails",
        undo="choice for when it fails",
        kind=kinds.FLAG,
        activity=N_("changed its options"),
        in_files=InFiles.LEFT_OUT,
    ),
    Field(
        "schedule",
        "When",
        undo="schedule",
        columns=("schedule", "schedule_set_at", "cron", "after_task_id"),
    ),
    Field("zone", "Time zone", undo="time zone", activity=N_("changed its time zone")),
    Field("turns", "Whose turn", undo="turns", has_own_undo=True),
    Field("turn_by", "A turn is", undo="turns", has_own_undo=True),
    Field(
        "action",
        "What it does",
        undo="action",
        has_own_undo=True,
        activity=N_("changed what it does"),
        in_files=InFiles.LEFT_OUT,
    ),
    Field(
        "paused_until",
        "Paused",
        undo="pause",
        columns=("halted_at", "paused_until", "stopped_because"),
    ),
    Field("deleted_at", "Deleted", undo="deletion", is_exported=False),
    also_recorded=("state", "turn_progress", "next_run_at", "next_run_wall", "next_run_owed"),
)

INHERITED_AS_IS = TASK_FIELDS.inherited(Inherit.COPIED, Inherit.FOLLOWED)
"""The columns that each to-do starts with a copy of."""
