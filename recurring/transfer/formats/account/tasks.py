"""Importing the tasks in our JSON export, with their runs and their state."""

from datetime import UTC, datetime
from typing import cast

from recurring.accounts.calendar import Calendar
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.occurrences.triggers import Trigger, cause_of, write_triggers
from recurring.schedule import Occurrence, ScheduleError, resolve, stored, wall_of
from recurring.tasks.attempts import Attempt, write_attempts
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.fields import TodoFields
from recurring.transfer.formats.account.checklists import items_of_task
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.formats.account.lists import ExportedLists
from recurring.transfer.formats.account.phrases import phrases_in
from recurring.transfer.importing.draft import FILLED_ROOM, Draft, NewTask, Row
from recurring.transfer.importing.report import Unread
from recurring.transfer.importing.task_state import TaskState, give_turns
from recurring.transfer.items import require_within_limit
from recurring.transfer.our_words import our_text, worded
from recurring.transfer.properties import NOT_VALID, can_be_served, names_an_occurrence
from recurring.verbs.tasks import draft as draft_task

_TASK_FIELDS = ("title", "notes", "zone", "action", "turn_by", *TASK_FIELDS.blanks)


class ExportedTasks:
    """Adds one export's tasks to a draft. `theirs` is the exporting account's calendar."""

    def __init__(self, draft: Draft, lists: ExportedLists, version: int, theirs: Calendar) -> None:
        self._draft = draft
        self._lists = lists
        self._version = version
        self._their_zone = theirs.zone
        self._their_holidays = theirs.holidays
        self._their_date_format = theirs.date_format
        self._occurrences_with_properties = 0

    def add(self, key: str, where: str, entry: Entry) -> NewTask | None:
        """Adds a task to the draft. If it cannot run here, adds a to-do and returns None."""
        given = {name: entry[name] for name in _TASK_FIELDS}
        given["checklist"] = items_of_task(entry["checklist_texts"], entry["checklist_ids"])
        makes_todos = given["action"]["type"] == "todo"
        if self._version == 1 and makes_todos and given["missed"] == "latest":
            given["missed"] = "auto"
        try:
            task = draft_task(
                self._draft.user,
                self._draft.now,
                cast(TaskFields, given),
                stored(entry["schedule"]),
            )
        except (ScheduleError, Invalid) as error:
            if isinstance(error, Invalid) and not error.field.startswith("action"):
                raise
            unread = Unread(where, entry["title"], entry["schedule"], str(error))
            self._draft.report.unread.append(unread)
            self._keep_as_todo(key, entry)
            return None
        task.list_id = self._lists.id_for(entry, is_private=task.automation)
        give_turns(task, self._turns(entry))
        if entry["cover_id"] is not None and not task.automation:
            self._lists.require_members("cover_id", entry["list_id"], [entry["cover_id"]])
            if self._lists.has_household(entry["list_id"]):
                task.cover_id = self._lists.member(entry["list_id"], entry["cover_id"])
        task.created_at = entry["created_at"]
        task.schedule_set_at = entry["schedule_set_at"]
        task.triggers = _triggers(task, entry["triggers"])
        task.health = None
        if task.automation:
            task.health = entry["health"]
        # In an export of an earlier release, automations follow the account's format.
        if task.date_format and not entry["date_format"]:
            task.date_format = self._their_date_format
        new = self._draft.add_task(task, [key])
        new.runs = [self._with_local_times(task, _run(run)) for run in entry["runs"]]
        if task.health == "failing":
            task.trouble = entry["trouble"] or _trouble_in(new.runs)
            task.troubles = entry["troubles"] or 1
        new.pauses = entry["pauses"]
        new.held_days = [{"day": day} for day in entry["held_days"]]
        by_last_day = {period["last_day"]: period for period in entry["periods"]}
        new.periods = [by_last_day[day] for day in sorted(by_last_day)]
        self._take_occurrence_properties(new, entry["occurrence_properties"])
        return new

    def state_of(self, new: NewTask, entry: Entry) -> TaskState:
        """Returns the task's state and progress at the time of the export."""
        task = new.task
        wall = entry["next_run_wall"]
        task_state = TaskState(entry["state"], entry["halted_at"], entry["paused_until"])
        if task.automation and entry["state"] != "finished":
            task_state = TaskState("paused", entry["halted_at"])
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

    def _take_occurrence_properties(self, new: NewTask, given: dict[str, str]) -> None:
        # Each costs as much to check and to store as a to-do's, so the limit on items applies.
        self._occurrences_with_properties += len(given)
        require_within_limit(self._occurrences_with_properties)
        for written, lines in given.items():
            if names_an_occurrence(written) and can_be_served(lines):
                new.occurrence_properties[written] = lines
            else:
                self._draft.remarks[_(NOT_VALID)] += 1

    def _keep_as_todo(self, key: str, entry: Entry) -> None:
        """Adds a to-do in place of a task whose schedule or action cannot be used here."""
        action = entry["action"]
        repeats = our_text(N_("Repeats: {text}"), text=entry["schedule"])
        added = (worded(each, self._draft.user.language) for each in (repeats, *_in_words(action)))
        notes = [entry["notes"], *added]
        given = TodoFields(
            title=entry["title"],
            notes="\n\n".join(filter(None, notes)),
            checklist=entry["checklist_texts"],
            state="done" if entry["state"] == "finished" else "open",
        )
        # Reminder settings are dropped, because the to-do has no due date.
        copied = TODO_FIELDS.blanks.keys() - {"remind_before", "nag_every", "escalate_after"}
        given |= cast(TodoFields, {name: entry[name] for name in copied if name in entry})
        list_id = self._lists.id_for(entry, is_private=action["type"] != "todo")
        todo = self._draft.add_todo(given, room=FILLED_ROOM, list_id=list_id)
        todo.import_key = key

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


def _triggers(task: Task, entries: list[Entry]) -> str | None:
    """Returns a follower's `triggers`. Their ids are the file's until the import is saved."""
    cause = cause_of(task.schedule)
    if cause is None:
        return None
    triggers = []
    for each in entries:
        ended = Occurrence(each["ended_at"].astimezone(UTC), each["ended_wall"])
        occurrence = Occurrence(each["at"].astimezone(UTC), each["wall"])
        triggers.append(Trigger(cause, each["todo_id"], ended, each["text_for"], occurrence))
    return write_triggers(triggers)


def _in_words(action: Entry) -> list[str]:
    """Returns paragraphs that say what an automation did, for a to-do's notes."""
    if action["type"] == "script":
        return [our_text(N_("Runs the script “{name}”."), name=action.get("name", ""))]
    if action["type"] == "http":
        request = f"{action.get('method', 'POST')} {action.get('url', '')}"
        return [our_text(N_("Sends {request}"), request=request), action.get("body", "")]
    if action["type"] == "monitor":
        return [our_text(N_("Waits for a ping."))]
    return []


def _run(entry: Entry) -> Entry:
    run = entry | phrases_in(entry, "target", "result")
    del run["phrases"]
    attempts = list(map(_attempt, entry["attempts"]))
    if attempts and run["status"] == "queued":
        # It waited to retry, and its task arrives paused.
        run |= {"status": "failed", **attempts.pop()._asdict()}
    return _ended(run | {"attempts": write_attempts(attempts)})


def _attempt(entry: Entry) -> Attempt:
    result = phrases_in(entry, "result").get("result", entry["result"] or "")
    output = entry["output"] or ""
    return Attempt(entry["started_at"], entry["ended_at"], entry["reason"], result, output)


def _ended(run: Entry) -> Entry:
    """Returns the run as ended, if it was queued or running when it was exported."""
    if run["status"] == "queued":
        return run | {"status": "skipped", "reason": "paused"}
    if run["status"] == "running":
        return run | {"status": "failed", "reason": "interrupted"}
    return run


def _what_to_enter(task: Task) -> str:
    """Returns the remark that says what an imported automation needs before it can run."""
    sentences = [_("“{title}” arrives paused.", title=task.title[:60])]
    if headers := task.action.get("headers"):
        sentences.append(_("Enter its values for {headers} again.", headers=", ".join(headers)))
    if task.grace:
        sentences.append(_("It has a new ping URL."))
    if task.signing_secret:
        sentences.append(_("It has a new signing secret."))
    return " ".join(sentences)


def _trouble_in(runs: list[Row]) -> str:
    """Returns the `Task.trouble` of a failing job, from the latest of its runs that went wrong."""
    for run in reversed(runs):
        if run["reason"] in ("silent", "outage", "queue_full"):
            return str(run["reason"])
        if run["status"] == "failed":
            break
    return "failed"
