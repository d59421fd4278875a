"""The draft: everything that an import will add, built in memory before any lock is taken."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, NamedTuple, cast

import sqlalchemy as sa
from sqlalchemy.orm.attributes import set_committed_value

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of, owned_by, owner_of, visible_to
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import clean_line
from recurring.storage.db import count, session
from recurring.tasks.allowance import require_room, task_count
from recurring.tasks.output import Output
from recurring.tasks.task import Task
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.field import with_attributes
from recurring.todos.fields import TodoFields, clean_todo
from recurring.todos.finishing import is_held_open
from recurring.todos.imported import Imported
from recurring.todos.lists import TodoList, lists_of
from recurring.todos.todo import Todo
from recurring.transfer.choices import Choices
from recurring.transfer.importing.known import Known, LeftBehind, owners_alone
from recurring.transfer.importing.new_lists import NewLists
from recurring.transfer.importing.report import Duplicate, Report
from recurring.transfer.importing.saving.changes import RowChange
from recurring.verbs.accounts.preferences import Preferences

Row = dict[str, Any]

# Filled placeholders can make a to-do's text a few times longer than a person may type.
FILLED_ROOM = 5


class Offered(NamedTuple):
    """The parts of an item that decide whether it is imported."""

    keys: list[str]
    where: str
    title: str
    list_name: str
    is_live: bool
    """True for an open to-do or an unfinished task."""
    series: str = ""
    """For a task's to-do, the key of that task."""
    is_covered: bool | None = None
    """Whether an earlier import has it, if more than its title tells: an event's days, say."""


@with_attributes(TODO_FIELDS.blanks)
@dataclass(slots=True)
class NewTodo:
    """A to-do's column values. Much faster and smaller than a `Todo` object."""

    created_at: datetime
    title: str | None = None
    notes: str = ""
    checklist: str = ""
    list_id: int | None = None
    position: float | None = None
    state: str = "open"
    due_date: date | None = None
    due_time: time | None = None
    shows_on: date | None = None
    snoozed_until: datetime | None = None
    assignee_id: int | None = None
    passed_from_id: int | None = None
    occurrence_key: str | None = None
    task_id: int | None = None
    scheduled_for: datetime | None = None
    filled_for: datetime | None = None
    text_for: datetime | None = None
    notice_about: str | None = None
    notice: bool = False
    edited: bool = False
    touched_at: datetime | None = None
    closed_at: datetime | None = None
    arrived_at: datetime | None = None
    deleted_at: datetime | None = None
    closed_by: str | None = None
    done_by_id: int | None = None
    import_key: str | None = None
    place: float | None = None
    """The to-do's position in the exporting account's manual order. Not a column."""
    exported_id: int | None = None
    """The to-do's id in our JSON export. Not a column."""
    exported_after: int | None = None
    """The id there of the leader's to-do that it follows. Not a column."""
    digests: str = ""
    """The digests of the file's row that the to-do came from. Not a column."""
    properties: str = ""
    """Extra iCalendar lines to store for CalDAV clients. Not a column."""

    @property
    def id(self) -> None:
        """Always None, because the to-do is not saved yet."""

    def take_exported(self, given: Mapping[str, Any], snoozed_until: datetime | None) -> None:
        """Sets the plain fields and the snooze from our own export.

        `shows_on` is not recomputed from the reminders, because the export includes it.
        """
        for name, value in TODO_FIELDS.cleaned(given).items():
            setattr(self, name, value)
        self.snoozed_until = snoozed_until

    def take_closer(self, name: str | None) -> None:
        """Sets `closed_by`, unless the to-do is open."""
        if name and self.state != "open":
            self.closed_by = sys.intern(clean_line("closed_by", name))


@dataclass
class NewTask:
    """An unsaved task, with its provisional id, its to-dos and its history."""

    task: Task
    keys: list[str]
    id: int
    adopted: list[LeftBehind]
    """If this re-imports a deleted task, that task's open to-dos. They move to the new task."""
    todos: list[NewTodo] = field(default_factory=list)
    runs: list[Row] = field(default_factory=list)
    pauses: list[Row] = field(default_factory=list)
    held_days: list[Row] = field(default_factory=list)
    periods: list[Row] = field(default_factory=list)
    occurrence_properties: dict[str, str] = field(default_factory=dict)
    """Extra iCalendar lines for occurrences with no to-do, by the time part of each one's key."""
    digests: str = ""
    """The digests of the file's row that the task came from."""

    @property
    def open_todos(self) -> list[NewTodo | LeftBehind]:
        own = (todo for todo in self.todos if todo.state == "open" and not todo.deleted_at)
        return [*own, *self.adopted]


class Draft:
    """The lists, tasks, to-dos and changes that an import will save.

    Until they are saved, new tasks have the ids -1, -2 and so on.
    """

    def __init__(
        self,
        user: User,
        now: datetime,
        report: Report,
        choices: Choices,
        remarks: Counter[str],
        into: TodoList | None = None,
    ) -> None:
        self.user = user
        self.into = into
        self.owner = owner_of(into) if into else user
        """Whose limits the new tasks count towards."""
        self.now = now
        self.report = report
        self.choices = choices
        self.basis = basis_of(user, into)
        self.known = Known(user)
        self.settings: Preferences = {}
        self.lists = NewLists(user, remarks, into)
        self.tasks: list[NewTask] = []
        self.output = Output()
        self.todos: list[NewTodo] = []
        self.changes: list[RowChange] = []
        self.monitors: list[int | NewTask] = []
        """The file's monitors in its order: each is new, or the id of one that was here."""
        self.moves: dict[int, int] = {}
        """The list that each of the file's monitors moves to, if it was here with none."""
        self.remarks = remarks
        self.calendar = user.calendar
        self._task_ids: dict[str, int] = {}
        self._left_out = set[str]()
        self._days: dict[date | None, date | None] = {}
        self._shared_text: Callable[[str], str] = lru_cache(maxsize=4096)(str)
        self._had = task_count(self.owner)

    def calendar_in(self, list_id: int | None) -> Calendar:
        return self.lists.calendar_in(list_id) or self.calendar

    @contextmanager
    def supposing(self, calendar: Calendar) -> Iterator[None]:
        """Temporarily sets the user's calendar, in memory only, so that draft tasks use it."""

        def put(values: Calendar) -> None:
            for name, value in values._asdict().items():
                set_committed_value(self.user, name, value)

        was = self.user.calendar
        put(calendar)
        try:
            yield
        finally:
            put(was)

    def add_task(self, task: Task, keys: list[str]) -> NewTask:
        """Adds a task under a provisional id. Raises Invalid if the account has no room for it."""
        require_room(self._had + len(self.tasks))
        provisional_id = -len(self.tasks) - 1
        new = NewTask(task, keys, provisional_id, adopted=self.known.take_left_by(keys))
        self.tasks.append(new)
        self._task_ids |= dict.fromkeys(keys, provisional_id)
        return new

    def task_id_of(self, key: str) -> int | None:
        """Returns the id of the task with this key, in this import or an earlier one."""
        return self._task_ids.get(key) or self.known.keys.get(key)

    def leader_of(self, task: Task) -> Task | None:
        """Returns a drafted follower's leader, if that is one of the draft's tasks too."""
        if task.after_task_id is None or task.after_task_id >= 0:
            return None
        return self.tasks[-task.after_task_id - 1].task

    def add_todo(
        self,
        given: TodoFields,
        task_id: int | None = None,
        room: int = 1,
        list_id: int | None = None,
    ) -> NewTodo:
        """Validates a to-do's fields and adds it. `room` multiplies the text length limits."""
        todo = NewTodo(self.now, list_id=list_id)
        checked = clean_todo(self.calendar_in(list_id), cast(Todo, todo), given, self.now, room)
        for name, value in checked.items():
            setattr(todo, name, value)
        return self.keep(todo, task_id)

    def hold_open_if_unfinished(self, todo: NewTodo) -> None:
        if todo.state == "done" and is_held_open(todo):
            todo.state = "open"
            todo.closed_at = None
            self.remarks[_("A to-do that needs every item stays open if one is missing.")] += 1

    def keep(self, todo: NewTodo, task_id: int | None) -> NewTodo:
        """Adds a to-do whose fields have been checked already."""
        todo.task_id = task_id
        # Thousands of to-dos can have equal values, so share the objects to save memory.
        todo.state = sys.intern(todo.state)
        todo.title = todo.title and self._shared_text(todo.title)
        todo.notes = self._shared_text(todo.notes)
        todo.checklist = self._shared_text(todo.checklist)
        todo.due_date = self._days.setdefault(todo.due_date, todo.due_date)
        if task_id and task_id < 0:
            self.tasks[-task_id - 1].todos.append(todo)
        self.todos.append(todo)
        return todo

    def admits(self, offered: Offered, besides: Collection[str] = ()) -> bool:
        """Returns whether to import an item, and records skipped items in the report.

        Skips items already imported, and likely duplicates with their to-dos, unless the user chose
        to import the duplicate. Existing items with a key in `besides` are ignored when looking for
        duplicates. Call this for a task before calling it for the task's to-dos.
        """
        key = offered.keys[0]
        if key in self.known.keys:
            self.report.already_imported += 1
            return False
        if offered.series in self._left_out:
            return False
        if self.choices.takes_duplicate(key) or not self._is_likely_duplicate(offered, besides):
            return True
        self.leave_out(offered)
        return False

    def leave_out(self, offered: Offered) -> None:
        """Reports the item as a likely duplicate, and leaves its to-dos out with it."""
        self.report.duplicates.append(Duplicate(offered.keys[0], offered.where, offered.title))
        self._left_out.add(offered.keys[0])

    def _is_likely_duplicate(self, offered: Offered, besides: Collection[str]) -> bool:
        if offered.is_covered is not None:
            return offered.is_covered
        # A match on a secondary key means that the same file was imported under another name. It
        # may be the same project again or a second, identical one, so the user decides.
        if any(each in self.known.keys for each in offered.keys[1:]):
            return True
        if not offered.is_live or self.task_id_of(offered.series):
            return False
        return self.known.has_one_like(offered.title, offered.list_name, besides)


def basis_of(user: User, into: TodoList | None) -> tuple[object, ...]:
    """Returns a snapshot of the account state that a draft depends on.

    `save` takes it again under the lock, and rejects the import if it has changed.
    """
    alone = owners_alone(user)
    tasks = sa.select(Task.id).where(Task.user_id.in_(alone), Task.not_deleted())
    return (
        user.calendar,
        alone,
        set(session.scalars(tasks)),
        [(each.id, each.user_id, each.name) for each in lists_of(user)],
        count(Imported, owned_by(Imported, user)),
        count(Todo, visible_to(Todo, user.id), Todo.import_key.is_not(None)),
        into and (calendar_of(into), [each.id for each in members_of(into.id)]),
    )
