"""Validates input for a task's fields and sets the task's columns from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from recurring.accounts.members import require_members
from recurring.accounts.ownership import is_shared
from recurring.accounts.user import User
from recurring.accounts.users import clean_zone
from recurring.i18n import _, ngettext
from recurring.invalid import Invalid, clean_choice, clean_line, clean_text
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.tasks.action import TODO, Action, clean_action, new_ping_secret, new_signing_secret
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.task import Task
from recurring.tasks.turns import TURN_BY, TURNS_LIMIT, Turns
from recurring.todos.checklist import Given, clean_checklist
from recurring.todos.declared import SharedFields


class TaskFields(SharedFields, total=False):
    title: str
    notes: str
    checklist: Sequence[Given | str]
    list_id: int | None
    days_early: int
    due_within: str | None
    escalate_after: int | None
    turns: Sequence[int]
    turn_by: str
    personal: bool
    cover_id: int | None
    schedule: str
    zone: str | None
    missed: str
    if_open: str
    essential: bool
    action: Mapping[str, Any]
    stop_on_fail: bool
    date_format: str | None


def blank_task(user_id: int | None, now: datetime) -> Task:
    return Task(
        **TASK_FIELDS.blanks,
        user_id=user_id,
        notes="",
        checklist="",
        schedule="",
        automation=False,
        next_run_owed=False,
        troubles=0,
        turn_by="each",
        state="active",
        action=TODO,
        created_at=now,
        reminders_set_at=now,
    )


def set_contents(task: Task, given: TaskFields) -> None:
    """Checks and sets the title, notes and checklist that the task gives its to-dos."""
    if "title" in given:
        task.title = clean_line("title", given["title"])
    if "notes" in given:
        task.notes = clean_text("notes", given["notes"])
    if "checklist" in given:
        saved = task.checklist if task.id else None
        task.checklist = clean_checklist(given["checklist"], saved)


def with_implied(task: Task, given: TaskFields) -> TaskFields:
    """Returns the given fields, and "essential" if the task starts to nag and that is not given.

    What nags, such as a medicine, must not stop for a vacation unless someone says so.
    """
    if given.get("nag_every") and not task.nag_every:
        return {"essential": True, **given}
    return given


def set_choices(user: User, task: Task, given: TaskFields) -> None:
    """Sets the task's action, plain fields, turns and zone. The caller updates its next run."""
    if "action" in given:
        set_action(task, clean_action(user, given["action"], task.action))
    if task.automation:
        task.days_early = 0
        task.remind_before = None
        task.nag_every = None
        task.points = None
    for name, value in TASK_FIELDS.cleaned(with_implied(task, given)).items():
        setattr(task, name, value)
    if task.grace:
        task.missed = "skip"
        task.stop_on_fail = False
    if task.automation:
        _refuse_choices_of_todos(task)
    _choose_date_format(user, task, given)
    _choose_turns(task, given)
    _choose_cover(task, given)
    zone = given.get("zone", task.zone)
    if zone is None and task.automation:
        zone = user.zone
    if zone != task.zone:
        task.zone = None if zone is None else clean_zone(zone)


def _refuse_choices_of_todos(task: Task) -> None:
    if task.days_early:
        raise Invalid("days_early", _("Only a to-do can appear early."))
    if task.points:
        raise Invalid("points", _("Only a to-do can be worth points."))
    if task.remind_before or task.nag_every:
        field = "remind_before" if task.remind_before else "nag_every"
        raise Invalid(
            field, _("Only a to-do can have reminders. An automation alerts you when it fails.")
        )


def _choose_date_format(user: User, task: Task, given: TaskFields) -> None:
    """Gives an automation its own format, so that a later change of settings upsets no program."""
    if task.automation and not task.grace:
        task.date_format = task.date_format or user.date_format
    elif given.get("date_format"):
        raise Invalid("date_format", _("Only an automation has a date format of its own."))
    else:
        task.date_format = None


def _choose_turns(task: Task, given: TaskFields) -> None:
    # A task that has just become an automation drops its turns.
    current = [] if task.automation else task.turn_ids
    order = list(given.get("turns", current))
    by = clean_choice("turn_by", given.get("turn_by", task.turn_by), TURN_BY)
    if order != task.turn_ids:
        if order and task.automation:
            raise Invalid("turns", _("People can take turns only at a to-do."))
        if len(order) > TURNS_LIMIT:
            raise Invalid(
                "turns",
                ngettext(
                    "It can have {count} turn at most.",
                    "It can have {count} turns at most.",
                    TURNS_LIMIT,
                ),
            )
        require_members("turns", task.list_id, order)
    if (order, by) != (task.turn_ids, task.turn_by):
        set_turns(task, task.its_turns.changed(order, by))


def _choose_cover(task: Task, given: TaskFields) -> None:
    cover_id = given.get("cover_id", task.cover_id)
    if cover_id is not None and cover_id != task.cover_id:
        if not is_shared(task):
            raise Invalid("cover_id", _("For someone to cover it, first put it in a shared list."))
        require_members("cover_id", task.list_id, [cover_id])
    task.cover_id = cover_id


def set_turns(task: Task, turns: Turns) -> None:
    """Stores turns in a task's columns."""
    task.turn_by = turns.by
    if turns.order:
        task.turns = " ".join(map(str, turns.order))
        task.turn_progress = turns.progress
    else:
        task.turns = None
        task.turn_progress = None


def set_action(task: Task, action: Action) -> None:
    """Stores a checked action, with the secrets and the columns that go with its type."""
    task.action = action
    task.grace = action.get("grace")
    if task.grace:
        if not task.ping_secret:
            task.ping_secret = new_ping_secret()
    elif task.awaits_first_ping:
        task.stopped_because = None
    if action["type"] == "http" and not task.signing_secret:
        task.signing_secret = new_signing_secret()
    is_automation = action["type"] != "todo"
    if is_automation != task.automation:
        task.automation = is_automation
        task.missed = "skip" if is_automation else "auto"


def set_schedule(task: Task, schedule: Schedule, now: datetime) -> None:
    """Stores a schedule. The length of a range of days becomes the task's `due_within`."""
    if schedule.range:
        task.due_within = schedule.due_within
        schedule = replace(schedule, range=None)
    task.schedule = schedule.text
    task.after_task_id = schedule.leader_id
    task.cron = "\n".join(schedule.cron)
    task.schedule_set_at = now
    task.reminders_set_at = now


def workable(task: Task) -> Schedule | None:
    """Returns the task's schedule, or None if the schedule or the task's zone is invalid.

    A tick stops such a task.
    """
    if not task.schedule:
        return None
    try:
        if task.zone:
            clean_zone(task.zone)
        return stored(task.schedule)
    except (ScheduleError, Invalid):
        return None
