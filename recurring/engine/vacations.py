"""Planning, changing and ending a vacation."""

from datetime import date, datetime, timedelta

from recurring.accounts.ownership import owned
from recurring.accounts.user import User
from recurring.db import locked, session
from recurring.engine.visits import handle_all_due
from recurring.invalid import Invalid
from recurring.tasks.task import Task

LONGEST = timedelta(days=2 * 366)


def plan_vacation(user: User, first: date | None, last: date | None, now: datetime) -> None:
    """The caller holds the user. With no `first` it starts now; with no `last` there is none."""
    today = user.today(now)
    if first and not last:
        raise Invalid("away_until", "Give the last day too: a vacation ends by itself.")
    if last and last < today:
        first = last = None
    if last:
        first = first or today
        if last < first:
            raise Invalid("away_until", "The last day cannot be before the first.")
        if last - first > LONGEST or last.year >= 2200:
            raise Invalid("away_until", "A vacation can last two years at most, and end by 2199.")

    handle_all_due(user, now)
    if current := user.vacation():
        # Those that it set aside would sleep until its old end, or appear later than they should.
        set_aside = (Task.wake_at == current.end) | (Task.days_early > 0)
        for task in session.scalars(locked(owned(Task, user).where(set_aside))):
            if task.pending:
                task.set_next_run(task.pending, user.place(task.zone), task.next_run_owed)
        if current.covers(now) and not (first and first <= today):
            user.returned_at = now
            handle_all_due(user, now, vacation_ends=now)
    user.away_from, user.away_until = first, last
