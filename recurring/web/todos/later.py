"""The Later menu of an opened to-do, which chooses between moving it and snoozing it.

A choice of hours snoozes. A choice of a day moves the due date there, unless that date is a
deadline: then the to-do is snoozed until that day, and stays due when it was.
"""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from recurring.accounts.ownership import calendar_of
from recurring.forecast.forecast import Forecast
from recurring.forecast.lapses import would_lapse
from recurring.i18n import _
from recurring.i18n.dates import day_in_words
from recurring.invalid import YEARS, Invalid, clean_choice
from recurring.occurrences.chores import is_chore
from recurring.schedule import Occurrence, resolve
from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import monday_of
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields, moved_to
from recurring.todos.reminding import brought_forward
from recurring.todos.todo import Todo, is_showing
from recurring.verbs.answering import SNOOZE
from recurring.verbs.snoozing import Snooze
from recurring.web.htmx.form_values import Form, date_in, time_in
from recurring.web.offline.queued import acted_at
from recurring.web.todos import row_actions
from recurring.web.todos.picks import Pick
from recurring.web.todos.row_actions import ACTIONS, Action, Outcome
from recurring.web.visitor import me, now
from recurring.wording import Phrase, several

_NAMES = ("hour", "evening", "today", "tomorrow", "next_week", "skip", "wake", "pick")


class Choice(NamedTuple):
    """A line of the menu, with the day or the instant that it means."""

    name: str
    label: str
    day: date | None = None
    at: datetime | None = None


class Later:
    """Offers and carries out the ways to put off one to-do, with its fold's `older` repeats."""

    def __init__(self, todo: Todo, task: Task | None, older: Sequence[int] = ()) -> None:
        self._todo = todo
        self._task = task
        self._pick = Pick(todo.id, older=older)
        self._today = calendar_of(todo).today(acted_at())
        self._next_week = monday_of(self._today) + timedelta(weeks=1)

    @property
    def has_arrived(self) -> bool:
        """Whether the to-do is on its list, or would be but for a snooze."""
        is_snoozed = self._is_snoozed_to_a_day or self._is_snoozed_before_it_is_due
        return is_showing(self._todo, self._today) or is_snoozed

    @property
    def is_snoozed(self) -> bool:
        until = self._todo.snoozed_until
        return self._is_snoozed_to_a_day or (until is not None and until > now())

    @property
    def _is_snoozed_to_a_day(self) -> bool:
        todo = self._todo
        if todo.flexible or not todo.shows_on:
            return False
        return todo.shows_on > max(self._today, todo.due_date or self._today)

    @property
    def _is_snoozed_before_it_is_due(self) -> bool:
        """Whether it is hidden until a day that neither its task nor its reminders account for."""
        todo = self._todo
        if todo.flexible or not (todo.shows_on and todo.due_date):
            return False
        if not self._today < todo.shows_on <= todo.due_date:
            return False
        zone = calendar_of(todo).place().zone
        reminds_on = brought_forward(todo.due_date, todo.due_time, todo.remind_before, zone)
        if reminds_on and reminds_on <= self._today:
            return True
        if todo.shows_on == reminds_on:
            return False
        if not (self._task and todo.filled_for):
            return True
        return todo.filled_for.date() - timedelta(self._task.days_early) <= self._today

    @property
    def has_deadline(self) -> bool:
        """Whether its due date matters in itself: it came ahead of that date, or it is rare."""
        todo = self._todo
        task = self._task
        if todo.flexible or not todo.due_date or not self.has_arrived:
            return False
        if todo.due_date > self._today:
            return True
        if not (task and todo.scheduled_for and todo.filled_for):
            return False
        if task.days_early or task.due_within:
            return True
        schedule = workable(task)
        if not schedule or schedule.waits_for_done or schedule.is_undated:
            return False
        place = schedule.where(calendar_of(task).place(task.zone))
        return not is_chore(Occurrence(todo.scheduled_for, todo.filled_for), schedule, place)

    def choices(self) -> list[Choice]:
        """Returns the choices that would change something."""
        todo = self._todo
        evening = row_actions.this_evening()
        found = []
        if ACTIONS["hour"].changes(todo, self._today):
            found.append(Choice("hour", _("In an hour"), at=now() + SNOOZE))
        if evening > now() and ACTIONS["evening"].changes(todo, self._today):
            found.append(Choice("evening", _("This evening"), at=evening))
        has_deadline = self.has_deadline
        can_wait = todo.flexible and todo.shows_on
        if (todo.due_date != self._today or can_wait) and not has_deadline:
            found.append(Choice("today", _("Today"), day=self._today))
        for name, label, day in (
            ("tomorrow", _("Tomorrow"), self._today + DAY),
            ("next_week", _("Next week"), self._next_week),
        ):
            if not has_deadline or Snooze(day).puts_off(todo, self._today):
                found.append(Choice(name, label, day))
        if not has_deadline:
            found = self._without_doubling(found)
        if self.is_snoozed:
            found.append(Choice("wake", _("End the snooze")))
        return found

    def _without_doubling(self, choices: list[Choice]) -> list[Choice]:
        """Offers an everyday chore a skip, in place of the days that have their own to-do.

        A moved to-do never lapses, so it would stand beside that day's and each one after it.
        """
        task = self._task
        due = self._todo.due_date
        if not (task and due and task.if_open == "auto" and self._todo.scheduled_for):
            return choices
        if not would_lapse(task, calendar_of(task), now()):
            return choices
        with_their_own = Forecast.if_kept_up(task, now()).days(self._today, self._next_week)
        kept = [each for each in choices if each.day not in with_their_own]
        if kept == choices:
            return choices
        if due <= self._today and self._today + DAY in with_their_own:
            return [*kept, Choice("skip", _("Skip it: tomorrow has its own"))]
        return [*kept, Choice("skip", _("Skip this one"))]

    def choose(self, name: str, form: Form) -> Outcome:
        """Carries out the named choice. For "pick", the form has the day and the time."""
        clean_choice("later", name, _NAMES)
        if name == "pick":
            return self._to_what_was_picked(form)
        if name == "wake":
            return self._wake()
        if name in ("hour", "evening", "skip"):
            return row_actions.act([self._pick], name)
        days = {"today": self._today, "tomorrow": self._today + DAY, "next_week": self._next_week}
        if name == "today" or not self.has_deadline:
            return self._move(name, ACTIONS[name])
        snooze = Snooze(days[name])
        if snooze.puts_off(self._todo, self._today):
            return self._snooze(snooze)
        return Outcome(why_not=Phrase("change.already_put_off", title=self._todo.title))

    def _to_what_was_picked(self, form: Form) -> Outcome:
        day = date_in(form, "later_date")
        hour = time_in(form, "later_time")
        if day is None and hour is None:
            raise Invalid("later_date", _("Pick a day or a time."))
        if day is None and self.has_arrived:
            return self._snooze(Snooze(self._next_day_with(hour or time()), hour))
        if day is None:
            day = self._day_it_is_planned_for()
        if day < self._today or day.year not in YEARS:
            raise Invalid("later_date", _("Pick a day from today to the end of 2199."))
        is_later_today = day == self._today and hour and is_showing(self._todo, day)
        if is_later_today or "keeps_due" in form:
            return self._snooze(Snooze(day, hour))

        def changes(todo: Todo, today: date) -> TodoFields:
            return moved_to(todo, day, hour)

        said = Phrase("action.moved_to", day=str(day))
        return self._move("date", Action(said, changes, whole_fold=True))

    def _day_it_is_planned_for(self) -> date:
        todo = self._todo
        if todo.flexible and todo.shows_on:
            return todo.shows_on
        return todo.due_date or self._today

    def _next_day_with(self, hour: time) -> date:
        """Returns the day on which the reader's clock next shows this time."""
        calendar = me().calendar
        today = calendar.today(now())
        instant = resolve(datetime.combine(today, hour), calendar.place().zone)
        return today if instant > now() else today + DAY

    def _snooze(self, snooze: Snooze) -> Outcome:
        """Snoozes the to-do, or refuses if it could not be back by then."""
        snooze.require_later(
            self._todo, self._today, "later_date", lambda day: day_in_words(day, self._today)
        )
        fields = snooze.fields(me())
        action = Action(snooze.said, lambda todo, today: fields, whole_fold=True)
        outcome = row_actions.apply([self._pick], "snooze", action)
        due = self._todo.due_date
        if due and due != snooze.day and not self._todo.flexible:
            return _adding(Phrase("change.due_date_stays", day=str(due)), outcome)
        return outcome

    def _move(self, name: str, action: Action) -> Outcome:
        was_due = self._todo.due_date
        outcome = row_actions.apply([self._pick], name, action)
        is_news = was_due not in (None, self._today, self._todo.due_date)
        if is_news and not self._todo.flexible:
            return _adding(Phrase("change.was_due", day=str(was_due)), outcome)
        return outcome

    def _wake(self) -> Outcome:
        fields: TodoFields = {"snoozed_until": None}
        if self._is_snoozed_to_a_day:
            fields["shows_on"] = None
        action = Action(Phrase("action.snooze_ended"), lambda todo, today: fields, whole_fold=True)
        return row_actions.apply([self._pick], "wake", action)


def _adding(remark: Phrase, outcome: Outcome) -> Outcome:
    if outcome.said is None:
        return outcome
    return outcome._replace(said=several(outcome.said, remark))
