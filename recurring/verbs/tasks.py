"""What a person can do to a task."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from typing import Unpack

from recurring.accounts.ownership import calendar_of, lock, owner_of, visible_to
from recurring.accounts.user import Household, Owner, User
from recurring.engine import resuming
from recurring.engine.covering import passing_at_once
from recurring.engine.followers.lost_leaders import Problems
from recurring.engine.next_run import NextRuns
from recurring.engine.replacing import replace_older
from recurring.engine.rescheduling import follow_zone
from recurring.engine.waiting_runs import drop_waiting, end_retries
from recurring.forecast.preview import Preview, preview_draft
from recurring.i18n import _
from recurring.invalid import TITLE_LIMIT, YEARS, Invalid, Missing
from recurring.jobs.queue import enqueue_now
from recurring.jobs.run_log import CANCELLED
from recurring.occurrences.making import todo_values
from recurring.schedule import Occurrence, Schedule, wall_of
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks import allowance, fields
from recurring.tasks.action import require_reachable
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.output import Room
from recurring.tasks.run import RUNNING, Run, run_by_hand, runs_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs.acting import add_what_is_due, begin, changing, save_new_task
from recurring.verbs.calendars import (
    copy_member_vacations,
    covers_of,
    follow_covers,
    following_covers,
)
from recurring.verbs.following import Inherited, copy_to_open_todos
from recurring.verbs.lists.strays import cut_ties
from recurring.verbs.task_timing import moves_next_run, set_timing
from recurring.wording import Phrase


def add(user: User, now: datetime, **given: Unpack[TaskFields]) -> Task:
    """Saves a new task, and immediately adds any to-do that is already due from it."""
    with adding(user, now, since=now) as add_one:
        return add_one(given)


def add_for_each(
    user: User, now: datetime, member_ids: Sequence[int], given: TaskFields
) -> list[Task]:
    """Saves a personal task for each of these members."""
    with adding(user, now, since=now) as add_one:
        return [
            add_one({**given, "turns": [id], "personal": True}) for id in dict.fromkeys(member_ids)
        ]


@contextmanager
def adding(user: User, now: datetime, since: datetime) -> Iterator[Callable[[TaskFields], Task]]:
    """Yields a function that saves a new task. What is due from them all is added at the end.

    They count from `since`, when they were asked for, and catch up as after an outage.
    """
    begin(user, now)
    room = Room()
    added = []

    def add_one(given: TaskFields) -> Task:
        task = draft(user, since, given)
        require_reachable(task.action, {})
        if task.cover_id:
            # Who covers decides when the household is away, and so what is due from the task.
            household = session.get_one(Household, task.user_id)
            copy_member_vacations(household, now, new_cover_id=task.cover_id)
            NextRuns.of(task, since).carry_on(task)
        save_new_task(task, room)
        added.append(task)
        return task

    yield add_one
    add_what_is_due(added, now)


def draft(user: User, now: datetime, given: TaskFields, known: Schedule | None = None) -> Task:
    """Returns a validated, unsaved task. A `known` schedule is used as is, even if it has ended."""
    task = fields.blank_task(user.id, now)
    fields.set_contents(task, {"title": "", **given})
    set_timing(user, task, {"schedule": "", **given}, now, known)
    return task


def edit(user: User, task: Task, now: datetime, **given: Unpack[TaskFields]) -> list[Phrase]:
    """Changes a task, and returns remarks on what a new schedule does to its occurrences."""
    begin(user, now)
    lock(user, task)
    # Catch up on past occurrences first only if this edit moves the next run.
    catch_up = moves_next_run(user, task, given)
    with (
        following_covers([task], now),
        changing(now, Task.id == task.id, catch_up=catch_up),
        passing_at_once([task], now),
    ):
        was = Inherited.of(task)
        old_action = task.action
        remarks = set_timing(user, task, given, now)
        fields.set_contents(task, given)
        copy_to_open_todos(task, was, now)
        require_reachable(task.action, old_action)
        if task.kind != "automation" and task.action != old_action:
            drop_waiting("changed", now, Run.task_id == task.id)
    if task.user_id != was.user_id:
        cut_ties(owner_of(task), now)
    return remarks


def preview(user: User, task: Task | None, given: TaskFields, now: datetime) -> Preview:
    """Returns what adding or editing a task would lead to. It writes nothing."""
    copy = fields.blank_task(user.id, now)
    if task:
        for column in Task.__table__.columns:
            setattr(copy, column.name, getattr(task, column.name))
    # A title that is still being typed may be blank or too long, which must not block a preview.
    copy.title = given.get("title", copy.title or "")[:TITLE_LIMIT]
    remarks = set_timing(user, copy, given, now)
    if not workable(copy):
        raise Invalid("schedule", _("This schedule cannot be worked out. Enter another."))
    return replace(preview_draft(copy, calendar_of(copy), now, 5), remarks=list(remarks))


def pause(user: User, task: Task, now: datetime, until: date | None = None) -> None:
    """Pauses a task. `until` is the day on which it resumes automatically."""
    with changing_task(user, task, now) as next_runs:
        if until and not (until > calendar_of(task).today(now) and until.year in YEARS):
            raise Invalid("until", _("The day to start again must be after today."))
        if task.state == "active" or task.awaits_first_ping:
            task.halt("paused", now)
        if task.state == "paused":
            task.paused_until = until
            next_runs.start_from(task, now)
        if task.automation:
            drop_waiting("paused", now, Run.task_id == task.id)


def resume(user: User, task: Task, now: datetime, owner: Owner | None = None) -> None:
    """Resumes a paused or stopped task. An admin passes `owner` to resume someone else's task."""
    with changing_task(user, task, now, owner) as next_runs:
        if (owner or user).disabled:
            raise Invalid("state", _("Its account is disabled."))
        if task.is_halted:
            if not workable(task):
                raise Invalid("schedule", _("Change the schedule first: it cannot be worked out."))
            if problem := Problems().of(task):
                raise Invalid("schedule", problem)
            resuming.resume(next_runs, task, now)


def run_now(user: User, task: Task, now: datetime) -> Run | Todo:
    """Queues an automation's run, or adds an extra to-do, and leaves the schedule alone."""
    with changing_task(user, task, now) as next_runs:
        if task.grace:
            raise Invalid("action", _("A monitor runs nothing. It waits for its ping."))
        if task.automation:
            return enqueue_now(task, now)
        calendar = calendar_of(task)
        schedule = workable(task)
        wall = calendar.local(now)
        if schedule:
            next_runs.prepare_next_todo(task)
        values = todo_values(calendar, task, Occurrence(now, wall), True, now, is_extra=True)
        is_due_later = values["due_date"] > wall.date()
        values["shows_on"] = wall.date() if is_due_later else None
        values["assignee_id"] = None
        turns = next_runs.turns_of(task) if schedule else None
        if turns:
            # Assign the extra to-do to whoever is next, without advancing the turns.
            _schedule, place = next_runs.schedule_of(task)
            [member_id], _later_turns = turns.give_out([wall_of(now, place.zone)])
            values["assignee_id"] = member_id
        todo = store.add(values)
        run_by_hand(task, now, "succeeded")
        if task.if_open == "replace" and not (schedule and schedule.waits_for_done):
            replace_older({task.id: (todo.id, wall)}, now)
        if schedule:
            next_runs.follow_todos(task)
        return todo


def cancel(user: User, task: Task, now: datetime) -> bool:
    """Ends the run that waits to retry, or asks its worker to. Returns whether there is a run."""
    with changing_task(user, task, now):
        if end_retries(now, Run.task_id == task.id, is_cancelled=True):
            return True
        going = session.scalar(locked(runs_of(task).where(RUNNING)))
        if going:
            going.reason = CANCELLED.reason
        return going is not None


def delete(user: User, task: Task, now: datetime) -> None:
    with changing_task(user, task, now):
        covers = covers_of([task])
        task.deleted_at = now
        task.clear_next_run()
        if task.automation:
            drop_waiting("deleted", now, Run.task_id == task.id)
    follow_covers(covers, [task], now)


def restore(user: User, task: Task, now: datetime) -> None:
    """Restores a deleted task.

    The task catches up on the time it was deleted as it would after an outage. A monitor does not:
    it starts again from now.
    """
    begin(user, now)
    lock(user, task, deleted_too=True)
    with following_covers([task], now), changing(now, Task.id == task.id):
        deleted_at = task.deleted_at
        if not deleted_at:
            return
        allowance.require_room(allowance.task_count(owner_of(task)))
        task.deleted_at = None
        task.restored_at = now
        if task.grace:
            task.counts_from = now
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
