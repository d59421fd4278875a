"""Saves what was typed in an opened to-do: to the to-do, to its fold and to its task."""

from collections.abc import Sequence
from datetime import date

from recurring.accounts.ownership import calendar_of, lock
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.fields import TodoFields, clean_due
from recurring.todos.todo import Todo, due_text
from recurring.verbs import todos as verbs
from recurring.web.htmx.form_values import Form
from recurring.web.todos import repeat
from recurring.web.todos.form import Typed, typed_in
from recurring.web.todos.picks import Pick
from recurring.web.visitor import me, now
from recurring.wording import Phrase, several


class Saving:
    """One sending of the form. Each step returns its message, or None if it had nothing to do."""

    def __init__(self, pick: Pick, form: Form, older: Sequence[int], needs_the_todo: bool) -> None:
        """Locks what is to change. An occurrence is taken only if it alone is to change."""
        self._form = form
        self._older = older
        self._read(pick.look())
        for_future_ones = repeat.PASSED_ON if self.is_for_future_ones else frozenset()
        if needs_the_todo or self._typed.fields.keys() - for_future_ones:
            self.todo = pick.take()
        if self.todo.id:
            verbs.lock_todo(me(), self.todo)
        if self.repeat.task:
            lock(me(), self.repeat.task)
        # Someone else may have saved while this waited for the locks.
        self._read(self.todo)
        self._title = self._typed.fields.get("title", self.todo.title).strip()

    def _read(self, todo: Todo) -> None:
        self.todo = todo
        self.repeat = repeat.repeat_of(todo)
        self._typed: Typed = typed_in(self._form, todo, self.repeat)

    @property
    def could_be_for_future_ones(self) -> bool:
        """Whether the person might take the change to reach future ones, and so must be told."""
        return bool(self.repeat.words) and not repeat.PASSED_ON.isdisjoint(self._typed.fields)

    @property
    def is_for_future_ones(self) -> bool:
        is_asked = self._form.get("apply_to") == "future" and self.repeat.can_pass_on
        return is_asked and self.could_be_for_future_ones

    def save_fields(self) -> Phrase | None:
        if not self._typed.fields:
            return None
        todo = self.todo
        was_snoozed = todo.shows_on is not None and todo.shows_on > self._last_day_unsnoozed()
        saved: Phrase | None = Phrase("change.saved_todo", title=self._title)
        # The task goes first. The to-do then follows it, and is not marked as edited on its own.
        if self.repeat.task and self.is_for_future_ones:
            saved = repeat.pass_on(self.repeat.task, todo, self._typed.fields)
        elif self.could_be_for_future_ones:
            saved = Phrase("change.saved_for_this_one", title=self._title)
        if todo.id:
            self._save_with_its_fold()
        if was_snoozed and not todo.shows_on:
            return several(saved, Phrase("change.snooze_cleared"))
        return saved

    def start_repeating(self) -> Phrase | None:
        """Makes a task of a to-do that has none. A Done that follows then counts for it."""
        if self.repeat.task and self.repeat.can_change:
            return None
        if not self._typed.schedule or "stop_repeating" in self._form:
            return None
        return repeat.start(self.todo, self._typed.schedule)

    def change_repeating(self) -> Phrase | None:
        """Changes or ends the schedule. This comes last, since a new one can replace the to-do."""
        task = self.repeat.task
        is_stopping = "stop_repeating" in self._form
        if not (task and self.repeat.can_change):
            if is_stopping:
                raise Invalid("stop_repeating", _("It no longer repeats."))
            return None
        if is_stopping:
            return repeat.stop(task, self._title)
        if self._typed.schedule is None:
            return None
        return repeat.change(task, self.todo, self._title, self._typed.schedule)

    def _last_day_unsnoozed(self) -> date:
        today = calendar_of(self.todo).today(now())
        return max(today, self.todo.due_date or today)

    def _save_with_its_fold(self) -> None:
        """Saves the to-do's fields. A new due date also goes to the older repeats in its fold."""
        typed = self._typed.fields
        was_due = self.todo.due_date
        id = self.todo.id

        def fields_for(each: Todo) -> TodoFields:
            if each.id == id:
                return typed
            day = clean_due(calendar_of(each), typed["due"])[0]
            if day == was_due or each.state != "open":
                return {}
            return {"due": due_text(day, each.due_time)}

        verbs.edit_each(me(), [id], now(), fields_for, self._older if "due" in typed else [])
