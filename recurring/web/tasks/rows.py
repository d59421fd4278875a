"""The rows that list tasks, and the groups that the Repeating page puts them in."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.accounts.ownership import calendar_of
from recurring.forecast.forecast import Forecast
from recurring.forecast.next_up import NextUp, next_up
from recurring.forecast.waiting import Waits
from recurring.i18n import N_, _
from recurring.tasks.description import describe
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.web.tasks.facts import Fact, state_in_words, what_is_next
from recurring.web.templating.flexible import next_window
from recurring.web.templating.wording import as_it_will_read
from recurring.web.visitor import me, now

GROUPS = {
    "trouble": N_("Needs attention"),
    "overdue": N_("Overdue"),
    "today": N_("Today"),
    "any-day": N_("When you have time"),
    "week": N_("Next 7 days"),
    "later": N_("Later"),
    "undated": N_("No date yet"),
    "paused": N_("Paused"),
    "finished": N_("Finished"),
    "automation": N_("Automations"),
    "monitor": N_("Monitors"),
}


class TaskRow(NamedTuple):
    task: Task
    title: str
    schedule: str
    next_up: NextUp
    next: Fact
    today: date
    last_done_on: date | None
    """For a flexible chore that is not on the list yet, when it was last done."""
    can_do_early: bool

    @property
    def is_in_trouble(self) -> bool:
        return self.task.health == "failing" or self.task.state == "stopped"

    @property
    def group(self) -> str:
        if self.is_in_trouble:
            return "trouble"
        if self.task.automation:
            return self.task.kind
        if self.task.state == "paused":
            return "paused"
        todo = self.next_up.todo
        if todo and (todo.flexible or todo.due_date is None):
            return "any-day"
        day = self.next_up.day
        if day is None:
            return "finished" if self.task.state == "finished" else "undated"
        if todo and day < self.today:
            return "overdue"
        if day <= self.today:
            return "today"
        return "week" if (day - self.today).days <= 7 else "later"


def rows_of_tasks(forecasts: Sequence[Forecast]) -> list[TaskRow]:
    """Returns a row for each forecast's task, with no query for each."""
    tasks = [each.task for each in forecasts if isinstance(each.task, Task)]
    waits = Waits(tasks, me(), now())
    rows = []
    for task, coming in zip(tasks, next_up(me(), forecasts, now()), strict=True):
        rows.append(_row(task, coming, waits, calendar_of(task).today(now())))
    return rows


def in_groups(rows: Sequence[TaskRow]) -> list[tuple[str, str, list[TaskRow]]]:
    """Returns the name, the heading and the rows of each group that has any, soonest first."""
    by_group: dict[str, list[TaskRow]] = {name: [] for name in GROUPS}
    for row in sorted(rows, key=_soonest):
        by_group[row.group].append(row)
    return [(name, _(GROUPS[name]), found) for name, found in by_group.items() if found]


def _row(task: Task, coming: NextUp, waits: Waits, today: date) -> TaskRow:
    expected = [coming.expected] if coming.expected else []
    fact = what_is_next(task, coming, waits, today)
    title = as_it_will_read(task, expected)
    window = None
    if task.is_halted:
        fact = Fact(state_in_words(task, today))
        coming = coming._replace(who=None)
    elif coming.todo:
        title = _title_now(task, coming)
    elif coming.expected:
        window = next_window(task, coming.expected)
    return TaskRow(
        task=task,
        title=title,
        schedule=describe(task, me(), with_range=True, as_of=today),
        next_up=coming,
        next=fact,
        today=today,
        last_done_on=window.last_done_on if window else None,
        can_do_early=window is not None and window.last_done_on != today,
    )


def _title_now(task: Task, coming: NextUp) -> str:
    """Returns a task's title with its placeholders filled for its open to-do."""
    assert coming.todo
    calendar = calendar_of(task)
    filled_for = coming.todo.text_for or coming.todo.filled_for or calendar.local(now())
    return fill(task.title, filled_for, calendar.formats())


def _soonest(row: TaskRow) -> datetime:
    todo = row.next_up.todo
    if todo and todo.due_date:
        return datetime.combine(todo.due_date, todo.due_time or time.min)
    if row.next_up.expected:
        return row.next_up.expected.seen
    return datetime.max
