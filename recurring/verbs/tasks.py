"""What a person can do to a task."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from itertools import islice
from typing import Unpack, cast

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
from recurring.storage.db import count, locked, session
from recurring.tasks import allowance, fields
from recurring.tasks.action import require_reachable
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.run import RUNNING, Run, drop_queued, run_by_hand, runs_of
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.lists import owner_for
from recurring.todos.todo import Todo
from recurring.verbs.acting import add_what_is_due, admit, begin, changing
from recurring.verbs.following import Inherited, pass_on
from recurring.verbs.lists.moving import cut_ties, move_task
from recurring.wording import Phrase


def add(user: User, now: datetime, **given: Unpack[TaskFields]) -> Task:
    begin(user, now)
    task = draft(user, now, given)
    require_reachable(task.action, {})
    admit(task)
    add_what_is_due([task], now)
    return task


def draft(user: User, now: datetime, given: TaskFields, known: Schedule | None = None) -> Task:
    """Checked, but not saved. A `known` schedule is taken as it is, even if it has ended."""
    task = fields.blank_task(user.id, now)
    fields.set_contents(task, {"title": "", **given})
    _set_timing(user, task, {"schedule": "", **given}, now, known)
    return task


def edit(user: User, task: Task, now: datetime, **given: Unpack[TaskFields]) -> list[Phrase]:
    """Gives a remark on any taken occurrences that a new schedule has no match for."""
    begin(user, now)
    lock(user, task)
    kind = task.action["type"]
    moves = given.get("action", {}).get("type", kind) != kind or any(
        given.get(name, getattr(task, name)) != getattr(task, name)
        for name in ("schedule", "zone", "essential", "turn_by")
    )
    list_id = given.get("list_id", task.list_id)
    moves |= list(given.get("turns", task.turn_ids)) != task.turn_ids
    moves |= list_id != task.list_id and owner_for(user, list_id) != task.user_id
    # What is overdue is handled first only if this change moves the next run.
    with changing(now, Task.id == task.id, settled=moves):
        was, action = Inherited.of(task), task.action
        remarks = _set_timing(user, task, given, now)
        fields.set_contents(task, given)
        pass_on(task, was, now)
        require_reachable(task.action, action)
        if task.kind != "automation":
            drop_queued("changed", Run.task_id == task.id)
    if task.user_id != was.user_id:
        cut_ties(owner_of(task), now)
    return remarks


def preview(user: User, task: Task | None, given: TaskFields, now: datetime) -> Preview:
    """What adding or editing it would lead to. It writes nothing."""
    copy = fields.blank_task(user.id, now)
    for column in Task.__table__.columns if task else ():
        setattr(copy, column.name, getattr(task, column.name))
    remarks = _set_timing(user, copy, given, now)
    if not workable(copy):
        raise Invalid("schedule", "This schedule cannot be worked out. Enter another.")
    return replace(preview_draft(copy, calendar_of(copy), now, 5), remarks=list(remarks))


def pause(user: User, task: Task, now: datetime, until: date | None = None) -> None:
    """`until` is the day on which it carries on by itself."""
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
    """An admin may resume another `owner`'s task."""
    with changing_task(user, task, now, owner) as next_runs:
        if (owner or user).disabled:
            raise Invalid("state", "Its account is disabled.")
        if task.is_halted:
            if not workable(task):
                raise Invalid("schedule", "Change the schedule first: it cannot be worked out.")
            next_runs.resume(task, now)


def run_now(user: User, task: Task, now: datetime) -> Run | Todo:
    """Leaves the schedule alone. Gives the automation's run, or an extra to-do."""
    with changing_task(user, task, now) as next_runs:
        if task.grace:
            raise Invalid("action", "A monitor runs nothing. It waits for its ping.")
        if task.automation:
            return enqueue_now(task, now)
        calendar, schedule = calendar_of(task), workable(task)
        values = todo_values(
            calendar, task, Occurrence(now, calendar.local(now)), True, now, is_extra=True
        )
        shows_on = calendar.today(now) if task.due_within else None
        # It goes to whoever is next, and uses up no turn.
        turns = next_runs.turns_of(task) if schedule else None
        values["assignee_id"] = turns and turns.give_out([calendar.local(now)])[0][0]
        todo = store.add(values | {"shows_on": shows_on})
        run_by_hand(task, now, "succeeded")
        if task.if_open == "replace" and not (schedule and schedule.waits_for_done):
            replace_older({task.id: (todo.id, calendar.local(now))}, now)
        if schedule:
            next_runs.follow_todos(task)
        return todo


def cancel(user: User, task: Task, now: datetime) -> bool:
    """Asks its worker to end the run that is going, and gives whether there is one."""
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
    """Brings a deleted task back. It catches up as after an outage, but a monitor starts anew."""
    begin(user, now)
    lock(user, task, deleted_too=True)
    with changing(now, Task.id == task.id):
        if deleted_at := task.deleted_at:
            allowance.require_room(allowance.task_count(owner_of(task)))
            task.deleted_at = None
            task.restored_at = now
            next_runs = NextRuns.of(task, now)
            if workable(task):
                follow_zone(next_runs, task)
                next_runs.start_from(task, now if task.grace else deleted_at)


@contextmanager
def changing_task(
    user: User, task: Task, now: datetime, owner: Owner | None = None
) -> Iterator[NextRuns]:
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
    if given.get("list_id", task.list_id) != task.list_id:
        # An API client that sends back the whole task repeats the old list's turns. Drop them.
        is_old = list(given.get("turns", ())) == task.turn_ids
        given = cast(TaskFields, {k: v for k, v in given.items() if k != "turns" or not is_old})
        move_task(user, task, given["list_id"], now)
    old, zone, kind = workable(task), task.zone, task.kind
    waking, reminding = _waking(task), (task.remind_before, task.nag_every, task.escalate_after)
    is_overdue = task.wake_at is not None and task.wake_at <= now
    offsets = Offsets.of(task)
    fields.set_choices(user, task, given)
    follow_offsets(task, offsets, now)
    if reminding != (task.remind_before, task.nag_every, task.escalate_after):
        task.reminders_set_at = now
    next_runs, schedule = NextRuns.of(task, now), known
    if "schedule" in given and not known:
        place = calendar_of(task).place(task.zone)
        schedule = fields.new_schedule(task, given["schedule"], place, now)
    if task.zone != zone and workable(task):
        follow_zone(next_runs, task)
    if schedule:
        fields.set_schedule(task, schedule, now)
    fields.check_automation(task)
    if schedule:
        remarks = _told_of(follow_schedule(next_runs, task, old))
        if old and _comes_again_today(task, now):
            remarks.append(Phrase("change.comes_again_today"))
        return remarks
    if workable(task) and task.kind != kind:
        next_runs.start_from(task, now)
    elif old and waking != _waking(task) and not is_overdue:
        next_runs.carry_on(task)
    return []


def _comes_again_today(task: Task, now: datetime) -> bool:
    """For a schedule that has only that one time today."""
    schedule, calendar = stored(task.schedule), calendar_of(task)
    if not (pending := task.pending) or task.automation or schedule.is_once:
        return False
    place = schedule.where(calendar.place(task.zone))
    began = start_of(today := place.day_of(now), place)
    times = [n for n in islice(schedule.after(began - JUST, place), 2) if n.wall.date() == today]
    came = (Todo.task_id == task.id, Todo.scheduled_for.between(began, now))
    return times == [pending] and count(Todo, *came) > 0


def _waking(task: Task) -> tuple[object, ...]:
    """The choices that decide when a tick must next look at it."""
    early = (task.days_early, task.remind_before, task.remind_before and task.due_within)
    return (*early, task.if_open, task.essential, task.grace)


def _told_of(unmatched: list[Record]) -> list[Phrase]:
    remarks = []
    if days := _days_of([each for each in unmatched if each.skipped]):
        remarks.append(Phrase("change.skips_unmatched", days=days))
    if days := _days_of([each for each in unmatched if not each.skipped]):
        remarks.append(Phrase("change.taken_unmatched", days=days))
    return remarks


def _days_of(occurrences: list[Record]) -> list[Phrase]:
    """Names up to four days. Of more than that, it names three and counts the rest."""
    days = dict.fromkeys(each.seen.date() for each in occurrences)
    named = [Phrase("days.date", day=str(day)) for day in days]
    if len(named) > 4:
        return [*named[:3], Phrase("days.more", count=len(named) - 3)]
    return named
