"""Bringing our own export back, history included. Nothing in it is trusted more than a form."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, cast

from marshmallow import Schema, ValidationError

from recurring import bulk
from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.accounts.users import clean_zone
from recurring.db import count, session
from recurring.engine.next_run import NextRuns
from recurring.invalid import Invalid
from recurring.schedule import Occurrence, ScheduleError, resolve, stored, wall_of
from recurring.tasks.fields import TaskFields, require_room, task_count
from recurring.tasks.history import HeldDay
from recurring.tasks.occurrence_todo import seen_as
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields, new_todo
from recurring.todos.imported import imported_by, remember
from recurring.todos.order import arrange
from recurring.todos.todo import Todo
from recurring.transfer.formats import account_format as parts
from recurring.transfer.items import fingerprint, refusal, require_within_limit
from recurring.transfer.report import Report, Unread
from recurring.transfer.saving import NamedLists, save_todos
from recurring.verbs.account import change_preferences
from recurring.verbs.acting import add_what_is_due, begin
from recurring.verbs.tasks import draft

Entry = dict[str, Any]

_TASK_FIELDS = (
    "title",
    "notes",
    "zone",
    "if_open",
    "days_early",
    "due_within",
    "flagged",
    "essential",
    "stop_on_fail",
    "action",
    "missed",
)
_TODO_FIELDS = ("flagged", "state", "due", "shows_on")
_TODO_HISTORY = ("created_at", "touched_at", "edited")
# Filled placeholders can make a to-do's text a few times longer than a person may type.
_FILLED_ROOM = 5


def is_our_export(start: str) -> bool:
    return bool(re.match(r'\ufeff?\s*\{\s*"format"\s*:\s*"recurring"', start))


def restore_account(user: User, export: Entry, now: datetime, limited: bool) -> Report:
    if export.get("version") not in range(1, parts.VERSION + 1):
        version = str(export.get("version"))[:20]
        raise refusal(
            f"That export is of version {version}; only 1 to {parts.VERSION} can be read."
        )
    lists, tasks, todos = (export.get(name) for name in ("lists", "tasks", "todos"))
    if not (isinstance(lists, list) and isinstance(tasks, list) and isinstance(todos, list)):
        raise refusal("That export lacks its lists, tasks or todos.")
    if limited:
        require_within_limit(len(tasks) + len(todos))
    begin(user, now)
    restoring = _Restoring(user, now, export["version"])
    restoring.settings(export.get("account"))
    restoring.everything(lists, tasks, todos)
    return restoring.report


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise refusal(f"{where} is not valid: {str(error.messages)[:300]}") from None
    except Invalid as error:
        raise refusal(f"{where}: {error.message}") from None


def _each(part: Schema, entries: list[Any], name: str) -> Iterator[tuple[str, Entry]]:
    for number, entry in enumerate(entries, 1):
        with _reading(f"{name} {number}"):
            loaded = part.load(entry)
        yield f"{name} {number}", loaded


class _Restoring:
    def __init__(self, user: User, now: datetime, version: int) -> None:
        self._user, self._now, self._version = user, now, version
        self._their_zone = user.zone
        self.report = Report("Recurring")
        self._remarks = Counter[str]()
        self._known = imported_by(user)
        self._new: dict[str, int | None] = {}
        self._list_ids: dict[int | None, int | None] = {}
        self._task_ids: dict[int | None, int | None] = {}
        self._unread: list[Todo] = []
        # The account that made the export has all of it already.
        for model in (Task, Todo):
            own = visible(model, user).with_only_columns(model.id, model.created_at)
            for id, created_at in session.execute(own):
                self._known[_key(model, id, created_at)] = id

    def settings(self, given: Any) -> None:
        """Only an empty account takes them, and none changes its zone."""
        with _reading("The account"):
            settings = parts.AccountPart().load(given)
            self._their_zone = clean_zone(settings.pop("zone"))
            if (settings["away_until"] or date.max) < self._user.calendar.today(self._now):
                del settings["away_from"], settings["away_until"]
            if self._their_zone != self._user.zone:
                self._remarks[
                    f"It was made in another time zone. Yours stays {self._user.zone}."
                ] += 1
            if not any(
                count(each, visible_to(each, self._user.id), each.kept()) for each in (Task, Todo)
            ):
                change_preferences(self._user, self._now, **settings)

    def everything(self, lists: list[Any], tasks: list[Any], todos: list[Any]) -> None:
        named, had = NamedLists(self._user, self.report), task_count(self._user)
        for where, entry in _each(parts.ListPart(), lists, "List"):
            with _reading(where):
                self._list_ids[entry["id"]] = named.id_of(entry["name"], entry["colour"])
        live = set(session.scalars(visible(Task, self._user).with_only_columns(Task.id)))
        made: list[tuple[Task, Entry]] = []
        for where, entry in _each(parts.TaskPart(), tasks, "Task"):
            key = _key(Task, entry["id"], entry["created_at"])
            if self._is_new(key):
                with _reading(where):
                    require_room(had + len(made))
                    if task := self._task(where, entry):
                        self._new[key] = self._task_ids[entry["id"]] = task.id
                        made.append((task, entry))
            elif self._known.get(key) in live:
                self._task_ids[entry["id"]] = self._known[key]
        self._todos(todos)
        restored = [task for task, _ in made]
        next_runs = NextRuns(restored, self._user.calendar, self._now)
        for task, entry in made:
            self._carry_on(next_runs, task, entry)
        self.report.note_tasks(restored, self._now)
        remember(self._user, self._new.items())
        self.report.note_remarks(self._remarks)
        add_what_is_due(restored, self._now)

    def _is_new(self, key: str) -> bool:
        if key in self._known or key in self._new:
            self.report.already_imported += 1
            return False
        self._new[key] = None
        return True

    def _task(self, where: str, entry: Entry) -> Task | None:
        given = {name: entry[name] for name in _TASK_FIELDS} | {
            "checklist": entry["checklist_texts"]
        }
        if self._version == 1 and (given["missed"], given["action"]["type"]) == ("latest", "todo"):
            given["missed"] = "auto"
        try:
            task = draft(self._user, self._now, cast(TaskFields, given), stored(entry["schedule"]))
        except (ScheduleError, Invalid) as error:
            if isinstance(error, Invalid) and not error.field.startswith("action"):
                raise
            rule = f"{entry['schedule']} {entry['action']}"
            self.report.unread.append(Unread(where, entry["title"], rule, str(error)))
            notes = f"{entry['notes']}\n\nRepeats: {rule}".strip()
            self._unread.append(
                new_todo(self._user, self._now, {"title": entry["title"], "notes": notes})
            )
            return None
        task.list_id = self._list_ids.get(entry["list_id"])
        task.created_at, task.schedule_set_at = entry["created_at"], entry["schedule_set_at"]
        task.health = entry["health"] if task.automation else None
        session.add(task)
        session.flush()
        owner = {"task_id": task.id, "user_id": task.user_id}
        runs = [owner | self._with_local_times(task, _ended(run)) for run in entry["runs"]]
        bulk.insert_new(Run, runs, Run.id)
        bulk.insert_new(Pause, [{"task_id": task.id} | each for each in entry["pauses"]], Pause.id)
        held = [{"task_id": task.id, "day": day} for day in entry["held_days"]]
        bulk.insert_new(HeldDay, held, HeldDay.id)
        return task

    def _with_local_times(self, task: Task, run: Entry) -> Entry:
        """Version 1 has only instants."""
        if self._version > 1:
            return run
        schedule, theirs = stored(task.schedule), Calendar(self._their_zone)
        zone = schedule.where(theirs.place(task.zone)).zone

        def seen(at: datetime) -> datetime:
            return seen_as(theirs, Occurrence(at, wall_of(at, zone)), schedule.rule.whole_day)

        return run | {
            "wall": wall_of(run["due_at"], zone),
            "seen": seen(run["due_at"]),
            "seen_through": run["through"] and seen(run["through"]),
            "ahead": run["created_at"] < run["due_at"],
        }

    def _todos(self, entries: list[Any]) -> None:
        todos, places = [], []
        for where, entry in _each(parts.TodoPart(), entries, "To-do"):
            if self._is_new(_key(Todo, entry["id"], entry["created_at"])):
                with _reading(where):
                    todos.append(self._todo(entry))
                places.append(entry["place"])
        ids = save_todos(todos + self._unread, self.report)
        placed = zip(places, ids, todos, strict=False)
        arrange(
            [
                id
                for _, id, todo in sorted(placed, key=lambda each: each[:2])
                if todo.state == "open"
            ]
        )

    def _todo(self, entry: Entry) -> Todo:
        given = {name: entry[name] for name in (*_TODO_FIELDS, "title", "notes")}
        task_id = self._task_ids.get(entry["task_id"])
        room = _FILLED_ROOM if entry["filled_for"] else 1
        todo = new_todo(
            self._user, self._now, cast(TodoFields, given | {"checklist": entry["items"]}), room
        )
        for name in (*_TODO_HISTORY, "filled_for", "scheduled_for"):
            setattr(todo, name, entry[name])
        todo.closed_at = todo.closed_at and (entry["closed_at"] or todo.closed_at)
        todo.task_id, todo.list_id = task_id, self._list_ids.get(entry["list_id"])
        return todo

    def _carry_on(self, next_runs: NextRuns, task: Task, entry: Entry) -> None:
        """From now, in phase, with no backlog."""
        now, until, wall = self._now, entry["paused_until"], entry["next_run_wall"]
        if entry["state"] == "finished":
            task.state = "finished"
            task.clear_next_run()
            return
        is_over = until is not None and until <= self._user.calendar.today(now)
        if task.automation:
            task.halt("paused", now)
            self._remarks[_what_to_enter(task)] += 1
        elif entry["state"] != "active" and not is_over:
            task.halt("paused", entry["halted_at"] or now)
            task.paused_until = until if until and until.year < 2200 else None
        # What was taken in the export's zone is taken at the same local time here.
        next_runs.follow_zone(task)
        schedule = stored(task.schedule)
        zone = schedule.where(self._user.calendar.place(task.zone)).zone
        is_local = wall and not schedule.rule.keeps_instant
        next_runs.start_from(task, now, Occurrence(resolve(wall, zone), wall) if is_local else None)


def _key(model: type[Task] | type[Todo], id: int, created_at: datetime) -> str:
    return fingerprint(model.__tablename__, id, created_at.timestamp())


def _ended(run: Entry) -> Entry:
    """What was going on elsewhere does not carry on here."""
    if run["status"] == "queued":
        return run | {"status": "skipped", "reason": "paused"}
    if run["status"] == "running":
        return run | {"status": "failed", "reason": "interrupted"}
    return run


def _what_to_enter(task: Task) -> str:
    said = f"“{task.title[:60]}” arrives paused."
    if headers := task.action.get("headers"):
        said += f" Enter its values for {', '.join(headers)} again."
    said += " It has a new ping URL." if task.grace else ""
    return said + (" It has a new signing secret." if task.signing_secret else "")
