"""The words and the bar that show how long a flexible chore has waited."""

from datetime import date
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of
from recurring.forecast.forecast import Expected
from recurring.i18n import _, ngettext
from recurring.occurrences.making import flexible_values
from recurring.tasks.due_within import due_day
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.views import Row
from recurring.web.visitor import me

_MOST_IN_DAYS = 99


class Bar(NamedTuple):
    """How many days a chore has waited, and how many it has until its window's last day."""

    waited: int
    allowed: int

    @property
    def percent(self) -> int:
        """How full the bar is. The last day is at two thirds, so that older chores differ too."""
        return min(round(200 / 3 * self.waited / self.allowed), 100)

    @property
    def words(self) -> str:
        if self.waited <= self.allowed:
            return _("Day {day} of {days}", day=self.waited, days=self.allowed)
        return ngettext(
            "{count} day more than its usual {days}",
            "{count} days more than its usual {days}",
            self.waited - self.allowed,
            days=self.allowed,
        )


class NextWindow(NamedTuple):
    last_day: date
    last_done_on: date | None


def last_done(day: date | None, today: date) -> str:
    if day is None:
        return _("not done yet")
    days = (today - day).days
    if days <= 0:
        return _("last done today")
    if days == 1:
        return _("last done yesterday")
    if days <= _MOST_IN_DAYS:
        return ngettext("last done {count} day ago", "last done {count} days ago", days)
    months = round(days / 30.4)
    return ngettext("last done {count} month ago", "last done {count} months ago", months)


def bar_of(row: Row, today: date) -> Bar | None:
    """Returns a row's bar, or None if a person has left it no window to measure."""
    if not (row.counted_from and row.due_date and row.due_date > row.counted_from):
        return None
    waited = max((today - row.counted_from).days, 0)
    return Bar(waited, (row.due_date - row.counted_from).days)


def next_window(task: Task, each: Expected) -> NextWindow | None:
    """Returns the window that opens at a task's next occurrence, or None if it has no windows."""
    schedule = workable(task) if task.next_todo else None
    if not (schedule and schedule.rule.has_window):
        return None
    values = flexible_values(_calendar_of(task), task, each.seen, hour=None)
    return NextWindow(values["due_date"], values["last_done_on"])


def last_day_of(task: Task, each: Expected) -> date:
    """Returns the last day of the range of days that begins at an occurrence."""
    return due_day(each.seen.date(), task.due_within, _calendar_of(task).place())


def _calendar_of(task: Task) -> Calendar:
    # The draft of a task that is being typed has no owner yet.
    return calendar_of(task) if task.user_id else me().calendar
