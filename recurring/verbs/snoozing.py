"""A snooze until a chosen day or time, on the pages and through an assistant alike."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo, is_showing
from recurring.wording import Phrase


class Snooze(NamedTuple):
    """Hides a to-do until a day, or until a time on that day. Its due date stays."""

    day: date
    hour: time | None = None

    @property
    def said(self) -> Phrase:
        if self.hour is None:
            return Phrase("action.snoozed_until", day=str(self.day))
        return Phrase("action.snoozed_until_time", day=str(self.day), time=f"{self.hour:%H:%M}")

    def fields(self, user: User) -> TodoFields:
        """Returns the fields that snooze a to-do. The time is read in the user's zone."""
        if self.hour is None:
            return {"shows_on": self.day}
        local = datetime.combine(self.day, self.hour)
        return {"snoozed_until": resolve(local, user.calendar.place().zone)}

    def puts_off(self, todo: Todo, today: date) -> bool:
        """Says whether this would end after the to-do shows anyway. None brings one forward."""
        first_day = _first_day(todo, today)
        if self.hour is None:
            return self.day > max(today, first_day)
        return self.day >= first_day

    def require_later(
        self, todo: Todo, today: date, field: str, day_in_words: Callable[[date], str]
    ) -> None:
        """Raises Invalid for `field` unless this puts the to-do off."""
        if self.puts_off(todo, today):
            return
        day = day_in_words(max(today, _first_day(todo, today)))
        raise Invalid(field, _("A snooze can’t bring it forward. Pick a day after {day}.", day=day))


def _first_day(todo: Todo, today: date) -> date:
    """Returns the earliest day to which a snooze could be shortened."""
    if is_showing(todo, today) or not todo.due_date:
        return date.min
    return min(todo.due_date, todo.shows_on or todo.due_date)
