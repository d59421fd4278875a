"""The report of what an import did or, in a dry run, would do."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, time

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.forecast.forecast import Expected, Forecast
from recurring.i18n import N_, _, ngettext
from recurring.storage.db import session
from recurring.tasks.description import describe
from recurring.tasks.leader_titles import schedule_text
from recurring.tasks.task import Task
from recurring.todos.todo import due_text
from recurring.transfer.columns import Column
from recurring.transfer.formats.names import Format
from recurring.wording import Phrase

TODOS_SHOWN = 200
_FIELD_LABELS = {
    "title": N_("Title"),
    "list": N_("List"),
    "due": N_("Due"),
    "state": N_("State"),
    "notes": N_("Notes"),
    "checklist": N_("Checklist"),
    "flagged": N_("Flagged"),
    "who": N_("Assigned to"),
    "schedule": N_("Schedule"),
    "due_within": N_("Due within"),
    "zone": N_("Time zone"),
    "tags": N_("Tags"),
    "points": N_("Points"),
    "grace": N_("Grace in seconds"),
    "command": N_("Command"),
}


@dataclass
class TaskLine:
    title: str
    schedule: str
    description: str
    state: str
    times: list[datetime]
    expected: list[Expected]
    list_name: str | None


@dataclass
class TodoLine:
    title: str
    state: str
    due_date: date | None
    due_time: time | None
    list_name: str | None

    @property
    def due(self) -> str | None:
        return due_text(self.due_date, self.due_time)


@dataclass
class Unread:
    """An item that is kept as a to-do, since its schedule or its action cannot be used."""

    where: str
    title: str
    rule: str
    cause: str


@dataclass
class Question:
    """A series whose dates depend on a start that the file does not give."""

    key: str
    where: str
    title: str
    rule: str


@dataclass
class Duplicate:
    """An item that was skipped because it looks like one that was imported before."""

    key: str
    where: str
    title: str


@dataclass
class Difference:
    field: str
    old: str
    new: str

    @property
    def label(self) -> str:
        return _(_FIELD_LABELS[self.field])


@dataclass
class Change:
    """A row that was imported before, and that has changed in the file since."""

    key: str
    where: str
    title: str
    differences: list[Difference]
    taken: bool
    list_name: str | None = None
    is_shared: bool = False
    """Whether other accounts would see the change."""


@dataclass
class PingUrl:
    title: str
    url: str


@dataclass
class Report:
    format: Format
    tasks: list[TaskLine] = field(default_factory=list)
    todos: list[TodoLine] = field(default_factory=list)
    """Only the first `TODOS_SHOWN`. `todo_counts` counts them all."""
    todo_counts: Counter[str] = field(default_factory=Counter)
    unread: list[Unread] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    duplicates: list[Duplicate] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    already_imported: int = 0
    remarks: list[str] = field(default_factory=list)
    lists: int = 0
    crontab: list[str] = field(default_factory=list)
    """Lines for the user to paste into their crontab. Empty in a dry run."""
    pings: list[PingUrl] = field(default_factory=list)
    """The ping URLs of the file's monitors that have no such line. Empty in a dry run."""
    monitor_ids: list[int] = field(default_factory=list)
    """The file's monitors, once they are saved."""
    moved: int = 0
    """How many monitors with no list move to the chosen one."""
    without_secrets: bytes | None = None
    """What to store between a preview and its import, if the file itself must not be."""
    columns: list[Column] = field(default_factory=list)
    """A sheet's columns, with the role that each was read as."""
    has_events: bool = False
    may_choose_list: bool = False
    """Whether its new items can all go into one list that the account has."""
    problem: str = ""
    """In a preview, why a sheet cannot be read until its columns are chosen another way."""

    @property
    def summary(self) -> Phrase:
        tasks = Phrase("import.tasks", count=len(self.tasks))
        todos = Phrase("import.open_todos", count=self.todo_counts["open"])
        closed = self.todo_counts.total() - self.todo_counts["open"]
        added = Phrase("import.added", tasks=tasks, todos=todos, closed=closed)
        changed = sum(change.taken for change in self.changes) + self.moved
        if not changed:
            return added
        changes = Phrase("import.changes", count=changed)
        if not (self.tasks or self.todos):
            return changes
        return Phrase("import.added_and_changed", added=added, changes=changes)

    def note_task(
        self, task: Task, list_name: str | None, now: datetime, leader: Task | None = None
    ) -> None:
        """Adds a task's line. `leader` is the task that it follows, if that is not saved yet."""
        expected = Forecast.of(task, now).first(3)
        times = [each.at.astimezone(calendar_of(task).place().zone) for each in expected]
        described = describe(task, session.get_one(User, task.user_id), now, leader)
        schedule = schedule_text(task, leader)
        self.tasks.append(
            TaskLine(task.title, schedule, described, task.state, times, expected, list_name)
        )

    def note_todo(self, line: TodoLine) -> None:
        self.todo_counts[line.state] += 1
        if len(self.todos) < TODOS_SHOWN:
            self.todos.append(line)

    def note_remarks(self, remarks: Counter[str]) -> None:
        for text, times in sorted(remarks.items()):
            if times == 1:
                self.remarks.append(text)
            elif times:
                self.remarks.append(
                    ngettext(
                        "{remark} ({count} time)", "{remark} ({count} times)", times, remark=text
                    )
                )
