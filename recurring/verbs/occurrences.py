"""Verbs for an occurrence that has not arrived yet: take it, preview it, skip it or unskip it.

To "take" an occurrence is to make its to-do now instead of waiting for the tick. A run is logged
for it, which stops the tick from making a second to-do later.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.access import may
from recurring.accounts.judging import already_judged
from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.changes.record import edits_of
from recurring.engine.next_run import NextRuns
from recurring.engine.withdrawing import erase_with_their_runs
from recurring.forecast.forecast import Expected, Forecast
from recurring.forecast.shown import Untaken, in_present_zone, was_ever_named
from recurring.i18n import _
from recurring.invalid import YEARS, Invalid, Missing
from recurring.occurrences.making import todo_values
from recurring.schedule import Occurrence, stored
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.run import Run, runs_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import taken, todos
from recurring.verbs.acting import begin, changing
from recurring.verbs.tasks import changing_task

Time = tuple[int, datetime]
"""An occurrence, as its task's id and its instant."""


@already_judged()
def take(user: User, task: Task, at: datetime, now: datetime) -> Todo:
    """Returns the to-do of the occurrence at `at`, taking the occurrence if it has none yet.

    With less than `write`, the same change must go on to tick that to-do.
    """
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


@already_judged()
def take_each(
    user: User, times: Sequence[Time], now: datetime, is_wanted: Callable[[Todo], bool]
) -> list[Todo]:
    """Returns the occurrences' to-dos, leaving out any that has gone, or whose task has.

    One that has no to-do yet is taken if its preview `is_wanted`. Otherwise the preview stands in.
    """
    with changing_tasks_of(user, times, now) as tasks:
        by_id = {task.id: task for task in tasks}
        present = dict.fromkeys(
            (id, in_present_zone(user, by_id[id], at, now)) for id, at in times if id in by_id
        )
        stored_todos = _todos_at(user, present)
        found = []
        wanted = []
        for id, at in present:
            if (id, at) in stored_todos:
                found.append(stored_todos[id, at])
                continue
            untaken = Untaken(by_id[id], _expected(by_id[id], at, now))
            preview = _preview(*untaken, now)
            if is_wanted(preview):
                wanted.append(untaken)
            else:
                found.append(preview)
        return [*filter(None, found), *taken.add_todos(wanted, now)]


def changing_tasks_of(
    user: User, times: Sequence[Time], now: datetime
) -> AbstractContextManager[list[Task]]:
    """Begins a change to those of the occurrences' tasks that add to-dos for the user."""
    begin(user, now)
    these = among(Task.id, {id for id, _at in times})
    return changing(now, these, Task.not_deleted(), ~Task.automation, visible_to(Task, user.id))


@already_judged()
def take_as_shown(user: User, task: Task, shown: Expected, now: datetime) -> Todo | None:
    """Returns the to-do of an occurrence that an app showed earlier, making the to-do if needed.

    The task may since have been paused, deleted or rescheduled. Returns None if the to-do has been
    deleted, or moved where the user cannot see it. With less than `write` it also returns None for
    a time that the task never named, since that would be adding a to-do.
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
        if not (may(user, "write", task) or was_ever_named(user, task, shown.at)):
            return None
        assignee_id = _next_turn(task, shown, now)
        if not _run_for(task, shown.at):
            # Log a run, so that the occurrence does not arrive again if the task is resumed or
            # restored.
            taken.log([taken.taken_run(task, shown, assignee_id is not None, now)], now)
        [todo] = taken.store_todos([taken.todo_row(task, shown, assignee_id, now)])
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
    return _preview(task, _expected(task, at, now), now)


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
                taken.log([taken.run_row(task, each, "skipped", now) | {"reason": "by_owner"}], now)
                NextRuns.of(task, now).follow_taking(task)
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
            erase_with_their_runs([todo.id])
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


def _preview(task: Task, each: Expected, now: datetime) -> Todo:
    assignee_id = Forecast.if_kept_up(task, now).whose(each)
    return Todo(**taken.todo_row(task, each, assignee_id, now), state="open")


def _add_todo(task: Task, each: Expected, now: datetime) -> Todo:
    [todo] = taken.add_todos([Untaken(task, each)], now)
    return todo


def _next_turn(task: Task, each: Expected, now: datetime) -> int | None:
    """Returns the member to assign an occurrence to when that occurrence is not in the forecast.

    Returns None (unassigned) if a later occurrence already has a to-do, and so has had the turn.
    That does not matter to a cover, or to the only one in the turns.
    """
    if not workable(task):
        return None
    turns = NextRuns.of(task, now).turns_of(task)
    if not turns:
        return None
    [member_id], _later_turns = turns.give_out([each.occurrence.wall])
    is_a_turn = member_id in turns.order and len(set(turns.order)) > 1
    if is_a_turn and count(Todo, Todo.task_id == task.id, Todo.scheduled_for > each.at):
        return None
    return member_id


def _todos_at(user: User, times: Collection[Time]) -> dict[Time, Todo | None]:
    """Locks the to-dos that these occurrences have. One that the user cannot see is None."""
    instants = [at for _id, at in times if at.year in YEARS]
    query = sa.select(Todo, visible_to(Todo, user.id) & Todo.not_deleted()).where(
        among(Todo.task_id, {id for id, _at in times}), Todo.scheduled_for.in_(set(instants))
    )
    return {
        (todo.task_id, todo.scheduled_for): todo if is_there else None
        for todo, is_there in session.execute(locked(query.order_by(Todo.id)))
        if todo.task_id and todo.scheduled_for
    }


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
