"""Changing the calendar of an account or a household, which moves its tasks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.absences import attendance_in, with_absences
from recurring.accounts.calendar import Calendar
from recurring.accounts.judging import already_judged
from recurring.accounts.members import households_of
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import Household, Owner, User
from recurring.changes import recording
from recurring.engine.covering import passing_at_once
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_calendar
from recurring.storage.db import session
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.verbs.acting import changing


class Cover(NamedTuple):
    """A member who covers one of a household's tasks."""

    household_id: int
    task_id: int
    member_id: int


def set_calendar(
    owner: Owner, calendar: Calendar, now: datetime, *, is_undone: bool = False
) -> None:
    """Saves an owner's new calendar, and reschedules the owner's tasks to match.

    Past occurrences are normally handled under the old calendar first, and so keep their dates.
    Undoing a vacation (`is_undone`) skips that step: the vacation is treated as never having
    happened, so the occurrences that it dropped arrive after all.
    """
    old_calendar = owner.calendar
    if calendar == old_calendar:
        return
    its_tasks = (owned_by(Task, owner), Task.not_deleted())
    with (
        changing(now, *its_tasks, catch_up=not is_undone, check_limit=False) as tasks,
        passing_at_once(tasks, now),
    ):
        vacation = old_calendar.vacation_at(now)
        if calendar.zone != owner.zone:
            owner.zone = calendar.zone
            owner.previous_zone = None
        elif vacation and not is_undone and not calendar.vacation_at(now):
            # The change ends a vacation early.
            owner.left_at = vacation.start
            owner.returned_at = now
        owner.holidays = calendar.holidays
        owner.week_starts = calendar.week_starts
        owner.absences = calendar.absences
        owner.vacations = calendar.vacations
        reschedule_for(owner, tasks, old_calendar, now, is_undone=is_undone)


def reschedule_for(
    owner: Owner, tasks: Sequence[Task], was: Calendar, now: datetime, *, is_undone: bool = False
) -> None:
    """Reschedules tasks that followed the calendar `was` for the one that `owner` has now."""
    next_runs = NextRuns(tasks, owner.calendar, now)
    with next_runs.batching():
        for task in filter(workable, tasks):
            follow_calendar(next_runs, task, was, is_undone=is_undone)


def copy_vacation_to_lists(user: User, now: datetime, *, is_undone: bool = False) -> None:
    """Copies the user's vacations to each shared list. The caller must have locked the account."""
    for household in households_of(user):
        copy_member_vacations(household, now, is_undone=is_undone)


@already_judged()
def copy_member_vacations(
    household: Household, now: datetime, *, is_undone: bool = False, new_cover_id: int | None = None
) -> None:
    """Updates a household's calendar from its members' vacations, days, access and cover.

    `new_cover_id` is the cover of a task that is about to be added.

    The update is not recorded, because Undo restores what it follows from and copies that again.
    """
    with recording.suspended():
        members = [
            each._replace(covers=True) if each.member_id == new_cover_id else each
            for each in attendance_in([household.id])[household.id]
        ]
        calendar = with_absences(household.calendar, members)
        set_calendar(household, calendar, now, is_undone=is_undone)


@contextmanager
def following_covers(tasks: Sequence[Task], now: datetime) -> Iterator[None]:
    """Updates the calendar of each household in which the block changes these tasks' covers."""
    before = covers_of(tasks)
    yield
    follow_covers(before, tasks, now)


def covers_of(tasks: Sequence[Task]) -> set[Cover]:
    """Returns the covers of those of the tasks that are not deleted."""
    return {
        Cover(task.user_id, task.id, task.cover_id)
        for task in tasks
        if task.cover_id and not task.deleted_at
    }


def follow_covers(before: set[Cover], tasks: Sequence[Task], now: datetime) -> None:
    """Updates the households whose covers differ from `before`. A cover keeps nobody at home."""
    changed = before ^ covers_of(tasks)
    for household_id in sorted({each.household_id for each in changed}):
        copy_member_vacations(session.get_one(Household, household_id), now)
