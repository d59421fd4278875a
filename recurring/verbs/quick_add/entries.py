"""Reads all that is in the box, and adds all of it or none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby, islice

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import find
from recurring.accounts.user import User
from recurring.forecast.preview import Preview, preview_schedule
from recurring.i18n import _, pgettext
from recurring.invalid import Invalid, WhichOne, clean_line
from recurring.schedule.languages.small_words import in_both_languages
from recurring.schedule.quick_add.line import Line
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields
from recurring.todos.lists import TodoList, calendar_for, clean_list_id
from recurring.todos.todo import Todo
from recurring.verbs import tasks, todos
from recurring.verbs.lists.editing import name_points
from recurring.verbs.quick_add.adding import task_fields, todo_fields
from recurring.verbs.quick_add.answers import Answer, Answers, about_line
from recurring.verbs.quick_add.leaders import following_one_of, tasks_among
from recurring.verbs.quick_add.pasted import PastedLine, lines_in
from recurring.verbs.quick_add.reading import Doubted, Known, Untitled, likely_readings, read_line

IF_UNSURE = ("ask", "read", "plain")
# Looking for slips reads a line many times over, so only this many characters get suggestions.
_SUGGESTED_FOR = 1000


@dataclass(frozen=True)
class Typed:
    """The text in the box, where it was typed, and what the person has said about it."""

    text: str
    list_id: int | None = None
    tag: str = ""
    answers: Answers = field(default_factory=Answers)
    is_plain: bool = False
    """Every line is a title and nothing more."""
    if_unsure: str = "ask"
    """With "read", a doubted reading stands. With "plain", a line with a problem is a title."""
    day: date | None = None
    """The day whose page the box is on. A to-do that names no other day is due then."""
    at: datetime | None = None
    """When it was typed, if it arrives late. It is read as of then."""


@dataclass
class Entry:
    """One line, and what comes of it. It has either a `line` or a `problem`."""

    pasted: PastedLine
    wording: str
    """The text that was read: the line's own, or a rewording that the person chose."""
    line: Line | None = None
    problem: Invalid | None = None
    calendar: Calendar | None = None
    """That of the list which its `line` is for, unless it is plain text."""
    is_plain: bool = False
    gets_suggestions: bool = False
    made: list[Task | Todo] = field(default_factory=list)
    """One thing, or one for each person."""

    @property
    def is_not_understood(self) -> bool:
        """Whether the line speaks of a time, and yet no schedule was found in it."""
        return bool(self.line and self.line.doubt and not self.line.schedule)


class NotAdded(Invalid):
    """Some line has a question or an error, so nothing may be added. The caller rolls back."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.causes = []
        for entry in entries:
            if entry.problem is None:
                continue
            cause = entry.problem.message
            if len(entries) > 1:
                cause = _("Line {number}: {cause}", number=entry.pasted.number, cause=cause)
            self.causes.append(cause)
        super().__init__("text", self.causes[0])


def quick_add(user: User, typed: Typed, now: datetime) -> list[Entry]:
    """Adds a task or a to-do for each line, in one change. Raises NotAdded if any cannot be."""
    entries = read_entries(user, typed, typed.at or now)
    if any(entry.problem for entry in entries):
        raise NotAdded(entries)
    adder = _Adder(user, typed, entries, now)
    try:
        adder.add_all()
    except Invalid as error:
        adder.current.line = None
        adder.current.problem = error
        raise NotAdded(entries) from None
    return entries


class _Adder:
    """Adds entries that have been read, and notes in each what was made of it."""

    def __init__(self, user: User, typed: Typed, entries: list[Entry], now: datetime) -> None:
        self._user = user
        self._typed = typed
        self._entries = entries
        self._now = now
        self._typed_at = typed.at or now
        self._new_tasks: list[Task] = []
        self.current = entries[0]
        """The entry that is being added, and so the one that an error is about."""

    def add_all(self) -> None:
        lines = [_as_added(self._typed, entry) for entry in self._entries]
        _name_points(self._user, lines, self._now)
        # Lines of one kind that stand together are added together, which keeps all in order.
        for repeats, together in groupby(self._entries, _repeats):
            if repeats:
                self._add_tasks(list(together))
            else:
                self._add_todos(list(together))

    def _add_tasks(self, entries: list[Entry]) -> None:
        with tasks.adding(self._user, self._now, since=self._typed_at) as add_task:
            for entry in entries:
                self.current = entry
                lines = [following_one_of(self._new_tasks, each) for each in self._lines_of(entry)]
                added = [add_task(task_fields(line)) for line in lines]
                entry.made += added
                self._new_tasks += added

    def _add_todos(self, entries: list[Entry]) -> None:
        added = iter(todos.add_each(self._user, self._now, self._todo_fields(entries)))
        for entry in entries:
            entry.made += islice(added, len(self._lines_of(entry)))

    def _todo_fields(self, entries: list[Entry]) -> Iterator[TodoFields]:
        """Yields each to-do's fields. The verb checks one before it asks for the next."""
        for entry in entries:
            self.current = entry
            calendar = entry.calendar or self._user.calendar
            is_done = entry.pasted.is_ticked
            for line in self._lines_of(entry):
                yield todo_fields(line, calendar, self._typed_at, is_done, self._typed.day)

    def _lines_of(self, entry: Entry) -> Sequence[Line]:
        return _as_added(self._typed, entry).for_each_person()


def _repeats(entry: Entry) -> bool:
    return bool(tasks_among([entry.line]))


def _name_points(user: User, lines: list[Line], now: datetime) -> None:
    """Has each list call its points by the first currency that a line is worth in it."""
    names = {each.list_id: each.points_name for each in reversed(lines) if each.points_name}
    for list_id, name in names.items():
        assert list_id
        name_points(user, find(TodoList, user, list_id), name, now)


def _as_added(typed: Typed, entry: Entry) -> Line:
    """Returns an entry's line, with the list and the tag of the page that it was typed on."""
    line = entry.line
    assert line
    return line._replace(list_id=line.list_id or typed.list_id, tags=[*line.tags, typed.tag])


def read_entries(user: User, typed: Typed, now: datetime) -> list[Entry]:
    """Returns each line with its reading or its problem. It writes nothing."""
    lines = lines_in(typed.text)
    clean_list_id(user, typed.list_id)
    known = Known(user)
    entries: list[Entry] = []
    for pasted in lines:
        above = tasks_among([each.line for each in entries])
        entries.append(_read_entry(user, typed, pasted, above, known, now))
    _choose_for_suggestions(entries)
    return entries


def _choose_for_suggestions(entries: list[Entry]) -> None:
    """Marks a single line or, of several, the first that are in doubt. Problems come first."""
    if len(entries) == 1:
        entries[0].gets_suggestions = True
        return
    in_doubt = [each for each in entries if each.problem]
    in_doubt += [each for each in entries if each.is_not_understood]
    spent = 0
    for entry in in_doubt:
        entry.gets_suggestions = spent < _SUGGESTED_FOR
        spent += len(entry.pasted.text)


def _read_entry(
    user: User, typed: Typed, pasted: PastedLine, above: list[Line], known: Known, now: datetime
) -> Entry:
    answer = typed.answers.to_line(pasted.text)
    answered = answer.kind if answer else None
    if typed.is_plain or answered == "plain":
        return _as_plain(pasted)
    entry = Entry(pasted, pasted.text)
    if answer and answer.wording:
        entry.wording = answer.wording
    try:
        entry.line = read_line(
            user, entry.wording, now, typed.list_id, answers=typed.answers, above=above, known=known
        )
    except Doubted as doubt:
        if answered == "read" or typed.if_unsure == "read":
            entry.line = doubt.line
        else:
            entry.problem = doubt
    except Invalid as error:
        entry.problem = error
    if entry.problem and typed.if_unsure == "plain":
        return _as_plain(pasted)
    if entry.line and typed.day:
        entry.line = _on_the_day(user, typed, entry.wording, entry.line, known, now)
    if entry.line:
        entry.calendar = known.placing.calendar_for(entry.line.list_id or typed.list_id)
    return entry


def _on_the_day(
    user: User, typed: Typed, wording: str, line: Line, known: Known, now: datetime
) -> Line:
    """Returns the line as if it named `typed.day`, unless it repeats or names a day of its own."""
    if line.doubt or (line.schedule and not line.schedule.is_once):
        return line
    # Translators: This is read as if it had been typed. The date is like 2027-03-20.
    dated_wordings = in_both_languages(
        lambda: pgettext("line", "{line} on {date}", line=wording, date=typed.day)
    )
    for text in dated_wordings:
        with suppress(Invalid):
            dated = read_line(user, text, now, typed.list_id, answers=typed.answers, known=known)
            # With two days in a line, one of them stays in the title.
            if dated.title == line.title:
                return line._replace(schedule=dated.schedule)
    return line


def _as_plain(pasted: PastedLine) -> Entry:
    entry = Entry(pasted, pasted.text, is_plain=True)
    try:
        entry.line = Line(clean_line("text", pasted.text))
    except Invalid as error:
        entry.problem = error
    return entry


def preview_of(user: User, typed: Typed, entry: Entry, now: datetime, count: int) -> Preview | None:
    """Returns the first `count` times of an entry's schedule, or None if it has no schedule."""
    line = entry.line
    if line is None or line.schedule is None:
        return None
    calendar = entry.calendar or calendar_for(user, line.list_id or typed.list_id)
    return preview_schedule(line.schedule, calendar, now, count, line=line)


def choices_for(user: User, typed: Typed, entry: Entry, now: datetime) -> dict[Answer, str]:
    """Returns what the line may mean, apart from plain text: each answer, with its label."""
    problem = entry.problem
    if isinstance(problem, WhichOne):
        return {Answer(problem.kind, str(id)): label for id, label in problem.choices.items()}
    text = entry.pasted.text
    readings = {}
    if isinstance(problem, Doubted):
        readings[about_line("read", text)] = problem.line
    # A rewording of a line with no title could only make a title out of part of its schedule.
    if entry.gets_suggestions and not isinstance(problem, Untitled):
        likely = likely_readings(user, text, now, typed.list_id, typed.answers)
        for wording, line in likely.items():
            readings[about_line("worded", text, wording)] = line
    labels: dict[Answer, str] = {}
    for answer, line in readings.items():
        label = line.title
        if line.schedule:
            place = calendar_for(user, line.list_id or typed.list_id).place()
            summary = line.schedule.summary(place)
            label = _("{title}: {schedule}", title=line.title, schedule=summary)
        # A rewording may come to the very reading that was doubted.
        if label not in labels.values():
            labels[answer] = label
    return labels
