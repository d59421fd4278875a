"""The to-do that an occurrence makes, and how it follows later changes to its task."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, Protocol

from recurring.accounts.calendar import CLOCKS, Calendar
from recurring.accounts.date_formats import DATE_FORMATS, Formats
from recurring.i18n import LANGUAGES
from recurring.occurrences.after_completion import kind_of
from recurring.occurrences.dates import due_and_shown, flexible_shown
from recurring.occurrences.keys import occurrence_key
from recurring.occurrences.triggers import trigger_of
from recurring.schedule import Occurrence, ScheduleError, stored
from recurring.schedule.kinds.after_task import AfterTask
from recurring.tasks.declared import INHERITED_AS_IS
from recurring.tasks.placeholders import fill, has_time
from recurring.todos.checklist import following_task, texts_in
from recurring.todos.declared import NOT_FLEXIBLE
from recurring.todos.todo import Todo


class Template(Protocol):
    """What a to-do is made from: a `Task`, or the `Claimed` row that a tick reads."""

    @property
    def id(self) -> int: ...
    @property
    def user_id(self) -> int: ...
    @property
    def schedule(self) -> str: ...
    @property
    def triggers(self) -> str | None: ...
    @property
    def title(self) -> str: ...
    @property
    def notes(self) -> str: ...
    @property
    def checklist(self) -> str: ...
    @property
    def list_id(self) -> int | None: ...
    @property
    def days_early(self) -> int: ...
    @property
    def due_within(self) -> str | None: ...
    @property
    def remind_before(self) -> str | None: ...
    @property
    def nag_every(self) -> int | None: ...
    @property
    def next_todo(self) -> str | None: ...


class Text(NamedTuple):
    title: str
    notes: str
    checklist: str

    @classmethod
    def of(cls, thing: Template | Todo) -> "Text":
        return cls(thing.title, thing.notes, thing.checklist)


def todo_values(
    calendar: Calendar,
    task: Template,
    each: Occurrence,
    whole_day: bool,
    now: datetime,
    *,
    is_extra: bool = False,
) -> dict[str, Any]:
    """Returns the columns of the to-do that an occurrence makes.

    With `is_extra`, the to-do takes its dates and placeholders from `each` but is not linked to
    that occurrence: it has no `scheduled_for` and no key.
    """
    seen = calendar.seen(each, whole_day)
    formats = calendar.formats()
    place = calendar.place()
    hour = None if whole_day or (task.triggers and _comes_at_once(task)) else seen.time()
    due, shows_on = due_and_shown(
        seen.date(), hour, task.days_early, task.due_within, task.remind_before, place
    )
    # A task that is being imported has no id yet.
    has_key = (task.id or 0) > 0 and not is_extra
    trigger = None
    if task.triggers and not is_extra:
        trigger = trigger_of(each, task.triggers, task.schedule)
    text_for = trigger.text_for if trigger else seen
    values: dict[str, Any] = {
        "title": fill(task.title, text_for, formats),
        "notes": fill(task.notes, text_for, formats),
        "checklist": fill(task.checklist, text_for, formats),
        "text_for": trigger and trigger.text_for,
        "after_todo_id": trigger and trigger.todo_id,
        "user_id": task.user_id,
        "task_id": task.id,
        "scheduled_for": None if is_extra else each.at,
        "filled_for": seen,
        "occurrence_key": occurrence_key(task.id, task.schedule, each) if has_key else None,
        "due_date": due,
        "due_time": hour,
        "shows_on": shows_on,
        "created_at": now,
        **NOT_FLEXIBLE,
    }
    for name in INHERITED_AS_IS:
        values[name] = getattr(task, name)
    if _is_flexible(task.schedule):
        values |= flexible_values(calendar, task, seen, hour)
    return values


def _comes_at_once(task: Template) -> bool:
    """Says whether a follower has no wait and no time, so that nobody chose its to-do's hour."""
    try:
        rule = stored(task.schedule).rule
    except ScheduleError:
        return False
    return isinstance(rule, AfterTask) and rule.is_at_once


@lru_cache(maxsize=16384)
def _is_flexible(schedule: str) -> bool:
    # A person can add a to-do from a task whose schedule cannot be worked out.
    try:
        return stored(schedule).is_flexible
    except ScheduleError:
        return False


def flexible_values(
    calendar: Calendar, task: Template, seen: datetime, hour: time | None
) -> dict[str, Any]:
    """Returns the columns in which a flexible task's to-do differs from others, dates included."""
    schedule = stored(task.schedule)
    place = calendar.place()
    facts = json.loads(task.next_todo or "{}")
    values = kind_of(schedule).todo_values(schedule, place, seen.date(), facts)
    opens_on = seen.date() - timedelta(task.days_early)
    shows_on = flexible_shown(opens_on, values["due_date"], hour, task.remind_before, place)
    return NOT_FLEXIBLE | values | {"flexible": True, "shows_on": shows_on}


def following_text(
    todo: Todo, old: Text, new: Mapping[str, str], formats: Formats
) -> dict[str, str]:
    """Returns a to-do's updated text, after its task's text has changed from `old` to `new`.

    `new` must have its placeholders filled in already. A field that a person has edited is kept.
    """
    seen = todo.text_for or todo.filled_for
    assert seen

    def updated(name: str, text: str) -> str:
        own: str = getattr(todo, name)
        if own == text:
            return own
        as_made = _in_every_format(getattr(old, name), seen, formats)
        if name == "checklist":
            # Ticking an item does not count as editing, so compare only the items' texts.
            if texts_in(own) in map(texts_in, as_made):
                return following_task(own, fill(old.checklist, seen, formats), text)
        elif own in as_made:
            return text
        return own

    return {name: updated(name, text) for name, text in new.items()}


def _in_every_format(text: str, seen: datetime, present: Formats) -> Iterator[str]:
    """Yields each way in which a text may have been filled, since its owner can switch formats."""
    yield fill(text, seen, present)
    clocks = CLOCKS if has_time(text) else (present.clock,)
    for language, clock, date_format in product(LANGUAGES, clocks, DATE_FORMATS):
        yield fill(text, seen, Formats(date_format, clock, language))
