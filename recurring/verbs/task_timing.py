"""Applies the fields that decide when a task runs. Adding, editing and previewing share it."""

from datetime import datetime
from itertools import islice

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_schedule, follow_zone
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.occurrences.record import Record
from recurring.occurrences.redating import Offsets, follow_offsets
from recurring.schedule import JUST, Schedule, start_of, stored
from recurring.storage.db import count, session
from recurring.tasks import fields, schedule_field
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.leader_titles import leader_of
from recurring.tasks.leaders import with_leader
from recurring.tasks.task import Task
from recurring.todos.lists import owner_for
from recurring.todos.todo import Todo
from recurring.verbs.flexibility import follow_flexibility
from recurring.verbs.lists.moving import move_task
from recurring.wording import Phrase


def moves_next_run(user: User, task: Task, given: TaskFields) -> bool:
    """Says whether an edit changes when the task next runs, or for whom."""
    list_id = given.get("list_id", task.list_id)
    if list_id != task.list_id and owner_for(user, list_id) != task.user_id:
        return True
    action_type = task.action["type"]
    if given.get("action", {}).get("type", action_type) != action_type:
        return True
    given = fields.with_implied(task, given)
    for name in ("schedule", "zone", "essential", "turn_by", "personal", "cover_id"):
        current = getattr(task, name)
        if given.get(name, current) != current:
            return True
    return list(given.get("turns", task.turn_ids)) != task.turn_ids


def set_timing(
    user: User, task: Task, given: TaskFields, now: datetime, known: Schedule | None = None
) -> list[Phrase]:
    """Sets the task's list, choices and schedule, and works out its next run again.

    Returns remarks on what a new schedule does to its occurrences. The leader of a `known`
    schedule is not looked up.
    """
    had_its_leader = _has_its_leader(task)
    saw_its_leader = leader_of(task) is not None
    if given.get("list_id", task.list_id) != task.list_id:
        # An API client that sends back the whole task repeats the old list's people. Drop them.
        given = given.copy()
        if list(given.get("turns", ())) == task.turn_ids:
            given.pop("turns", None)
        if given.get("cover_id") == task.cover_id:
            given.pop("cover_id", None)
        move_task(user, task, given["list_id"], now)

    old_schedule = workable(task)
    old_zone = task.zone
    old_kind = task.kind
    old_waking = _waking_choices(task)
    old_reminders = _reminder_choices(task)
    old_offsets = Offsets.of(task)
    is_overdue = task.wake_at is not None and task.wake_at <= now

    fields.set_choices(user, task, given)
    if _reminder_choices(task) != old_reminders:
        task.reminders_set_at = now

    next_runs = NextRuns.of(task, now)
    schedule = known
    if "schedule" in given and not known:
        place = calendar_of(task).place(task.zone)
        schedule = schedule_field.new_schedule(task, given["schedule"], place, now)
    if schedule and not known:
        schedule = _with_leader(user, task, schedule)
        if schedule.leader_id and schedule == old_schedule:
            schedule = None
    elif old_schedule and had_its_leader and (task.kind != old_kind or not _has_its_leader(task)):
        # This refuses a change of list or of action that would part the task from its leader.
        if not saw_its_leader:
            raise Invalid("list_id", _("Moving it there would part it from what it comes after."))
        _with_leader(user, task, old_schedule)
    if schedule:
        schedule_field.check_range(task, schedule, old_offsets.due_within)
        task.due_within = schedule.due_within or task.due_within
    follow_offsets(task, old_offsets, now)
    if task.zone != old_zone and workable(task):
        follow_zone(next_runs, task)
    if schedule:
        fields.set_schedule(task, schedule, now)
    schedule_field.check_automation(task)
    _drop_due_within_if_flexible(task, old_offsets.due_within)

    if schedule:
        unmatched = follow_schedule(next_runs, task, old_schedule)
        follow_flexibility(next_runs, task)
        next_runs.join_range(task, schedule)
        remarks = _remarks_on(unmatched)
        if old_schedule and _comes_again_today(task, now):
            remarks.append(Phrase("change.comes_again_today"))
        return remarks
    if workable(task) and task.kind != old_kind:
        next_runs.start_from(task, now)
    elif old_schedule and _waking_choices(task) != old_waking and not is_overdue:
        next_runs.carry_on(task)
    return []


def _has_its_leader(task: Task) -> bool:
    """Says whether it has a leader to follow, even one that this request may not see."""
    leader = session.get(Task, task.after_task_id) if task.after_task_id else None
    return leader is not None and leader.user_id == task.user_id and not leader.deleted_at


def _with_leader(user: User, task: Task, schedule: Schedule) -> Schedule:
    """Looks up the leader that a schedule names. Of several with one name, the present one wins."""
    return with_leader(
        user,
        schedule,
        task.user_id,
        automation=task.automation,
        follower_id=task.id,
        preferred=[task.after_task_id],
    )


def _drop_due_within_if_flexible(task: Task, old: str | None) -> None:
    """Drops the `due_within` of an earlier schedule, and refuses a new one."""
    schedule = workable(task)
    if not (schedule and schedule.is_flexible):
        return
    if task.due_within not in (None, old):
        raise Invalid(
            "due_within", _("Leave this empty: a flexible schedule has its own last day.")
        )
    task.due_within = None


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
    # `due_within` affects the wake time only through a reminder or a lapse, which count from the
    # due day.
    due_within = task.due_within if task.remind_before or task.if_open == "auto" else None
    early = (task.days_early, task.remind_before, due_within)
    dropping = (task.essential, task.turns, task.personal, task.cover_id)
    return *early, *dropping, task.if_open, task.grace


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
