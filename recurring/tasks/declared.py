"""The single declaration of each field of a task. Shared fields come from `todos/declared.py`."""

from dataclasses import replace
from functools import partial

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.i18n import N_, ngettext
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
        raise Invalid(
            "days_early",
            ngettext(
                "It can appear from 0 to {count} day early.",
                "It can appear from 0 to {count} days early.",
                EARLIEST_DAYS,
            ),
        )
    return days


def _clean_date_format(name: str | None) -> str | None:
    return None if name is None else clean_choice("date_format", name, DATE_FORMATS)


TASK_FIELDS = Declared(
    *SHARED,
    CHECKLIST,
    replace(LIST, has_own_undo=True),
    PlainField(
        "days_early",
        N_("Appear this many days early"),
        undo="number of days early",
        kind=kinds.COUNT,
        clean=_clean_days_early,
        activity=N_("changed its options"),
    ),
    PlainField(
        "due_within",
        N_("Due within"),
        undo="time to do it in",
        kind=kinds.OPTIONAL_TEXT,
        clean=clean_due_within,
        activity=N_("changed its options"),
        api_notes={"examples": ["3 days", "5 workdays"]},
    ),
    PlainField(
        "missed",
        N_("If Recurring was offline"),
        undo="choice for when it is missed",
        kind=kinds.choice_of(MISSED, usual="auto"),
        clean=partial(clean_choice, "missed", choices=MISSED),
        activity=N_("changed its options"),
    ),
    PlainField(
        "if_open",
        N_("If the last one isn’t done"),
        undo="choice for when the last is open",
        kind=kinds.choice_of(IF_OPEN, usual="auto"),
        clean=partial(clean_choice, "if_open", choices=IF_OPEN),
        activity=N_("changed its options"),
    ),
    PlainField(
        "essential",
        N_("Keep going during vacations"),
        undo="choice for when you are away",
        kind=kinds.FLAG,
        activity=N_("changed its options"),
    ),
    ESCALATE_AFTER,
    PlainField(
        "stop_on_fail",
        N_("Stop if it fails"),
        undo="choice for when it fails",
        kind=kinds.FLAG,
        activity=N_("changed its options"),
        in_files=InFiles.LEFT_OUT,
    ),
    PlainField(
        "date_format",
        N_("Date format"),
        undo="date format",
        kind=kinds.OPTIONAL_TEXT,
        clean=_clean_date_format,
        activity=N_("changed its options"),
        in_files=InFiles.LEFT_OUT,
        api_notes={
            "description": "How an automation sends `$date`. Null takes your present format.",
            "examples": list(DATE_FORMATS),
        },
    ),
    Field(
        "schedule",
        N_("When"),
        undo="schedule",
        columns=("schedule", "schedule_set_at", "cron", "after_task_id"),
    ),
    Field("zone", N_("Time zone"), undo="time zone", activity=N_("changed its time zone")),
    Field("turns", N_("Take turns"), undo="turns", has_own_undo=True),
    Field("turn_by", N_("Switch every"), undo="turns", has_own_undo=True),
    PlainField(
        "personal",
        N_("Skip it when they’re away"),
        undo="choice for when its person is away",
        kind=kinds.FLAG,
        activity=N_("changed its options"),
        api_notes={"description": "Its chores are dropped while those in its turns are away."},
    ),
    Field("cover_id", N_("Cover"), undo="cover", has_own_undo=True, in_files=InFiles.LEFT_OUT),
    Field(
        "action",
        N_("What it does"),
        undo="action",
        has_own_undo=True,
        activity=N_("changed what it does"),
        in_files=InFiles.LEFT_OUT,
    ),
    Field(
        "paused_until",
        N_("Paused"),
        undo="pause",
        columns=("halted_at", "paused_until", "stopped_because"),
    ),
    Field("deleted_at", N_("Deleted"), undo="deletion"),
    also_recorded=("state", "turn_progress", "next_run_at", "next_run_wall", "next_run_owed"),
)

INHERITED_AS_IS = TASK_FIELDS.inherited(Inherit.COPIED, Inherit.FOLLOWED)
"""The columns that each to-do starts with a copy of."""
