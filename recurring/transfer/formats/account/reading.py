"""Importing our JSON export, history included.

The file is untrusted, and is validated as strictly as form input.
"""

import json
from collections import Counter
from datetime import datetime
from functools import partial
from typing import Any, cast

from recurring.accounts.calendar import Calendar
from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.accounts.vacations import clean_days_away, with_vacation
from recurring.invalid import Invalid, clean_choice
from recurring.notices.links import on_this_site, relinked
from recurring.schedule import JUST, Occurrence, ScheduleError, resolve, stored, wall_of
from recurring.storage.db import count
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.formats.account import schema as parts
from recurring.transfer.formats.account.checklists import items_of_task, items_of_todo
from recurring.transfer.formats.account.entries import Entry, each_entry, reading
from recurring.transfer.formats.account.lists import ExportedLists
from recurring.transfer.formats.account.phrases import phrases_in
from recurring.transfer.formats.names import Format
from recurring.transfer.importing.draft import FILLED_ROOM, Draft, NewTask, Offered
from recurring.transfer.importing.report import Report, Unread
from recurring.transfer.importing.saving.draft import complete, save
from recurring.transfer.importing.task_state import (
    TaskState,
    give_turns,
    restore_state,
)
from recurring.transfer.items import Choices, fingerprint, refusal, require_within_limit
from recurring.transfer.properties import can_be_served, names_an_occurrence
from recurring.verbs.accounts.preferences import Preferences
from recurring.verbs.tasks import draft as draft_task

_TASK_FIELDS = ("title", "notes", "zone", "action", "turn_by", *TASK_FIELDS.blanks)
_TODO_FIELDS = ("state", "due", "shows_on")
_TODO_HISTORY = ("created_at", "touched_at", "edited")
_BAD_PROPERTIES = "CalDAV properties that are not valid are left out."


def restore_account(
    user: User, export: Entry, now: datetime, item_limit: int, choices: Choices
) -> Report:
    """Imports our own JSON export, and returns the report.

    Raises Invalid if the export's version is unknown, or if any entry is not valid.
    """
    if export.get("version") not in range(1, parts.VERSION + 1):
        version = json.dumps(export.get("version"))[:20]
        raise refusal(
            f"That export is of version {version}; only 1 to {parts.VERSION} can be read."
        )
    lists = export.get("lists")
    tasks = export.get("tasks")
    todos = export.get("todos")
    if not (isinstance(lists, list) and isinstance(tasks, list) and isinstance(todos, list)):
        raise refusal("That export lacks its lists, tasks or todos.")
    require_within_limit(len(tasks) + len(todos), item_limit)
    draft = Draft(user, now, Report(Format.RECURRING), choices, Counter())
    restoring = _Restoring(draft, export["version"])
    restoring.settings(export.get("account"))
    with draft.supposing(draft.calendar):
        restoring.everything(lists, tasks, todos)
        complete(draft)
    return save(draft)


class _Restoring:
    """Reads the parts of one export into a draft."""

    def __init__(self, draft: Draft, version: int) -> None:
        self._draft = draft
        self._version = version
        self._user = draft.user
        self._now = draft.now
        self._their_zone = draft.user.zone
        self._lists = ExportedLists(draft)
        self._their_holidays = draft.user.holidays
        self._task_keys: dict[int | None, str] = {}
        self._occurrences_with_properties = 0
        draft.known.add_own(_key)

    def settings(self, given: Any) -> None:
        """Reads the export's settings. They apply only to an empty account; the zone never does."""
        draft = self._draft
        user = self._user
        with reading("The account"):
            settings = parts.AccountPart().load(given)
            self._their_zone = clean_zone(settings.pop("zone"))
            self._their_holidays = clean_holidays(settings["holidays"])
            with_vacations = self._with_vacations_from(settings)
            if self._their_zone != user.zone:
                draft.remarks[f"It was made in another time zone. Yours stays {user.zone}."] += 1
            if _is_empty(user):
                draft.settings = cast(Preferences, settings)
                draft.calendar = with_vacations._replace(
                    holidays=self._their_holidays,
                    date_format=clean_choice("date_format", settings["date_format"], DATE_FORMATS),
                )
            elif with_vacations != user.calendar or settings["holidays"] not in (
                None,
                user.holidays,
            ):
                draft.remarks["Its holidays and vacation are not taken: your settings stay."] += 1

    def _with_vacations_from(self, settings: dict[str, Any]) -> Calendar:
        """Pops the vacations from `settings`. Returns the account's calendar with them added."""
        calendar = self._user.calendar
        today = calendar.today(self._now)
        found = [(settings.pop("away_from"), settings.pop("away_until"))]
        found += [(each["first"], each["last"]) for each in settings.pop("vacations")]
        for first, last in found:
            if last and last >= today:
                calendar = with_vacation(calendar, clean_days_away(first, last, today), self._now)
        return calendar

    def everything(self, lists: list[Any], tasks: list[Any], todos: list[Any]) -> None:
        """Adds the export's lists, tasks and to-dos to the draft."""
        for where, entry in each_entry(parts.ListPart(), lists, "List"):
            with reading(where):
                self._lists.add(entry)
                require_within_limit(len(self._draft.lists.members))

        made: list[tuple[NewTask, TaskState]] = []
        for where, entry in each_entry(parts.TaskPart(), tasks, "Task"):
            key = _key("tasks", entry["id"], entry["created_at"])
            self._task_keys[entry["id"]] = key
            if not self._admits(key, where, entry, is_live=entry["state"] != "finished"):
                continue
            with reading(where):
                new = self._task(key, where, entry)
                if new:
                    made.append((new, self._state_of(new, entry)))

        for where, entry in each_entry(parts.TodoPart(), todos, "To-do"):
            key = _key("todos", entry["id"], entry["created_at"])
            series = self._task_keys.get(entry["task_id"], "")
            if self._admits(key, where, entry, is_live=entry["state"] == "open", series=series):
                with reading(where):
                    self._todo(key, entry, self._draft.task_id_of(series))

        # A task's next run depends on its open to-dos, so this comes last.
        for new, task_state in made:
            restore_state(self._draft, new, task_state)

    def _admits(
        self, key: str, where: str, entry: Entry, *, is_live: bool, series: str = ""
    ) -> bool:
        """Returns whether to import the entry. See `Draft.admits`."""
        list_name = self._lists.name_of(entry["list_id"])
        offered = Offered([key], where, entry["title"], list_name, is_live, series)
        admitted = self._draft.admits(offered)
        # Remember the key, so that an entry repeated in the file is imported only once.
        self._draft.known.keys.setdefault(key, None)
        return admitted

    def _task(self, key: str, where: str, entry: Entry) -> NewTask | None:
        """Adds a task to the draft. If it cannot run here, adds a to-do and returns None."""
        given = {name: entry[name] for name in _TASK_FIELDS}
        given["checklist"] = items_of_task(entry["checklist_texts"], entry["checklist_ids"])
        makes_todos = given["action"]["type"] == "todo"
        if self._version == 1 and makes_todos and given["missed"] == "latest":
            given["missed"] = "auto"
        try:
            task = draft_task(
                self._user, self._now, cast(TaskFields, given), stored(entry["schedule"])
            )
        except (ScheduleError, Invalid) as error:
            if isinstance(error, Invalid) and not error.field.startswith("action"):
                raise
            unread = Unread(where, entry["title"], entry["schedule"], str(error))
            self._draft.report.unread.append(unread)
            self._keep_as_todo(key, entry)
            return None
        task.list_id = self._list_of(entry, is_private=task.automation)
        give_turns(task, self._turns(entry))
        task.created_at = entry["created_at"]
        task.schedule_set_at = entry["schedule_set_at"]
        task.health = None
        if task.automation:
            task.health = entry["health"]
        new = self._draft.add_task(task, [key])
        new.runs = [self._with_local_times(task, _run(run)) for run in entry["runs"]]
        new.pauses = entry["pauses"]
        new.held_days = [{"day": day} for day in entry["held_days"]]
        self._take_occurrence_properties(new, entry["occurrence_properties"])
        return new

    def _take_occurrence_properties(self, new: NewTask, given: dict[str, str]) -> None:
        # Each costs as much to check and to store as a to-do's, so the limit on items applies.
        self._occurrences_with_properties += len(given)
        require_within_limit(self._occurrences_with_properties)
        for written, lines in given.items():
            if names_an_occurrence(written) and can_be_served(lines):
                new.occurrence_properties[written] = lines
            else:
                self._draft.remarks[_BAD_PROPERTIES] += 1

    def _keep_as_todo(self, key: str, entry: Entry) -> None:
        """Adds a to-do in place of a task whose schedule or action cannot be used here."""
        action = entry["action"]
        notes = [entry["notes"], f"Repeats: {entry['schedule']}", *_in_words(action)]
        given = TodoFields(
            title=entry["title"],
            notes="\n\n".join(filter(None, notes)),
            checklist=entry["checklist_texts"],
            state="done" if entry["state"] == "finished" else "open",
        )
        # Reminder settings are dropped, because the to-do has no due date.
        copied = TODO_FIELDS.blanks.keys() - {"remind_before", "nag_every", "escalate_after"}
        given |= cast(TodoFields, {name: entry[name] for name in copied if name in entry})
        list_id = self._list_of(entry, is_private=action["type"] != "todo")
        todo = self._draft.add_todo(given, room=FILLED_ROOM, list_id=list_id)
        todo.import_key = key

    def _list_of(self, entry: Entry, *, is_private: bool) -> int | None:
        """Returns the entry's draft list id, or None for a private entry in a shared list."""
        if is_private and self._lists.has_household(entry["list_id"]):
            self._draft.remarks[
                "Automations and their notices stay out of a list with members."
            ] += 1
            return None
        return self._lists.id_of(entry["list_id"])

    def _turns(self, entry: Entry) -> Turns:
        """Returns the task's turns, without members who have left."""
        self._lists.require_members("turns", entry["list_id"], entry["turns"])
        order = (self._lists.member(entry["list_id"], id) for id in entry["turns"])
        turns = Turns(tuple(filter(None, order)))
        next_turn = entry["next_turn"]
        if not next_turn:
            return turns
        return turns._replace(place=next_turn["place"], week=next_turn["week"], has_begun=True)

    def _with_local_times(self, task: Task, run: Entry) -> Entry:
        """Returns the run with its local times, which version 1 lacks."""
        if self._version > 1:
            return run
        schedule = stored(task.schedule)
        theirs = Calendar(self._their_zone)
        zone = schedule.where(theirs.place(task.zone)).zone

        def seen(at: datetime) -> datetime:
            return theirs.seen(Occurrence(at, wall_of(at, zone)), schedule.rule.whole_day)

        return run | {
            "wall": wall_of(run["due_at"], zone),
            "seen": seen(run["due_at"]),
            "seen_through": run["through"] and seen(run["through"]),
            "ahead": run["created_at"] < run["due_at"],
        }

    def _todo(self, key: str, entry: Entry, task_id: int | None) -> None:
        """Adds a to-do to the draft, with its history."""
        given = {name: entry[name] for name in (*_TODO_FIELDS, "title", "notes")}
        room = FILLED_ROOM if entry["filled_for"] else 1
        notice_about = _notice_about(entry, task_id)
        list_id = self._list_of(entry, is_private=notice_about is not None)
        given["checklist"] = items_of_todo(entry["items"], self._user.id)
        todo = self._draft.add_todo(cast(TodoFields, given), task_id, room, list_id)
        todo.take_exported(entry, entry["snoozed_until"])
        todo.take_closer(entry["closed_by"])
        todo.notice_about = notice_about
        for name, phrase in phrases_in(entry, "title", "notes").items():
            setattr(todo, name, phrase)
        todo.notes = on_this_site(todo.notes)
        if entry["task_id"] and not entry["filled_for"]:
            todo.notes = relinked(todo.notes, entry["task_id"], task_id)
        if list_id:
            member = partial(self._lists.member, entry["list_id"])
            is_closed = todo.state != "open"
            todo.assignee_id = member(entry["assignee_id"], even_if_gone=is_closed)
            if is_closed:
                todo.credited_id = member(entry["credited_id"], even_if_gone=True)
        for name in (*_TODO_HISTORY, "filled_for"):
            setattr(todo, name, entry[name])
        if todo.touched_at:
            # Keep this before the import's time, or Undo would take it for a later edit.
            todo.touched_at = min(todo.touched_at, self._now - JUST)
        todo.scheduled_for = entry["scheduled_for"]
        todo.import_key = key
        if todo.closed_at and entry["closed_at"]:
            todo.closed_at = entry["closed_at"]
        if todo.state == "open":
            todo.place = entry["place"]
        if entry["properties"] and can_be_served(entry["properties"]):
            todo.properties = entry["properties"]
        elif entry["properties"]:
            self._draft.remarks[_BAD_PROPERTIES] += 1

    def _state_of(self, new: NewTask, entry: Entry) -> TaskState:
        """Returns the task's state and progress at the time of the export."""
        task = new.task
        wall = entry["next_run_wall"]
        task_state = TaskState(entry["state"], entry["halted_at"], entry["paused_until"])
        if task.automation and entry["state"] != "finished":
            task_state = TaskState("paused")
            self._draft.remarks[_what_to_enter(task)] += 1
        theirs = Calendar(self._lists.zone_of(entry["list_id"]) or self._their_zone)
        zone = stored(task.schedule).where(theirs.place(task.zone)).zone
        if wall:
            task_state.pending = Occurrence(resolve(wall, zone), wall)
        if entry["next_turn"]:
            task_state.owed_turns = tuple(entry["next_turn"]["taken"])
        # A list with its own zone is imported with its holidays, so its tasks need no adjusting to
        # this account's holidays.
        task_state.has_own_holidays = not self._lists.zone_of(entry["list_id"])
        task_state.holidays = self._their_holidays
        return task_state


def _is_empty(user: User) -> bool:
    """Returns whether the account sees no task and no to-do."""
    for model in (Task, Todo):
        if count(model, visible_to(model, user.id), model.not_deleted()):
            return False
    return True


def _key(table: str, id: int, created_at: datetime) -> str:
    """Returns an entry's import key. Keys are stored, so this formula must not change."""
    return fingerprint(table, id, created_at.timestamp())


def _in_words(action: Entry) -> list[str]:
    """Returns paragraphs that say what an automation did, for a to-do's notes."""
    if action["type"] == "script":
        return [f"Runs the script “{action.get('name', '')}”."]
    if action["type"] == "http":
        request = f"Sends {action.get('method', 'POST')} {action.get('url', '')}"
        return [request, action.get("body", "")]
    if action["type"] == "monitor":
        return ["Waits for a ping."]
    return []


def _notice_about(todo: Entry, task_id: int | None) -> str | None:
    """Returns what the to-do is a notice about, or None if it is an ordinary to-do."""
    if not task_id:
        about: str | None = todo["notice_about"]
        return about
    # Versions 1 and 2 have no `notice_about`, so infer it: a to-do that has a task but no
    # occurrence can only be a notice.
    if todo["filled_for"]:
        return None
    return "task"


def _run(entry: Entry) -> Entry:
    run = entry | phrases_in(entry, "target", "result")
    del run["phrases"]
    return _ended(run)


def _ended(run: Entry) -> Entry:
    """Returns the run as ended, if it was queued or running when it was exported."""
    if run["status"] == "queued":
        return run | {"status": "skipped", "reason": "paused"}
    if run["status"] == "running":
        return run | {"status": "failed", "reason": "interrupted"}
    return run


def _what_to_enter(task: Task) -> str:
    """Returns the remark that says what an imported automation needs before it can run."""
    said = f"“{task.title[:60]}” arrives paused."
    if headers := task.action.get("headers"):
        said += f" Enter its values for {', '.join(headers)} again."
    if task.grace:
        said += " It has a new ping URL."
    if task.signing_secret:
        said += " It has a new signing secret."
    return said
