"""The single declaration of each field of a to-do. Tasks also have the `SHARED` fields."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from recurring.i18n import N_
from recurring.todos.declaring import kinds
from recurring.todos.declaring.field import Declared, Field, InFiles, Inherit, PlainField
from recurring.todos.points.amounts import POINTS, clean_points
from recurring.todos.reminding import clean_escalate_after, clean_nag_every, clean_remind_before
from recurring.todos.tags import TAGS, clean_tags


class SharedFields(TypedDict, total=False):
    """The input types that verbs accept for the plain fields in `SHARED`."""

    flagged: bool
    tags: Sequence[str]
    remind_before: Sequence[int] | None
    nag_every: int | None
    points: float | None
    needs_every_item: bool


SHARED = (
    Field("title", N_("Title"), undo="title", inherit=Inherit.FILLED, is_synced=True, unfolds=True),
    Field(
        "notes",
        N_("Notes"),
        undo="notes",
        activity=N_("changed its notes"),
        inherit=Inherit.FILLED,
        is_synced=True,
        unfolds=True,
    ),
    PlainField(
        "flagged",
        N_("Flag"),
        undo="flag",
        kind=kinds.FLAG,
        inherit=Inherit.COPIED,
        in_files=InFiles.NATIVE,
        is_synced=True,
    ),
    PlainField(
        "tags",
        N_("Tags"),
        undo="tagging",
        kind=TAGS,
        clean=clean_tags,
        activity=N_("changed its tags"),
        inherit=Inherit.FOLLOWED,
        in_files=InFiles.NATIVE,
        is_synced=True,
        unfolds=True,
    ),
    PlainField(
        "remind_before",
        N_("Remind me"),
        undo="reminder",
        kind=kinds.MINUTES,
        clean=clean_remind_before,
        activity=N_("changed its reminders"),
        inherit=Inherit.FOLLOWED,
        is_synced=True,
        unfolds=True,
        api_notes={
            "description": (
                "Minutes before it is due. [] is never, and null is at its time, if it has one."
            )
        },
    ),
    PlainField(
        "nag_every",
        N_("Nag until it’s done"),
        undo="nagging",
        kind=kinds.OPTIONAL_NUMBER,
        clean=clean_nag_every,
        activity=N_("changed its reminders"),
        inherit=Inherit.FOLLOWED,
        is_synced=True,
        unfolds=True,
        api_notes={"description": "In minutes."},
    ),
    PlainField(
        "points",
        N_("Points"),
        undo="points",
        kind=POINTS,
        clean=clean_points,
        inherit=Inherit.FOLLOWED,
        unfolds=True,
        api_notes={"description": "What whoever does it earns.", "examples": [5, 0.5]},
    ),
    PlainField(
        "needs_every_item",
        N_("Every item must be done"),
        undo="need for every item",
        kind=kinds.FLAG,
        activity=N_("changed whether it needs every item"),
        inherit=Inherit.FOLLOWED,
        api_notes={"description": "It cannot be done while an item of its checklist is not."},
    ),
)

# A task has these three too, with small differences.
CHECKLIST = Field(
    "checklist", N_("Checklist"), undo="checklist", inherit=Inherit.FILLED, unfolds=True
)
LIST = Field("list_id", N_("List"), undo="list", inherit=Inherit.FOLLOWED, is_synced=True)
ESCALATE_AFTER = PlainField(
    "escalate_after",
    N_("Remind the others in the list"),
    undo="telling of the others",
    kind=kinds.OPTIONAL_NUMBER,
    clean=clean_escalate_after,
    activity=N_("changed its reminders"),
    inherit=Inherit.FOLLOWED,
    api_notes={"description": "Minutes overdue."},
)

# A flexible to-do gets these from its task's kind of schedule. No person sets them.
FLEXIBLE = (
    PlainField(
        "flexible", N_("When you have time"), undo="window", kind=kinds.FLAG, is_settable=False
    ),
    PlainField(
        "last_done_on", N_("Last done"), undo="window", kind=kinds.OPTIONAL_DAY, is_settable=False
    ),
    PlainField(
        "counted_from",
        N_("Counted from"),
        undo="window",
        kind=kinds.OPTIONAL_DAY,
        is_settable=False,
    ),
)
NOT_FLEXIBLE = {each.name: each.kind.blank for each in FLEXIBLE}
"""The values that any other to-do has in those columns."""

CLOSING = ("state", "closed_at", "arrived_at", "closed_by", "presser", "done_by_id")
"""The columns that say whether, when and by whom a to-do was closed."""

TODO_FIELDS = Declared(
    *SHARED,
    replace(CHECKLIST, has_own_undo=True),
    LIST,
    replace(ESCALATE_AFTER, undo="nagging", is_settable=False),
    *FLEXIBLE,
    Field("assignee_id", N_("Assigned to"), undo="assignee"),
    Field(
        "place", N_("Manual order"), undo="place", columns=("position",), in_files=InFiles.LEFT_OUT
    ),
    Field(
        "state",
        N_("Status"),
        undo="state",
        columns=CLOSING,
        is_synced=True,
    ),
    Field("due", N_("Due"), undo="date", columns=("due_date", "due_time"), is_synced=True),
    Field("shows_on", N_("Snooze until"), undo="date"),
    Field("snoozed_until", N_("Snooze time"), undo="date"),
    Field("deleted_at", N_("Deleted"), undo="deletion"),
    Field("task_id", N_("Repeat"), undo="task", columns=("task_id", "scheduled_for", "filled_for")),
    also_recorded=("touched_at", "edited"),
)
