"""Shows and changes, from an opened to-do, the task that makes it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple, cast

from recurring.accounts.ownership import calendar_of, lock, visible
from recurring.forecast.forecast import Forecast
from recurring.forecast.preview import Preview
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.schedule import ScheduleError
from recurring.storage.db import session
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.description import describe
from recurring.tasks.due_within import as_range
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.leader_titles import schedule_text, titled
from recurring.tasks.leaders import in_plain_words
from recurring.tasks.log import Completion, latest_completions
from recurring.tasks.placeholders import as_edited, fill
from recurring.tasks.schedule_field import new_schedule
from recurring.tasks.task import Task
from recurring.todos.checklist import texts_in
from recurring.todos.declaring.field import Inherit
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.verbs import repeating, tasks
from recurring.web.visitor import me, now
from recurring.wording import Phrase, several

PASSED_ON = frozenset(
    ("title", "notes", "checklist", "assignee_id", *TASK_FIELDS.inherited(Inherit.FOLLOWED))
)
"""The fields of a to-do that can be changed for future ones too."""


class Repeat(NamedTuple):
    """How a to-do repeats, as far as the reader may know."""

    task: Task | None
    """None if it has no task, or that is deleted or out of the reader's sight."""
    can_change: bool
    """Whether a schedule can be typed for it."""
    words: str = ""
    """Its schedule as it would be typed, or nothing if it does not repeat."""
    can_pass_on: bool = False
    """Whether a change to the to-do can be made to future ones too."""

    def description(self, today: date) -> str:
        """Returns the schedule in words, to follow "Repeats"."""
        if self.task is None:
            return ""
        return describe(self.task, me(), with_range=True, as_of=today, mid_sentence=True)

    def last_completion(self) -> Completion | None:
        found = latest_completions(me(), self.task, 1) if self.task else []
        return next(iter(found), None)


def repeat_of(todo: Todo) -> Repeat:
    task = session.scalar(visible(Task, me()).where(Task.id == todo.task_id))
    if todo.notice_about or (task and task.automation):
        return Repeat(task, can_change=False)
    if task is None:
        unseen = session.get(Task, todo.task_id) if todo.task_id else None
        return Repeat(None, can_change=unseen is None or unseen.deleted_at is not None)
    if _is_once(task):
        return Repeat(task, can_change=True)
    # A to-do that was moved to another owner has parted from its task's text.
    can_pass_on = task.user_id == todo.user_id
    return Repeat(task, can_change=True, words=_in_words(task), can_pass_on=can_pass_on)


def _in_words(task: Task) -> str:
    """Returns the task's schedule in words that, typed back in, give the same schedule."""
    place = calendar_of(task).place(task.zone)
    with suppress(ScheduleError, Invalid):
        schedule = titled(task)
        if task.due_within and not schedule.is_undated:
            schedule = as_range(schedule, task.due_within)
        for words in (schedule.summary(place), schedule.text):
            with suppress(Invalid):
                if not schedule.leader_id and new_schedule(task, words, place, now()) is None:
                    return words
    return schedule_text(task)


def start(todo: Todo, text: str) -> Phrase | None:
    """Makes a task from a to-do that has none, and returns the message to show."""
    return _now_repeats(todo, todo.title, repeating.repeat(me(), todo, text, now()))


def preview_change(task: Task, text: str) -> Preview:
    given = _timing(task, text)
    try:
        preview = tasks.preview(me(), task, given, now())
    except Invalid as error:
        raise Invalid("repeat", in_plain_words(error)) from None
    _refuse_a_single_date(preview.task)
    return preview


def change(task: Task, todo: Todo, title: str, text: str) -> Phrase | None:
    """Gives the task a new schedule, and returns the message to show."""
    given = _timing(task, text)
    try:
        remarks = tasks.edit(me(), task, now(), **given)
    except Invalid as error:
        raise Invalid("repeat", in_plain_words(error)) from None
    _refuse_a_single_date(task)
    return several(_now_repeats(todo, title, task), *remarks)


def stop(task: Task, title: str) -> Phrase:
    tasks.delete(me(), task, now())
    return Phrase("change.repeats_no_more", title=title)


def pass_on(task: Task, todo: Todo, typed: TodoFields) -> Phrase | None:
    """Makes the changes that were typed on a to-do to its task, and returns the message to show."""
    lock(me(), task)
    given: dict[str, Any] = {name: value for name, value in typed.items() if name in PASSED_ON}
    seen = todo.text_for or todo.filled_for or todo.created_at
    formats = calendar_of(task).formats()
    for name in given.keys() & {"title", "notes"}:
        given[name] = as_edited(getattr(task, name), given[name], seen, formats)
    if "checklist" in given:
        before = "\n".join(task.checklist_texts)
        usual = fill(before, seen, formats).splitlines()
        after = "\n".join(_changed_alike(usual, texts_in(todo.checklist), given["checklist"]))
        given["checklist"] = as_edited(before, after, seen, formats).splitlines()
    if "assignee_id" in given:
        assignee_id = given.pop("assignee_id")
        given["turns"] = [assignee_id] if assignee_id else []
    took_turns = len(task.turn_ids) > 1
    tasks.edit(me(), task, now(), **cast(TaskFields, given))
    saved = Phrase("change.saved_for_future", title=typed.get("title", todo.title).strip())
    if took_turns and len(task.turn_ids) <= 1:
        return several(saved, Phrase("change.turns_ended"))
    return saved


def _changed_alike(usual: list[str], shown: Sequence[str], typed: Sequence[str]) -> Sequence[str]:
    """Returns a task's `usual` items, changed as a to-do's were from `shown` to `typed`.

    Where the two differed already, only what was added or removed is passed on.
    """
    if usual == list(shown):
        return typed
    kept = [text for text in usual if text in typed or text not in shown]
    added = [text for text in typed if text not in shown and text not in usual]
    return kept + added


def _timing(task: Task, text: str) -> TaskFields:
    if not text:
        raise Invalid("repeat", _("Say how often it repeats, or press “Stop repeating”."))
    schedule = workable(task)
    if task.due_within and schedule and not schedule.is_undated:
        # The words that were shown included this, so it goes unless the new ones do too.
        return {"schedule": text, "due_within": None}
    return {"schedule": text}


def _is_once(task: Task) -> bool:
    schedule = workable(task)
    return schedule is not None and schedule.is_once


def _refuse_a_single_date(task: Task) -> None:
    if _is_once(task):
        raise Invalid("repeat", _("That is a single date. To move only this one, use Later."))


def _now_repeats(todo: Todo, title: str, task: Task) -> Phrase | None:
    coming = Forecast.of(task, now()).first(1)
    repeats = Phrase("change.repeats", title=title, task_id=task.id)
    if not coming:
        return repeats
    day = coming[0].day
    # An occurrence that was only looked at has gone with the old schedule.
    if todo.id and (todo.due_date or day) <= day:
        return several(repeats, Phrase("change.repeats_next", day=str(day)))
    return several(repeats, Phrase("change.repeats_first", day=str(day)))
