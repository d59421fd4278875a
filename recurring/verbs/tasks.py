"""What a person can do to a task."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from typing import Unpack

from recurring.accounts.ownership import calendar_of, lock, owner_of, visible_to
from recurring.accounts.user import Owner, User
from recurring.engine.next_run import NextRuns
from recurring.engine.replacing import replace_older
from recurring.engine.rescheduling import follow_schedule, follow_zone
from recurring.forecast.preview import Preview, preview_draft
from recurring.invalid import YEARS, Invalid, Missing
from recurring.jobs.queue import enqueue_now
from recurring.jobs.run_log import CANCELLED
from recurring.occurrences.making import todo_values
from recurring.occurrences.record import Record
from recurring.occurrences.redating import Offsets, follow_offsets
from recurring.schedule import JUST, Occurrence, Schedule, start_of, stored
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.tasks import allowance, fields
from recurring.tasks.action import require_reachable
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.run import RUNNING, Run, drop_queued, run_by_hand, runs_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.lists import owner_for
from recurring.todos.todo import Todo
from recurring.verbs.acting import add_what_is_due, admit, begin, changing
from recurring.verbs.following import Inherited, copy_to_open_todos
from recurring.verbs.lists.moving import cut_ties, move_task
from recurring.wording import Phrase


def add(user: User, now: datetime, **given: Unpack[TaskFields]) -> Task:
    """Saves a new task, and immediately adds any to-do that is already due from it."""
    begin(user, now)
    task = draft(user, now, given)
    require_reachable(task.action, {})
    admit(task)
    add_what_is_due([task], now)
    return task


def draft(user: User, now: datetime, given: TaskFields, known: Schedule | None = None) -> Task:
    """Returns a validated, unsaved task. A `known` schedule is used as is, even if it has ended."""
    task = fields.blank_task(user.id, now)
    fields.set_contents(task, {"title": "", **given})
    _set_timing(user, task, {"schedule": "", **given}, now, known)
    return task


def edit(user: User, task: Task, now: datetime, **given: Unpack[TaskFields]) -> list[Phrase]:
    """Changes a task, and returns remarks on what a new schedule does to its occurrences."""
    begin(user, now)
    lock(user, task)
    # Catch up on past occurrences first only if this edit moves the next run.
    with changing(now, Task.id == task.id, catch_up=_moves_next_run(user, task, given)):
        was = Inherited.of(task)
        old_action = task.action
        remarks = _set_timing(user, task, given, now)
        fields.set_contents(task, given)
        copy_to_open_todos(task, was, now)
        require_reachable(task.action, old_action)
        if task.kind != "automation":
            drop_queued("changed", Run.task_id == task.id)
    if task.user_id != was.user_id:
        cut_ties(owner_of(task), now)
    return remarks


def _moves_next_run(user: User, task: Task, given: TaskFields) -> bool:
    """Says whether an edit changes when the task next runs, or for whom."""
    list_id = given.get("list_id", task.list_id)
    if list_id != task.list_id and owner_for(user, list_id) != task.user_id:
        return True
    action_type = task.action["type"]
    if given.get("action", {}).get("type", action_type) != action_type:
        return True
    for name in ("schedule", "zone", "essential", "turn_by"):
        current = getattr(task, name)
        if given.get(name, current) != current:
            return True
    return list(given.get("turns", task.turn_ids)) != task.turn_ids


def preview(user: User, task: Task | None, given: TaskFields, now: datetime) -> Preview:
    """Returns what adding or editing a task would lead to. It writes nothing."""
    copy = fields.blank_task(user.id, now)
    if task:
        for column in Task.__table__.columns:
            setattr(copy, column.name, getattr(task, column.name))
    remarks = _set_timing(user, copy, given, now)
    if not workable(copy):
        raise Invalid("schedule", "This schedule cannot be worked out. Enter another.")
    return replace(preview_draft(copy, calendar_of(copy), now, 5), remarks=list(remarks))


def pause(user: User, task: Task, now: datetime, until: date | None = None) -> None:
    """Pauses a task. `until` is the day on which it resumes automatically."""
    with changing_task(user, task, now) as next_runs:
        if until and not (until > calendar_of(task).today(now) and until.year in YEARS):
            raise Invalid("until", "The day to carry on must be after today.")
        if task.state == "active" or task.awaits_first_ping:
            task.halt("paused", now)
        if task.state == "paused":
            task.paused_until = until
            next_runs.start_from(task, now)
        drop_queued("paused", Run.task_id == task.id)


def resume(user: User, task: Task, now: datetime, owner: Owner | None = None) -> None:
    """Resumes a paused or stopped task. An admin passes `owner` to resume someone else's task."""
    with changing_task(user, task, now, owner) as next_runs:
        if (owner or user).disabled:
            raise Invalid("state", "Its account is disabled.")
        if task.is_halted:
            if not workable(task):
                raise Invalid("schedule", "Change the schedule first: it cannot be worked out.")
            next_runs.resume(task, now)


def run_now(user: User, task: Task, now: datetime) -> Run | Todo:
    """Queues an automation's run, or adds an extra to-do, and leaves the schedule alone."""
    with changing_task(user, task, now) as next_runs:
        if task.grace:
            raise Invalid("action", "A monitor runs nothing. It waits for its ping.")
        if task.automation:
            return enqueue_now(task, now)
        calendar = calendar_of(task)
        schedule = workable(task)
        wall = calendar.local(now)
        values = todo_values(calendar, task, Occurrence(now, wall), True, now, is_extra=True)
        values["shows_on"] = calendar.today(now) if task.due_within else None
        values["assignee_id"] = None
        turns = next_runs.turns_of(task) if schedule else None
        if turns:
            # Assign the extra to-do to whoever is next, without advancing the turns.
            [member_id], _ = turns.give_out([wall])
            values["assignee_id"] = member_id
        todo = store.add(values)
        run_by_hand(task, now, "succeeded")
        if task.if_open == "replace" and not (schedule and schedule.waits_for_done):
            replace_older({task.id: (todo.id, wall)}, now)
        if schedule:
            next_runs.follow_todos(task)
        return todo


def cancel(user: User, task: Task, now: datetime) -> bool:
    """Asks the worker to end the task's current run. Returns whether there is one."""
    with changing_task(user, task, now):
        going = session.scalar(locked(runs_of(task).where(RUNNING)))
        if going:
            going.reason = CANCELLED.reason
        return going is not None


def delete(user: User, task: Task, now: datetime) -> None:
    with changing_task(user, task, now):
        task.deleted_at = now
        task.clear_next_run()
        drop_queued("deleted", Run.task_id == task.id)


def restore(user: User, task: Task, now: datetime) -> None:
    """Restores a deleted task.

    The task catches up on the time it was deleted as it would after an outage. A monitor does not:
    it starts again from now.
    """
    begin(user, now)
    lock(user, task, deleted_too=True)
    with changing(now, Task.id == task.id):
        deleted_at = task.deleted_at
        if not deleted_at:
            return
        allowance.require_room(allowance.task_count(owner_of(task)))
        task.deleted_at = None
        task.restored_at = now
        next_runs = NextRuns.of(task, now)
        if workable(task):
            follow_zone(next_runs, task)
            since = now if task.grace else deleted_at
            next_runs.start_from(task, since)


@contextmanager
def changing_task(
    user: User, task: Task, now: datetime, owner: Owner | None = None
) -> Iterator[NextRuns]:
    """Begins a change to one task, and yields its `NextRuns`. See `acting.changing`.

    Raises Missing if the task is deleted, or the user cannot see it.
    """
    begin(user, now, owner)
    with changing(
        now, Task.id == task.id, Task.not_deleted(), visible_to(Task, (owner or user).id)
    ) as found:
        if not found:
            raise Missing
        yield NextRuns.of(task, now)


def _set_timing(
    user: User, task: Task, given: TaskFields, now: datetime, known: Schedule | None = None
) -> list[Phrase]:
    """Sets the task's list, choices and schedule, and works out its next run again.

    Returns remarks on what a new schedule does to its occurrences.
    """
    if given.get("list_id", task.list_id) != task.list_id:
        # An API client that sends back the whole task repeats the old list's turns. Drop them.
        if list(given.get("turns", ())) == task.turn_ids:
            given = given.copy()
            given.pop("turns", None)
        move_task(user, task, given["list_id"], now)

    old_schedule = workable(task)
    old_zone = task.zone
    old_kind = task.kind
    old_waking = _waking_choices(task)
    old_reminders = _reminder_choices(task)
    old_offsets = Offsets.of(task)
    is_overdue = task.wake_at is not None and task.wake_at <= now

    fields.set_choices(user, task, given)
    follow_offsets(task, old_offsets, now)
    if _reminder_choices(task) != old_reminders:
        task.reminders_set_at = now

    next_runs = NextRuns.of(task, now)
    schedule = known
    if "schedule" in given and not known:
        place = calendar_of(task).place(task.zone)
        schedule = fields.new_schedule(task, given["schedule"], place, now)
    if task.zone != old_zone and workable(task):
        follow_zone(next_runs, task)
    if schedule:
        fields.set_schedule(task, schedule, now)
    fields.check_automation(task)

    if schedule:
        unmatched = follow_schedule(next_runs, task, old_schedule)
        remarks = _remarks_on(unmatched)
        if old_schedule and _comes_again_today(task, now):
            remarks.append(Phrase("change.comes_again_today"))
        return remarks
    if workable(task) and task.kind != old_kind:
        next_runs.start_from(task, now)
    elif old_schedule and _waking_choices(task) != old_waking and not is_overdue:
        next_runs.carry_on(task)
    return []


def _comes_again_today(task: Task, now: datetime) -> bool:
    """Says whether the new schedule will give the task a second to-do today.

    That is so if the task has already made a to-do today, and the schedule's only occurrence today
    is still to come.
    """
    schedule = stored(task.schedule)
    pending = task.pending
    if not pending or task.automation or schedule.is_once:
        return False
    place = schedule.where(calendar_of(task).place(task.zone))
    today = place.day_of(now)
    midnight = start_of(today, place)
    first_two = islice(schedule.after(midnight - JUST, place), 2)
    times_today = [each for each in first_two if each.wall.date() == today]
    if times_today != [pending]:
        return False
    return count(Todo, Todo.task_id == task.id, Todo.scheduled_for.between(midnight, now)) > 0


def _waking_choices(task: Task) -> tuple[object, ...]:
    """Returns the choices that decide when a tick must next look at the task."""
    # `due_within` affects the wake time only through a reminder, which counts back from the due
    # day.
    due_within = task.due_within if task.remind_before else None
    return task.days_early, task.remind_before, due_within, task.if_open, task.essential, task.grace


def _reminder_choices(task: Task) -> tuple[object, ...]:
    return task.remind_before, task.nag_every, task.escalate_after


def _remarks_on(unmatched: list[Record]) -> list[Phrase]:
    """Returns remarks that list the skipped and taken days that are not in the new schedule."""
    skipped = [each for each in unmatched if each.skipped]
    taken = [each for each in unmatched if not each.skipped]
    remarks = []
    if skipped:
        remarks.append(Phrase("change.skips_unmatched", days=_days_of(skipped)))
    if taken:
        remarks.append(Phrase("change.taken_unmatched", days=_days_of(taken)))
    return remarks


def _days_of(occurrences: list[Record]) -> list[Phrase]:
    """Returns a phrase for each day. With more than four days, lists three and counts the rest."""
    days = dict.fromkeys(each.seen.date() for each in occurrences)
    named = [Phrase("days.date", day=str(day)) for day in days]
    if len(named) > 4:
        return [*named[:3], Phrase("days.more", count=len(named) - 3)]
    return named
