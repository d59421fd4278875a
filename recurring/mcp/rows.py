"""To-dos, occurrences and tasks as an assistant is shown them: briefly, with no empty values."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import names_of
from recurring.accounts.user import User
from recurring.forecast.forecast import forecasts
from recurring.forecast.next_up import NextUp, next_up
from recurring.forecast.upcoming import Coming
from recurring.i18n.dates import weekday_name
from recurring.invalid import shortened
from recurring.mcp.ids import task_id, todo_id
from recurring.mcp.protocol import Json
from recurring.tasks.description import describe
from recurring.tasks.leader_titles import load_leaders, schedule_text
from recurring.tasks.task import Task
from recurring.todos.checklist import Item, items_in
from recurring.todos.flexible import can_wait
from recurring.todos.list_names import distinct_names
from recurring.todos.lists import lists_of
from recurring.todos.progress import QuotaProgress
from recurring.todos.reminding import minutes_in
from recurring.todos.scope import Scope, listed
from recurring.todos.tags import tags_in
from recurring.todos.todo import Todo
from recurring.todos.views import Row, rows_by_id

_LONGEST_TITLE = 200
_MOST_TAGS = 5


def when(day: date | None, hour: time | None = None) -> str | None:
    """Returns "Mon 2026-03-02 18:30". Models are poor at working a weekday out."""
    if day is None:
        return None
    named = f"{weekday_name(day.weekday(), 'abbreviated')} {day}"
    return named if hour is None else f"{named} {hour:%H:%M}"


def moment(calendar: Calendar, at: datetime | None) -> str | None:
    """Returns `when` an instant is, in a calendar's zone."""
    if at is None:
        return None
    local = calendar.local(at)
    return when(local.date(), local.time())


def brief(title: str) -> str:
    return shortened(title, _LONGEST_TITLE)


def filled(**values: object) -> Json:
    """Returns those of the values that say something."""
    return {name: value for name, value in values.items() if value}


class View:
    """What one person sees at one time. It reads their lists once."""

    def __init__(self, user: User, now: datetime) -> None:
        self._user = user
        self._now = now
        self._lists = listed(user)
        self.scope = Scope.of(user, now, self._lists)
        self.list_names = distinct_names(user, lists_of(user))

    def todo(self, row: Row) -> Json:
        today = self.scope.day_in(row.list_id)
        items = items_in(row.checklist)
        shown = filled(
            id=todo_id(row.id),
            title=brief(row.title),
            due=when(row.due_date, row.due_time),
            **self.place(row.list_id),
            assignee=row.assignee,
            flagged=row.flagged,
            tags=tags_in(row.tags)[:_MOST_TAGS],
            task=row.task_id and not row.notice and task_id(row.task_id),
            notice=row.notice,
            has_notes=row.has_notes and not row.notice,
            checklist=items and f"{sum(item.done for item in items)}/{len(items)}",
        )
        if row.state != "open":
            closed = row.closed_at and self._user.calendar.today(row.closed_at)
            by = row.done_by if row.state == "done" else row.done_by and row.closed_by
            return shown | filled(state=row.state, on=when(closed), by=by)
        is_past = row.due_date is not None and row.due_date < today
        progress = QuotaProgress.read(row.progress)
        return shown | filled(
            overdue=is_past and not (row.flexible or row.notice),
            can_wait=can_wait(row, today),
            done_so_far=progress and f"{progress.done}/{progress.of}",
            hidden_until=self._hidden_until(row, today),
            older_open=len(row.older),
        )

    def todos(self, ids: Collection[int]) -> list[Json]:
        """Returns to-dos that the person is known to see, in the same order."""
        rows = rows_by_id(ids)
        return [self.todo(rows[id]) for id in ids if id in rows]

    def coming(self, each: Coming) -> Json:
        return filled(
            id=task_id(each.task_id, each.at),
            title=brief(each.title),
            due=when(each.day, each.time),
            **self.place(each.list_id),
            assignee=each.assignee,
            tags=tags_in(each.tags)[:_MOST_TAGS],
            more_that_day=each.more_that_day,
        )

    def tasks(self, tasks: Sequence[Task]) -> list[Json]:
        load_leaders(tasks)
        nexts = next_up(self._user, forecasts(tasks, self._now), self._now)
        return [self._task(task, its_next) for task, its_next in zip(tasks, nexts, strict=True)]

    def whole_task(self, task: Task) -> Json:
        """Returns a task with all that `edit_task` can change."""
        names = names_of(task.turn_ids)
        [shown] = self.tasks([task])
        shown |= filled(
            title=task.title,
            schedule=schedule_text(task),
            notes=task.notes,
            checklist=task.checklist_texts,
            tags=tags_in(task.tags),
            days_early=task.days_early,
            turns=[names[id] for id in task.turn_ids if id in names],
        )
        if task.remind_before is not None:
            shown["remind_before"] = minutes_in(task.remind_before)
        return shown

    def whole_todo(self, todo: Todo) -> Json:
        """Returns a to-do with its notes and checklist. It may be an occurrence's preview."""
        if todo.id:
            [shown] = self.todos([todo.id])
            shown.pop("has_notes", None)
        else:
            assert todo.task_id
            shown = filled(
                id=task_id(todo.task_id, todo.scheduled_for),
                due=when(todo.due_date, todo.due_time),
                **self.place(todo.list_id),
            )
        return shown | filled(
            title=todo.title,
            # A notice's notes have addresses, and what another server answered.
            notes=not todo.notice_about and todo.notes,
            checklist=list(map(_item, todo.items)),
            tags=tags_in(todo.tags),
        )

    def place(self, list_id: int | None) -> Json:
        """Returns a row's list, and the zone of its times if that is not the person's own."""
        if list_id not in self._lists:
            return {}
        zone = self._lists[list_id].zone
        return filled(list=self.list_names.get(list_id), zone=zone != self._user.zone and zone)

    def _hidden_until(self, row: Row, today: date) -> str | None:
        if row.is_snoozed_at(self._now):
            return moment(self._user.calendar, row.snoozed_until)
        if row.shows_on and row.shows_on > today:
            return when(row.shows_on)
        return None

    def _task(self, task: Task, its_next: NextUp) -> Json:
        return filled(
            id=task_id(task.id),
            title=brief(task.title),
            repeats=describe(task, self._user, self._now, with_range=True),
            **self.place(task.list_id),
            flagged=task.flagged,
            state=task.state != "active" and task.state,
            paused_until=when(task.paused_until),
            next=_next(task, its_next),
        )


def _next(task: Task, its_next: NextUp) -> Json | None:
    """Returns the to-do or the occurrence that is next for a task."""
    todo = its_next.todo
    expected = its_next.expected
    if todo:
        due = when(todo.due_date, todo.due_time)
        return filled(id=todo_id(todo.id), due=due, assignee=its_next.who)
    if expected:
        due = when(expected.day, expected.time_of_day)
        return filled(id=task_id(task.id, expected.at), due=due, assignee=its_next.who)
    return None


def _item(item: Item) -> Json:
    return filled(item=item.text, done=item.done, value=item.reading)
