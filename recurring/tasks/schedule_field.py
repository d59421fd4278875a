"""Reads the schedule that is typed for a task, and checks that it suits that kind of task."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from recurring.accounts.ownership import is_shared
from recurring.i18n import N_, _
from recurring.invalid import Invalid, clean_text
from recurring.schedule import Here, Place, Schedule, ScheduleError, read, understand
from recurring.schedule.english.quota import carrying_on
from recurring.schedule.english.since_ping import read_since_ping
from recurring.schedule.phase import with_room_ahead
from recurring.schedule.reading import TEXT_LIMIT
from recurring.tasks.fields import workable
from recurring.tasks.leader_titles import schedule_text
from recurring.tasks.task import Task

_ONLY_FOR_A_MONITOR = N_(
    "Only a monitor can count from its last ping. Write it like “every 3 days” or, for a to-do, "
    "“3 days after done”."
)


def check_range(task: Task, schedule: Schedule, old_due_within: str | None) -> None:
    """Raises if a task cannot take the schedule's range of days, or was given another length."""
    if not schedule.range:
        return
    if task.automation:
        raise Invalid("schedule", _("Only a to-do can have a range of days. Name one day."))
    if task.due_within not in (None, old_due_within, schedule.due_within):
        message = _(
            "The schedule’s range of days already says when it is due. Clear “Due "
            "within”, or take the range out."
        )
        raise Invalid("due_within", message)


def check_automation(task: Task) -> None:
    """Raises if a task has a list, a choice or a schedule that is only for another kind of task."""
    schedule = workable(task)
    if schedule and schedule.counts_from_ping and not task.grace:
        raise Invalid("schedule", _(_ONLY_FOR_A_MONITOR))
    if not task.automation:
        return
    if task.list_id and is_shared(task):
        raise Invalid(
            "list_id", _("Automations and monitors are private, and cannot be in a shared list.")
        )
    if task.missed in ("all", "auto"):
        raise Invalid(
            "missed",
            _(
                "If Recurring was offline, an automation can run once late, but cannot make "
                "up every run."
            ),
        )
    if schedule and schedule.is_quota:
        raise Invalid(
            "schedule", _("Say which days it runs, as in “every monday and thursday at 9am”.")
        )
    if schedule and schedule.waits_for_done:
        raise Invalid("schedule", _("Only a to-do can repeat after it is done."))
    if schedule and schedule.is_undated and task.grace:
        raise Invalid("schedule", _("A monitor needs the times at which to expect its ping."))


def new_schedule(task: Task, text: str, place: Place, now: datetime) -> Schedule | None:
    """Parses `text`, returning None if it means the same as the task's current schedule.

    Saving the same words again must not move the days on which "every 3 days" falls.
    """
    if task.schedule and text in (task.schedule, schedule_text(task)):
        return None
    current = workable(task)
    if task.grace and (since_ping := _since_ping(text)):
        return None if since_ping == current else since_ping
    if current:
        origin = now if task.state == "finished" else task.schedule_set_at
        with suppress(ScheduleError):
            said = understand(text, Here(place, now, origin, not task.automation))
            if said.due_within == task.due_within:
                said = replace(said, range=None)
            if with_room_ahead(said, place) == with_room_ahead(current, place):
                return None
    schedule = clean_schedule(text, place, now, today_too=not task.automation)
    if current and current.is_quota and schedule.is_quota:
        schedule = carrying_on(schedule, current, place, now)
        if schedule == current:
            return None
    return schedule


def clean_schedule(text: str, place: Place, now: datetime, today_too: bool = True) -> Schedule:
    if not clean_text("schedule", text, TEXT_LIMIT).strip():
        raise Invalid("schedule", _("The schedule cannot be blank."))
    try:
        return read(text, place, now, today_too)
    except ScheduleError as error:
        if _since_ping(text):
            raise Invalid("schedule", _(_ONLY_FOR_A_MONITOR)) from None
        raise Invalid("schedule", str(error)) from None


def schedule_of_any_kind(text: str, place: Place, now: datetime) -> Schedule:
    """Reads a schedule that is for no task yet: as a to-do's or, failing that, as a monitor's."""
    try:
        return clean_schedule(text, place, now)
    except Invalid:
        if since_ping := _since_ping(text):
            return since_ping
        raise


def _since_ping(text: str) -> Schedule | None:
    try:
        return read_since_ping(clean_text("schedule", text, TEXT_LIMIT))
    except ScheduleError as error:
        raise Invalid("schedule", str(error)) from None
