"""Verbs for an occurrence that has not arrived yet: take it, preview it, skip it or unskip it.

To "take" an occurrence is to make its to-do now instead of waiting for the tick. A run is logged
for it, which stops the tick from making a second to-do later.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.changes.record import edits_of
from recurring.engine.next_run import NextRuns
from recurring.engine.withdrawing import erase_with_its_run
from recurring.forecast.forecast import Expected, Forecast
from recurring.forecast.shown import in_present_zone
from recurring.i18n import _, ngettext
from recurring.invalid import YEARS, Invalid, Missing
from recurring.occurrences.making import todo_values
from recurring.occurrences.record import run_values
from recurring.schedule import Occurrence, stored
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.tasks.fields import set_turns, workable
from recurring.tasks.run import Run, runs_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs import todos
from recurring.verbs.acting import begin, changing
from recurring.verbs.following import advance_next_run
from recurring.verbs.tasks import changing_task

TAKEN_LIMIT = 500


def take(user: User, task: Task, at: datetime, now: datetime) -> Todo:
    """Returns the to-do of the occurrence at `at`, taking the occurrence if it has none yet."""
    with changing_task(user, task, now):
        if task.automation:
            raise Invalid(
                "scheduled_for", _("An automation adds no to-do to change. You can skip its run.")
            )
        at = in_present_zone(user, task, at, now)
        todo = _todo_for(task, at)
        if todo and not _is_there(user, todo):
            raise Invalid("scheduled_for", _("That to-do has been deleted or moved away."))
        if todo:
            return todo
        return _add_todo(task, _expected(task, at, now), now)


def take_as_shown(user: User, task: Task, shown: Expected, now: datetime) -> Todo | None:
    """Returns the to-do of an occurrence that an app showed earlier, making the to-do if needed.

    The task may since have been paused, deleted or rescheduled. Returns None if the to-do has been
    deleted, or moved where the user cannot see it.
    """
    begin(user, now)
    with changing(now, Task.id == task.id):
        todo = _todo_for(task, shown.at)
        if todo:
            return todo if _is_there(user, todo) else None
        if not task.deleted_at:
            expected = Forecast.if_kept_up(task, now).find(shown.at)
            if expected:
                return _add_todo(task, expected, now)
        assignee_id = _next_turn(task, shown, now)
        if not _run_for(task, shown.at):
            # Log a run, so that the occurrence does not arrive again if the task is resumed or
            # restored.
            _record_as_taken(task, shown, uses_a_turn=assignee_id is not None, now=now)
        todo = _store_todo(task, shown, assignee_id, now)
        if assignee_id:
            NextRuns.of(task, now).carry_on(task)
        return todo


def look_at(user: User, task: Task, at: datetime, now: datetime) -> Todo:
    """Returns an occurrence's to-do or, if it has not been taken, an unsaved preview of it."""
    at = in_present_zone(user, task, at, now)
    todo = session.scalar(_its_todo(task, at))
    if task.automation or (todo and not _is_there(user, todo)):
        raise Missing
    if todo:
        return todo
    each = _expected(task, at, now)
    values = todo_values(calendar_of(task), task, each.occurrence, not each.timed, now)
    return Todo(**values, state="open", assignee_id=Forecast.if_kept_up(task, now).whose(each))


def skip(user: User, task: Task, now: datetime, at: datetime | None = None) -> Run:
    """Skips the occurrence `at`, or else the one that the forecast has next."""
    with changing_task(user, task, now):
        run = None
        if at:
            at = in_present_zone(user, task, at, now)
            run = _run_for(task, at)
        if run is None:
            each = _expected(task, at, now)
            if task.automation:
                run = _log(task, each, "skipped", now)
                run.reason = "by_owner"
                advance_next_run(task, now)
            else:
                _add_todo(task, each, now)
            run = _run_for(task, each.at)
        assert run and run.scheduled_for
        todo = _todo_for(task, run.scheduled_for)
        if todo:
            todos.close_each(user, [todo.id], "skipped", now)
        return run


def unskip(user: User, task: Task, now: datetime) -> None:
    """Reverses the skip of the task's latest skipped occurrence that is still to come."""
    with changing_task(user, task, now):
        schedule = workable(task)
        place = calendar_of(task).place(task.zone)
        since = now
        if schedule:
            since = schedule.still_to_come(now, place, not task.automation)
        skips = runs_of(task).where(Run.reason == "by_owner", Run.due_at > since)
        is_its_todo = (Todo.task_id == task.id, Todo.scheduled_for == Run.due_at)
        is_moved_away = sa.exists().where(*is_its_todo, ~visible_to(Todo, user.id))
        run = session.scalar(skips.where(~is_moved_away).limit(1))
        if run is None:
            raise Invalid("state", _("None of those still to come has been skipped."))
        todo = _todo_for(task, run.due_at)
        if todo and _must_stay_taken(user, task, todo, run, now):
            if todo.deleted_at:
                todos.restore(user, todo, now)
            todos.edit(user, todo, now, state="open")
            return
        if todo:
            erase_with_its_run(todo)
        else:
            session.delete(run)
        if schedule:
            NextRuns.of(task, now).start_from(task, now)


def _expected(task: Task, at: datetime | None, now: datetime) -> Expected:
    """Returns the forecast occurrence at `at`, or the next if `at` is None. Raises if none."""
    forecast = Forecast.if_kept_up(task, now)
    if at is None:
        first = forecast.first(1)
        if not first:
            raise Invalid("state", _("There is no next one to skip."))
        return first[0]
    if at.year in YEARS:
        found = forecast.find(at)
        if found:
            return found
    raise Invalid(
        "scheduled_for",
        _("Nothing is coming at that time. Its schedule may have changed."),
    )


def _add_todo(task: Task, each: Expected, now: datetime) -> Todo:
    """Takes a forecast occurrence: records it, makes its to-do and moves the next run past it."""
    assignee_id = Forecast.if_kept_up(task, now).whose(each)
    _record_as_taken(task, each, uses_a_turn=bool(task.turns), now=now)
    todo = _store_todo(task, each, assignee_id, now)
    advance_next_run(task, now)
    return todo


def _next_turn(task: Task, each: Expected, now: datetime) -> int | None:
    """Returns the member to assign an occurrence to when that occurrence is not in the forecast.

    Returns None (unassigned) if a later occurrence already has a to-do, and so has had the turn.
    """
    if not workable(task):
        return None
    turns = NextRuns.of(task, now).turns_of(task)
    if not turns or count(Todo, Todo.task_id == task.id, Todo.scheduled_for > each.at):
        return None
    [member_id], _later_turns = turns.give_out([each.occurrence.wall])
    return member_id


def _record_as_taken(task: Task, each: Expected, uses_a_turn: bool, now: datetime) -> None:
    """Logs the run of a taken occurrence, noting whether it must still advance the turns."""
    run = _log(task, each, "succeeded", now)
    if uses_a_turn:
        run.owes_turn = True
        set_turns(task, task.its_turns._replace(has_begun=True))


def _store_todo(task: Task, each: Expected, assignee_id: int | None, now: datetime) -> Todo:
    values = todo_values(calendar_of(task), task, each.occurrence, not each.timed, now)
    todo = store.add(values | {"touched_at": now, "assignee_id": assignee_id})
    recording.made(Todo, todo.id)
    return todo


def _log(task: Task, each: Expected, status: str, now: datetime) -> Run:
    """Adds the run of an occurrence. Raises Invalid if `TAKEN_LIMIT` are already taken ahead."""
    if count(Run, Run.task_id == task.id, Run.scheduled_for > now) >= TAKEN_LIMIT:
        raise Invalid(
            "scheduled_for",
            ngettext(
                "Only {count} upcoming one can be changed in advance. Change the schedule instead.",
                "Only {count} upcoming ones can be changed ahead of time. Change the "
                "schedule instead.",
                TAKEN_LIMIT,
            ),
        )
    run = Run(**run_values(calendar_of(task), task, each.occurrence, not each.timed, status, now))
    session.add(run)
    return run


def _is_there(user: User, todo: Todo) -> bool:
    """Says whether the user can see the to-do, and it has not been deleted."""
    return count(Todo, Todo.id == todo.id, visible_to(Todo, user.id), Todo.not_deleted()) > 0


def _todo_for(task: Task, at: datetime) -> Todo | None:
    if at.year not in YEARS:
        return None
    return session.scalar(locked(_its_todo(task, at)))


def _its_todo(task: Task, at: datetime) -> sa.Select[Todo]:
    return sa.select(Todo).where(Todo.task_id == task.id, Todo.scheduled_for == at)


def _run_for(task: Task, at: datetime) -> Run | None:
    if at.year not in YEARS:
        return None
    return session.scalar(runs_of(task).where(Run.scheduled_for == at))


def _must_stay_taken(user: User, task: Task, todo: Todo, run: Run, now: datetime) -> bool:
    """Says whether unskipping must reopen the to-do rather than erase it.

    It must if erasing would lose a turn that the to-do has used, or a person's edits to the to-do.
    """
    has_had_its_turn = task.turns and todo.assignee_id and not run.owes_turn
    if has_had_its_turn:
        return True
    if todo.deleted_at:
        return False
    edited = _fields_edited_by_hand(user, todo)
    if todo.snoozed_until or "assignee_id" in edited:
        return True
    occurrence = Occurrence(run.due_at, run.wall or now)
    whole_day = stored(task.schedule).rule.whole_day
    made = todo_values(calendar_of(task), task, occurrence, whole_day, now)
    return any(getattr(todo, name) != made[name] for name in edited & made.keys())


def _fields_edited_by_hand(user: User, todo: Todo) -> set[str]:
    """Returns the columns that were changed on the to-do itself, and not through its task."""
    names = set[str]()
    for edit in session.scalars(edits_of(user, todo)):
        if edit.kind == "amended" or (edit.kind == "changed" and "touched_at" in edit.fields):
            names.update(edit.fields)
    # An imported to-do has no edit history, so if it is marked as edited, assume any column was.
    if todo.edited and todo.import_key:
        names.update(Todo.recorded)
    return names
