"""Completing a draft: the last checks and the report, which a dry run gets too."""

from datetime import datetime

from recurring.i18n import _
from recurring.tasks.output import require_room_for, weigh
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.followers import name_stopped_followers
from recurring.transfer.importing.report import TodoLine
from recurring.transfer.items import refusal


def complete(draft: Draft) -> None:
    """Checks the draft against the limits and fills in its report. Needs no lock."""
    report = draft.report
    draft.output = weigh((new.task for new in draft.tasks), draft.calendar.date_format)
    require_room_for(draft.output, draft.owner, lock=False)
    # The keys are not needed again, and a large account has many.
    draft.known.keys.clear()
    _leave_out_adopted(draft)
    _claim_occurrences(draft)
    for todo in draft.todos:
        if todo.deleted_at:
            continue
        list_name = draft.lists.name_of(todo.list_id)
        line = TodoLine(todo.title or "", todo.state, todo.due_date, todo.due_time, list_name)
        report.note_todo(line)
    report.lists = len(draft.lists.made)
    draft.lists.note_members()
    name_stopped_followers(draft)
    report.note_remarks(draft.remarks)


def _leave_out_adopted(draft: Draft) -> None:
    """Drops the file's copy of each to-do that a new task adopts from a deleted task."""
    here = {(new.id, todo.scheduled_for) for new in draft.tasks for todo in new.adopted}
    draft.todos[:] = (
        todo
        for todo in draft.todos
        if not todo.scheduled_for or (todo.task_id, todo.scheduled_for) not in here
    )


def _claim_occurrences(draft: Draft) -> None:
    """Leaves an occurrence only on the to-dos of new tasks. Raises Invalid if one has two."""
    claimed = set[tuple[int, datetime]]()
    for todo in draft.todos:
        if todo.task_id and todo.task_id > 0:
            # The task already exists and may have a run for this occurrence, so do not claim it.
            todo.scheduled_for = None
        elif todo.task_id and todo.scheduled_for:
            if (todo.task_id, todo.scheduled_for) in claimed:
                raise refusal(
                    _(
                        "The file has the same repeating to-do twice for one date. "
                        "Remove one of them."
                    )
                )
            claimed.add((todo.task_id, todo.scheduled_for))
