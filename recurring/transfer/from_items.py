"""Turning another app's items into tasks and to-dos."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, time
from functools import cache

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.next_run import NextRuns
from recurring.engine.writes import run_values
from recurring.invalid import Invalid
from recurring.schedule import Here, Schedule, ScheduleError, read, stored, understand
from recurring.tasks.fields import TaskFields, require_room, task_count
from recurring.tasks.occurrence_todo import todo_values
from recurring.tasks.placeholders import escape
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.checklist import Item as Step
from recurring.todos.fields import TodoFields, new_todo
from recurring.todos.imported import imported_by, remember
from recurring.todos.todo import Todo
from recurring.transfer.dates import day_of, due_of
from recurring.transfer.items import Item, Source, fingerprint, refusal
from recurring.transfer.report import Report, Unread
from recurring.transfer.saving import NamedLists, save_todos
from recurring.verbs.acting import add_what_is_due
from recurring.verbs.tasks import draft


class FromItems:
    def __init__(self, user: User, source: Source, report: Report) -> None:
        self._user, self._source, self._report = user, source, report
        self._lists = NamedLists(user, report)
        self._read = cache(self._read_schedule)

    def save(self) -> None:
        known, had = imported_by(self._user), task_count(self._user)
        tasks: dict[str, Task] = {}
        todos: dict[str, tuple[Item, Todo]] = {}
        for key, item in _keyed(self._source.items):
            if key in known:
                self._report.already_imported += 1
                continue
            try:
                if schedule := self._schedule_of(item):
                    require_room(had + len(tasks))
                    tasks[key] = self._task(item, schedule)
                else:
                    todos[key] = item, self._todo(item)
            except Invalid as error:
                raise refusal(f"{item.where}: {error.message}") from None
        session.add_all(tasks.values())
        session.flush()
        made = {key: task.id for key, task in tasks.items()}
        live = set(session.scalars(visible(Task, self._user).with_only_columns(Task.id)))
        series = known | made
        for item, todo in todos.values():
            task_id = series.get(fingerprint(item.series_id))
            if item.series_id and task_id in live and todo.due_date:
                todo.task_id = task_id
                todo.filled_for = datetime.combine(todo.due_date, todo.due_time or time())
        plain = [todo for _, todo in todos.values()]
        adopting, now = self._adopt(tasks.values(), plain), self._source.now
        save_todos(plain, self._report)
        next_runs = NextRuns(adopting, self._user.calendar, now)
        for task in adopting:
            next_runs.start_from(task, now)
        self._report.note_tasks(list(tasks.values()), now)
        remember(self._user, (dict.fromkeys(todos) | made).items())
        self._report.note_remarks(self._source.remarks)
        add_what_is_due(list(tasks.values()), now)

    def _schedule_of(self, item: Item) -> Schedule | None:
        """With none, the item is a to-do, and a rule that it had is in its notes."""
        if not (item.schedule or item.unreadable_because):
            return None
        found = item.unreadable_because or self._read(
            item.schedule, item.zone, item.schedule_origin
        )
        if isinstance(found, Schedule) and found.is_once:
            due = due_of(found, self._user.calendar.place(item.zone))
            item.notes += [f"Due: {item.due}"] if item.due and item.due != due else []
            item.due = due
            return None
        if isinstance(found, Schedule) and item.state == "open":
            return found
        item.notes.append(f"{item.schedule_label}: {item.schedule_as_written}")
        if item.state == "open":
            self._report.unread.append(
                Unread(item.where, item.title, item.schedule_as_written, str(found))
            )
        return None

    def _read_schedule(
        self, text: str, zone: str | None, origin: datetime | None
    ) -> Schedule | str:
        try:
            place, now = self._user.calendar.place(zone), self._source.now
            schedule = understand(text, Here(place, now, origin or now))
            return schedule if schedule.is_once else read(schedule.text, place, now)
        except ScheduleError as error:
            return str(error)

    def _task(self, item: Item, schedule: Schedule) -> Task:
        # Another app's "$date" is only text.
        literal = str if item.has_placeholders else escape
        if item.flagged:
            self._source.remarks["A repeating task has no flag or priority."] += 1
        given = TaskFields(
            title=literal(item.title),
            notes=literal(_notes(item)),
            checklist=[literal(text) for text, _ in item.checklist],
            zone=item.zone,
            days_early=item.days_early,
        )
        if item.is_monitor:
            given["action"] = {"type": "monitor"}
        task = draft(self._user, self._source.now, given, schedule)
        if item.is_monitor:
            task.await_first_ping(self._source.now)
        task.list_id = self._lists.id_of(item.list_name)
        now = self._source.now
        if item.paused:
            task.halt("paused", now)
        elif item.due_is_owed and item.due and not schedule.waits_for_done:
            day, pending = day_of(item.due), task.pending
            if day <= self._user.calendar.today(now) and not (
                pending and pending.wall.date() == day
            ):
                said = f"“{item.title[:60]}” was due on {day}, and no to-do is made for the past."
                self._source.remarks[said] += 1
        return task

    def _adopt(self, tasks: Iterable[Task], todos: list[Todo]) -> list[Task]:
        """A file can hold a series and also the to-do that it is about to make, which is taken."""
        by_title, adopting = defaultdict(list), []
        for todo in todos:
            if todo.due_date and not todo.task_id:
                by_title[todo.title].append(todo)
        for task in tasks:
            if not (pending := task.pending):
                continue
            schedule = stored(task.schedule)
            occurrence = (self._user.calendar, task, pending, schedule.rule.whole_day)
            made = todo_values(*occurrence, self._source.now)
            for todo in by_title[made["title"]]:
                is_due_then = (todo.due_date, todo.due_time) == (made["due_date"], made["due_time"])
                if todo.state == "open" if schedule.waits_for_done else is_due_then:
                    todo.task_id, todo.scheduled_for = task.id, pending.at
                    todo.filled_for = made["filled_for"]
                    session.add(Run(**run_values(*occurrence, "succeeded", self._source.now)))
                    by_title[todo.title].remove(todo)
                    adopting.append(task)
                    break
        return adopting

    def _todo(self, item: Item) -> Todo:
        now = self._source.now
        given = TodoFields(
            title=item.title,
            notes=_notes(item),
            checklist=[Step(text=text, done=done) for text, done in item.checklist],
            flagged=item.flagged,
            state=item.state,
            due=item.due.isoformat() if item.due else None,
            shows_on=item.shows_on,
        )
        todo = new_todo(self._user, now, given)
        todo.list_id = self._lists.id_of(item.list_name)
        todo.created_at = _past(item.created_at, now)
        todo.closed_at = todo.closed_at and _past(item.closed_at, now)
        return todo


def _keyed(items: list[Item]) -> list[tuple[str, Item]]:
    keyed, seen = [], Counter[str]()
    for item in items:
        says = (item.title, item.list_name, item.schedule_as_written or item.due, item.state)
        more = (_notes(item).split(), [text for text, _ in item.checklist])
        key = fingerprint(item.id) if item.id else fingerprint(*says, *more)
        seen[key] += 1
        # Two rows that say the same are two items.
        keyed.append((key if seen[key] == 1 else fingerprint(key, seen[key]), item))
    return keyed


def _notes(item: Item) -> str:
    return "\n\n".join(filter(None, item.notes))


def _past(moment: datetime | None, now: datetime) -> datetime:
    return moment if moment and 1970 < moment.year <= now.year and moment <= now else now
