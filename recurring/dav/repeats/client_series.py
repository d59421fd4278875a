"""Applies a client's edits to a recurring to-do that the client itself created.

When a client PUTs a file with an RRULE, we create a task, and from then on serve the file without
the rule, as the first occurrence only. Until the client fetches that version, it still treats its
file as the whole series, and often completes an occurrence by moving DUE to the next date.

So changes to the file's text, reminders, list and rule apply to the task, and a change of state
applies to the occurrence that the file shows (see `cursor.py`). If the task was rescheduled in
Recurring in the meantime, that schedule stays until the client changes its rule.

In this module a "tick" is the user marking an occurrence done, and a "step" is a move of DUE to
another date of the client's rule. A step on is a tick, and a step back undoes one.
"""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal, cast

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.last_write import LastWrite
from recurring.dav.putting.notes import with_remarks
from recurring.dav.repeats import overrides, rules
from recurring.dav.repeats.client_view import ClientView
from recurring.dav.repeats.cursor import Cursor
from recurring.forecast.shown import find_task
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import escape
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.dates import as_wall
from recurring.transfer.formats.ical.values import When
from recurring.verbs import tasks, todos

_SHARED_WITH_THE_TASK = {each.name for each in TASK_FIELDS.all if each.is_synced}


@dataclass
class Memory:
    """What is remembered between PUTs. Stored as JSON in `LastWrite.series`: rename no field."""

    rule: str
    """The client's latest RRULE."""
    is_refused: bool = False
    """Whether no task could be created from the rule."""
    schedule: str | None = None
    """The task's schedule as the rule set it, to detect rescheduling in Recurring."""
    due: str | None = None
    """The file's latest due date."""
    moved_to: str | None = None
    """The occurrence that the file shows, unless that is the first."""
    deleted: bool = False
    """Whether this client deleted the task."""
    overrides: list[str] | None = None
    """Digests of the overrides already applied."""


class ClientSeries:
    """One client's recurring file, and the task created from it."""

    def __init__(self, user: User, first: Todo, memory: Memory, now: datetime) -> None:
        self._user = user
        self._now = now
        self._memory = memory
        # If the rule was refused, `first` may belong to an existing task. Adding a rule to that
        # task's to-do must not let the client edit the task.
        task = None if memory.is_refused else find_task(user, first.task_id)
        self.cursor = Cursor(user, first, task, now)
        if memory.moved_to:
            self.cursor.move_to(datetime.fromisoformat(memory.moved_to))

    @classmethod
    def start(cls, user: User, todo: Todo, incoming: Incoming, now: datetime) -> "ClientSeries":
        """Creates a task from the file's RRULE, if possible, and returns the new series."""
        series = cls(user, todo, Memory(incoming.rule, is_refused=True), now)
        series._follow_rule(todo, incoming)
        series._follow_overrides(incoming)
        series._note_due(incoming.due)
        return series

    @classmethod
    def resume(cls, user: User, first: Todo, last: LastWrite, now: datetime) -> "ClientSeries":
        """Returns the series as the client's previous write left it."""
        stored: dict[str, Any] = {"rule": last.rule, **(last.series or {})}
        return cls(user, first, Memory(**stored), now)

    @property
    def memory(self) -> dict[str, Any]:
        moved_to = self.cursor.moved_to
        return asdict(self._memory) | {"moved_to": moved_to and moved_to.isoformat()}

    def is_continued_by(self, incoming: Incoming) -> bool:
        """Says whether a file has this series' rule, and a later date of it."""
        has_same_rule = rules.is_same_rule(incoming.rule, self._memory.rule)
        return has_same_rule and self._step_to(incoming.due) == "on"

    def apply(
        self, incoming: Incoming, fields: TodoFields, has_new_place: bool, view: ClientView
    ) -> None:
        """Saves the `fields` that a PUT changed, to the series or to the current occurrence."""
        self._undo_own_delete()
        self.cursor.follow_a_new_schedule()
        if incoming.state == "open" and not incoming.rule:
            if view.has_not_fetched and "due" not in fields:
                # The user turned the repeat off. Keep the current occurrence and delete the task.
                self.cursor.change(fields)
                self._delete_task()
                return
            if view.fetched_in_this_sync and self._is_next(incoming.due):
                # The client completed the occurrence by advancing DUE. It then fetched our version,
                # which removed the RRULE, before it pushed the change.
                fields.pop("due", None)
                fields["state"] = "done"
        if incoming.rule or view.showed_the_rule:
            self._change_series(incoming, fields, has_new_place)
        elif fields:
            self.cursor.change(fields)
        self._note_due(incoming.due)

    def change_task(
        self, incoming: Incoming | None, fields: TodoFields, has_new_place: bool = False
    ) -> None:
        """Applies to the task those `fields` that tasks also have.

        If the task rejects them, the reason is appended to `fields["notes"]`.
        """
        share = {name: value for name, value in fields.items() if name in _SHARED_WITH_THE_TASK}
        given = cast(TaskFields, share)
        notes = fields.get("notes", self.cursor.first.notes)
        if "title" in given:
            given["title"] = escape(given["title"])
        if incoming and ("notes" in given or has_new_place):
            given["notes"] = rules.task_notes(notes, incoming)
        if self.cursor.task is None or not given:
            return
        try:
            with session.begin_nested():
                tasks.edit(self._user, self.cursor.task, self._now, **given)
        except Invalid as error:
            remark = _("Its later repeats were not changed: {why}", why=error.message)
            fields["notes"] = with_remarks(notes, [remark])

    def delete(self) -> None:
        """Deletes the task, and the current occurrence's to-do if it is open and not the first."""
        self._memory.deleted = self.cursor.task is not None
        todo = self.cursor.todo_at(self.cursor.at)
        self._delete_task()
        if todo and todo is not self.cursor.first and not todo.is_gone:
            todos.delete(self._user, todo, self._now)

    def _delete_task(self) -> None:
        if self.cursor.task:
            tasks.delete(self._user, self.cursor.task, self._now)

    def _undo_own_delete(self) -> None:
        """Restores the task if this client deleted it. Some clients move by DELETE and PUT."""
        if not self._memory.deleted:
            return
        self._memory.deleted = False
        self.cursor.task = find_task(self._user, self.cursor.first.task_id, deleted_too=True)
        if self.cursor.task:
            tasks.restore(self._user, self.cursor.task, self._now)

    def _change_series(self, incoming: Incoming, fields: TodoFields, has_new_place: bool) -> None:
        cursor = self.cursor
        has_same_rule = rules.is_same_rule(incoming.rule, self._memory.rule)
        has_new_rule = bool(incoming.rule) and not has_same_rule
        if has_same_rule and "due" in fields and self._take_step(incoming):
            del fields["due"]

        self.change_task(incoming, fields, has_new_place)
        if "list_id" in fields:
            cursor.change_at(cursor.first.filled_for, {"list_id": fields["list_id"]})
        todo = cursor.todo_at(cursor.at)
        # An occurrence that has no to-do yet will get the task's fields from the task.
        if todo or has_new_rule or fields.keys() - _SHARED_WITH_THE_TASK:
            todo = cursor.change(fields)

        if not incoming.rule:
            return
        is_off_schedule = cursor.task is not None and "due" in fields and not self._was_rescheduled
        if todo and (has_new_rule or is_off_schedule):
            self._follow_rule(todo, incoming)
        self._follow_overrides(incoming)

    def _take_step(self, incoming: Incoming) -> bool:
        """Ticks or reopens an occurrence if a new DUE is a step. Returns whether it is."""
        cursor = self.cursor
        if incoming.due is None or incoming.state != "open":
            return False
        step = self._step_to(incoming.due)
        # Some clients count from the time of completion, so after a tick any date is a step on.
        if step == "on" or cursor.is_done(cursor.at):
            cursor.change({"state": "done"})
            cursor.move_on(incoming.due)
            return True
        if step == "back" and cursor.moved_to:
            cursor.move_back(incoming.due)
            if cursor.todo_at(cursor.at):
                cursor.change({"state": "open"})
            return True
        return False

    def _step_to(self, due: When | None) -> Literal["on", "back"] | None:
        """Returns which way the client's rule leads to `due`, or None if it does not."""
        cursor = self.cursor
        if due is None or cursor.at is None:
            return None
        if self._was_rescheduled and self._memory.due:
            # The task no longer has the client's rule, so work that out from the file's last date.
            old = datetime.fromisoformat(self._memory.due) - cursor.lag
            new = as_wall(due) - cursor.lag
            place = calendar_of(cursor.first).place()
            if not rules.leads_to(self._memory.rule, min(old, new), max(old, new), place):
                return None
            return "on" if new > old else "back"
        occurrence = cursor.occurrence_due(due)
        if occurrence is None or occurrence == cursor.at:
            return None
        return "on" if occurrence > cursor.at else "back"

    def _is_next(self, due: When | None) -> bool:
        """Says whether `due` is the date that follows the file's in the client's rule."""
        if self._step_to(due) != "on":
            return False
        return self._was_rescheduled or self.cursor.occurrence_due(due) == self.cursor.following()

    @property
    def _was_rescheduled(self) -> bool:
        """Whether the task's schedule is no longer the one that the client's rule gave it."""
        task = self.cursor.task
        return task is not None and self._memory.schedule not in (None, task.schedule)

    def _follow_rule(self, todo: Todo, incoming: Incoming) -> None:
        """Creates or reschedules the task from the file's RRULE, and moves the cursor to `todo`."""
        if task := rules.follow(self._user, todo, incoming, self.cursor.task, self._now):
            self.cursor.task = task
            self._memory.is_refused = False
            self._memory.schedule = task.schedule
        self._memory.rule = incoming.rule
        self.cursor.move_to(todo.filled_for)

    def _follow_overrides(self, incoming: Incoming) -> None:
        self._memory.overrides = overrides.follow(self.cursor, incoming, self._memory.overrides)

    def _note_due(self, due: When | None) -> None:
        if due:
            self._memory.due = as_wall(due).isoformat()
