"""Changing the calendar of an account or a household, which moves its tasks."""

from datetime import datetime

from recurring.accounts.absences import vacations_in, with_absences
from recurring.accounts.calendar import Calendar
from recurring.accounts.members import households_of
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import Household, Owner, User
from recurring.changes import recording
from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import follow_calendar
from recurring.storage.db import flush_alike
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.verbs.acting import changing


def set_calendar(owner: Owner, calendar: Calendar, now: datetime, is_undone: bool = False) -> None:
    """What came due before now keeps the dates that the old calendar gave it.

    But a vacation that `is_undone` never was, so what it has dropped comes after all.
    """
    if calendar == (was := owner.calendar):
        return
    with changing(
        now, owned_by(Task, owner), Task.not_deleted(), settled=not is_undone, judged=False
    ) as tasks:
        away = was.vacation_at(now)
        if calendar.zone != owner.zone:
            owner.zone, owner.previous_zone = calendar.zone, None
        elif away and not (is_undone or calendar.vacation_at(now)):
            owner.left_at, owner.returned_at = away.start, now
        owner.holidays, owner.absences = calendar.holidays, calendar.absences
        owner.vacations = calendar.vacations
        next_runs = NextRuns(tasks, owner.calendar, now)
        with next_runs.records.batching():
            for task in filter(workable, tasks):
                follow_calendar(next_runs, task, was)
            flush_alike(tasks)


def follow_vacation(user: User, now: datetime, is_undone: bool = False) -> None:
    """Copies a changed vacation to each shared list. The caller holds the account."""
    for household in households_of(user):
        follow_members(household, now, is_undone)


def follow_members(household: Household, now: datetime, is_undone: bool = False) -> None:
    """Copies its members' vacations to it. That is not recorded, since Undo copies them again."""
    with recording.suspended():
        set_calendar(household, with_absences(household, vacations_in(household)), now, is_undone)
