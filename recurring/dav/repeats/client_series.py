"""Applies a client's edits to a recurring to-do that the client itself created.

When a client PUTs a file with an RRULE, we create a task, and from then on serve the file without
the rule, as the first occurrence only. Until the client fetches that version, it still treats its
file as the whole series, and often completes an occurrence by moving DUE to the next date. The file
"stands at" the occurrence that the client currently shows.

So changes to the file's text, reminders, list and rule apply to the task, and a change of state
applies to the occurrence that the file stands at. If the task was rescheduled in Recurring in the
meantime, that schedule stays until the client changes its rule.

In this module a "tick" is the user marking an occurrence done.
"""

from datetime import datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any, cast

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.last_write import LastWrite
from recurring.dav.putting.notes import add_remark, remark_on_omitted, with_remarks
from recurring.dav.putting.trimming import MOST_OVERRIDES, OVERRIDES
from recurring.dav.repeats import rules
from recurring.dav.repeats.client_view import ClientView
from recurring.dav.repeats.overrides import Override, overrides_in, skips_in
from recurring.forecast.forecast import Expected, Forecast
from recurring.forecast.shown import Shown, Untaken, find_task, named_after, named_at
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.storage.db import session
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.due_within import due_day
from recurring.tasks.fields import TaskFields, workable
from recurring.tasks.placeholders import escape
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.dates import as_wall, day_of
from recurring.transfer.formats.ical.values import When
from recurring.verbs import late, tasks, todos

_SHARED_WITH_THE_TASK = {each.name for each in TASK_FIELDS.all if each.is_synced}
_MOST_STEPS = 1000


class ClientSeries:
    """One client's recurring file, and the task created from it.

    `first` is the to-do that the file was saved as. Occurrences are identified by their local time,
    which is `Todo.filled_for`. `memory` is saved between PUTs in `LastWrite.series`, with the keys:

    - rule: the client's latest RRULE.
    - is_refused: true if no task could be created from the rule.
    - schedule: the task's schedule as the rule set it, to detect rescheduling in Recurring.
    - due: the file's latest due date.
    - moved_to: the occurrence that the file stands at, unless that is the first.
    - ticked: the occurrence last completed after a reschedule, so that the client can reopen it.
    - deleted: true if this client deleted the task.
    - overrides: digests of the overrides already applied.
    """

    def __init__(self, user: User, first: Todo, memory: dict[str, Any], now: datetime) -> None:
        self._user = user
        self._now = now
        self._zone = calendar_of(first).place().zone
        self.first = first
        self.memory = dict(memory)
        # If the rule was refused, `first` may belong to an existing task. Adding a rule to that
        # task's to-do must not let the client edit the task.
        self.task = None if memory.get("is_refused") else find_task(user, first.task_id)

    @classmethod
    def start(cls, user: User, todo: Todo, incoming: Incoming, now: datetime) -> "ClientSeries":
        """Creates a task from the file's RRULE, if possible, and returns the new series."""
        is_followed = rules.follow(user, todo, incoming, None, now)
        series = cls(user, todo, {"rule": incoming.rule, "is_refused": not is_followed}, now)
        series._note_schedule()
        series.note_due(incoming.due)
        series._follow_overrides(incoming)
        return series

    @classmethod
    def resume(cls, user: User, first: Todo, last: LastWrite, now: datetime) -> "ClientSeries":
        """Returns the series as the client's previous write left it."""
        return cls(user, first, {"rule": last.rule, **(last.series or {})}, now)

    @property
    def first_due(self) -> When | None:
        day = self.first.due_date
        if day and self.first.due_time is not None:
            return datetime.combine(day, self.first.due_time)
        return day

    @property
    def stands_at(self) -> datetime | None:
        """The occurrence that the client's file now shows."""
        if moved_to := self.memory.get("moved_to"):
            return datetime.fromisoformat(moved_to)
        return self.first.filled_for

    @property
    def has_moved_on(self) -> bool:
        """Whether the file stands at an occurrence other than the first."""
        return "moved_to" in self.memory

    @property
    def _was_rescheduled(self) -> bool:
        """Whether the task's schedule is no longer the one that the client's rule gave it."""
        if self.task is None:
            return False
        return bool(self.memory.get("schedule", self.task.schedule) != self.task.schedule)

    def _note_schedule(self) -> None:
        if self.task:
            self.memory["schedule"] = self.task.schedule

    def note_due(self, due: When | None) -> None:
        """Records the file's due date, from which the client will compute its next occurrence."""
        if due:
            self.memory["due"] = as_wall(due).isoformat()

    def stand_at(self, occurrence: datetime | None) -> None:
        """Records which occurrence the file shows. None means the first occurrence."""
        self.memory.pop("moved_to", None)
        if occurrence and occurrence != self.first.filled_for:
            self.memory["moved_to"] = occurrence.isoformat()

    def occurrence_due(self, due: When | None) -> datetime | None:
        """Returns the occurrence whose to-do would be due at `due`, or None."""
        if due is None:
            return None
        first = self.first.filled_for
        if first and due in (first, first.date()):
            return first
        named = self._named(due - self._lag())
        return named.seen if named else None

    def continued_at(self, rule: str, due: When | None) -> datetime | None:
        """Returns the later occurrence of this series that a file with `rule` and `due` represents.

        Returns None if such a file is not a continuation of this series.
        """
        if not rules.is_same_rule(rule, self.memory["rule"]):
            return None
        if self._was_rescheduled:
            return self._next_open() if self._is_own_step(due) else None
        occurrence = self.occurrence_due(due)
        if occurrence and self.stands_at and occurrence > self.stands_at:
            return occurrence
        return None

    def apply(
        self, incoming: Incoming, fields: TodoFields, has_new_place: bool, view: ClientView
    ) -> None:
        """Saves the `fields` that a PUT changed, to the series or to the current occurrence."""
        self._undo_own_delete()
        if self._was_rescheduled and not self._find(self.stands_at):
            self.stand_at(self._next_open())
        if incoming.state == "open" and not incoming.rule:
            if view.has_not_fetched and "due" not in fields:
                # The user turned the repeat off. Keep the current occurrence and delete the task.
                self._change_at(self.stands_at, fields)
                self._delete_task()
                return
            if view.fetched_in_this_sync and self._is_next(incoming.due):
                # The client completed the occurrence by advancing DUE. It then fetched our version,
                # which removed the RRULE, before it pushed the change.
                fields.pop("due", None)
                fields["state"] = "done"
        if incoming.rule or view.showed_the_rule:
            self._change_series(incoming, fields, has_new_place)
        else:
            self.change_occurrence(fields)
        self.note_due(incoming.due)

    def change_occurrence(self, fields: TodoFields) -> None:
        if fields:
            self._change_at(self.stands_at, fields)

    def change_task(
        self, incoming: Incoming | None, fields: TodoFields, has_new_place: bool = False
    ) -> None:
        """Applies to the task those `fields` that tasks also have.

        If the task rejects them, the reason is appended to `fields["notes"]`.
        """
        share = {name: value for name, value in fields.items() if name in _SHARED_WITH_THE_TASK}
        given = cast(TaskFields, share)
        notes = fields.get("notes", self.first.notes)
        if "title" in given:
            given["title"] = escape(given["title"])
        if incoming and ("notes" in given or has_new_place):
            given["notes"] = rules.task_notes(notes, incoming)
        if self.task is None or not given:
            return
        try:
            with session.begin_nested():
                tasks.edit(self._user, self.task, self._now, **given)
        except Invalid as error:
            remark = f"Its later repeats were not changed: {error.message}"
            fields["notes"] = with_remarks(notes, [remark])

    def delete(self) -> None:
        """Deletes the task, and the current occurrence's to-do if it is open and is not `first`."""
        self.memory["deleted"] = self.task is not None
        self.end_before(self.stands_at)

    def end_before(self, occurrence: datetime | None) -> None:
        """Deletes the task, and the to-do of `occurrence` if it is open and is not `first`."""
        todo = self._todo_at(occurrence)
        self._delete_task()
        if todo and todo is not self.first and not todo.is_gone:
            todos.delete(self._user, todo, self._now)

    def _delete_task(self) -> None:
        if self.task:
            tasks.delete(self._user, self.task, self._now)

    def _undo_own_delete(self) -> None:
        """Restores the task if this client deleted it. Some clients move by DELETE and PUT."""
        if not self.memory.pop("deleted", False):
            return
        self.task = find_task(self._user, self.first.task_id, deleted_too=True)
        if self.task:
            tasks.restore(self._user, self.task, self._now)

    def _change_series(self, incoming: Incoming, fields: TodoFields, has_new_place: bool) -> None:
        has_same_rule = rules.is_same_rule(incoming.rule, self.memory["rule"])
        has_new_rule = bool(incoming.rule) and not has_same_rule
        if has_same_rule and "due" in fields and self._step(incoming):
            del fields["due"]

        self.change_task(incoming, fields, has_new_place)
        if "list_id" in fields:
            self._change_at(self.first.filled_for, {"list_id": fields["list_id"]})
        todo = self._todo_at(self.stands_at)
        # An occurrence that has no to-do yet will get the task's fields from the task.
        if todo or has_new_rule or fields.keys() - _SHARED_WITH_THE_TASK:
            todo = self._change_at(self.stands_at, fields)

        if not incoming.rule:
            return
        is_off_schedule = self.task is not None and "due" in fields and not self._was_rescheduled
        if todo and (has_new_rule or is_off_schedule):
            self._follow_rule(todo, incoming)
        self._follow_overrides(incoming)

    def _step(self, incoming: Incoming) -> bool:
        """Treats a change of DUE as completing or reopening an occurrence, where that fits.

        Returns False if the change is an ordinary edit of the due date.
        """
        stood_at = self.stands_at
        if incoming.due is None or stood_at is None or incoming.state != "open":
            return False
        if self._was_rescheduled:
            return self._step_by_own_rule(incoming.due, stood_at)
        target = self.occurrence_due(incoming.due)
        if target and target > stood_at:
            self.change_occurrence({"state": "done"})
            self.stand_at(target)
            return True

        todo = self._todo_at(stood_at)
        if todo and todo.state == "done":
            # The occurrence is already done, and the client computed its next date from the time of
            # completion.
            end_of_day = datetime.combine(day_of(incoming.due) - self._lag(), time.max)
            following = self._following(_MOST_STEPS, until=end_of_day) or self._following(1)
            self.stand_at(following[-1] if following else stood_at)
            return True

        if target and target < stood_at and self.has_moved_on:
            # DUE moved back to an earlier occurrence: the user undid the completion.
            self.stand_at(target)
            if self._todo_at(target):
                self.change_occurrence({"state": "open"})
            return True
        return False

    def _step_by_own_rule(self, due: When, stood_at: datetime) -> bool:
        """Like `_step`, for a client still using its own rule after the task was rescheduled."""
        if self._is_own_step(due):
            self.change_occurrence({"state": "done"})
            self.memory["ticked"] = stood_at.isoformat()
            self.stand_at(self._next_open() or stood_at)
            return True
        if "ticked" in self.memory and self._is_own_step(due, backwards=True):
            self.stand_at(datetime.fromisoformat(self.memory.pop("ticked")))
            self.change_occurrence({"state": "open"})
            return True
        return False

    def _is_own_step(self, due: When | None, backwards: bool = False) -> bool:
        """Says whether the client's RRULE leads from the file's previous due date to `due`.

        With `backwards`, checks from `due` to the previous due date instead.
        """
        if due is None or "due" not in self.memory:
            return False
        dates = [datetime.fromisoformat(self.memory["due"]), as_wall(due)]
        if backwards:
            dates.reverse()
        start, later = (each - self._lag() for each in dates)
        return rules.leads_to(self.memory["rule"], start, later, calendar_of(self.first).place())

    def _next_open(self) -> datetime | None:
        """Returns the task's next occurrence that is still to be done, whatever its schedule."""
        assert self.task
        later = visible(Todo, self._user).where(Todo.task_id == self.task.id, Todo.is_open())
        if self.stands_at:
            later = later.where(Todo.filled_for > self.stands_at)
        made = session.scalar(later.order_by(Todo.filled_for).limit(1))
        found = [each.seen for each in self._coming()]
        if made and made.filled_for:
            found.append(made.filled_for)
        return min(found, default=None)

    def _coming(self) -> list[Expected]:
        """Returns the first occurrence in the forecast other than the one that the file shows."""
        if self.task is None or not workable(self.task):
            return []
        first_two = Forecast.if_kept_up(self.task, self._now).first(2)
        return [each for each in first_two if each.seen != self.stands_at][:1]

    def _follow_rule(self, todo: Todo, incoming: Incoming) -> None:
        """Creates or reschedules the task from the file's RRULE, and stands the file at `todo`."""
        if rules.follow(self._user, todo, incoming, self.task, self._now):
            self.memory["is_refused"] = False
            self.task = find_task(self._user, self.first.task_id)
            self._note_schedule()
        self.memory["rule"] = incoming.rule
        self.stand_at(todo.filled_for)

    def _follow_overrides(self, incoming: Incoming) -> None:
        """Applies each override only once, so a resent file cannot revert later changes."""
        skips = skips_in(incoming)
        given = {each.digest: each for each in (*skips, *overrides_in(self._user, incoming))}
        followed = self.memory.get("overrides")
        if followed is None:
            # A new rule's EXDATEs are already in the task's schedule, so count them as applied. The
            # exception is an EXDATE for the first to-do, which exists already.
            followed = [each.digest for each in skips if not self._is_of_the_first(each)]

        new = [each for digest, each in given.items() if digest not in followed]
        for override in new[-MOST_OVERRIDES:]:
            self._follow_override(override)
        if len(new) > MOST_OVERRIDES:
            add_remark(self._user, self.first, remark_on_omitted([OVERRIDES]), self._now)
        self.memory["overrides"] = list(given)

    def _follow_override(self, override: Override) -> None:
        occurrence = self.occurrence_due(override.due) if override.fields else None
        if occurrence is None:
            return
        fields = override.fields.copy()
        todo = self._todo_at(occurrence)
        # Apps clear a completed occurrence by skipping it. Keep it as done, for the history.
        if todo and todo.state == "done" and fields.get("state") == "skipped":
            del fields["state"]
        self._change_at(occurrence, fields)

    def _is_of_the_first(self, override: Override) -> bool:
        first = self.first.filled_for
        return first is not None and day_of(override.due - self._lag()) == first.date()

    def _is_next(self, due: When | None) -> bool:
        """Says whether `due` is the due date of the occurrence after the current one."""
        if self._was_rescheduled:
            return self._is_own_step(due)
        return [self.occurrence_due(due)] == self._following(1)

    def _lag(self) -> timedelta:
        """Returns how long after an occurrence its to-do falls due."""
        if self.task is None or self.stands_at is None:
            return timedelta()
        day = self.stands_at.date()
        return due_day(day, self.task.due_within, calendar_of(self.task).place()) - day

    def _following(self, most: int, until: datetime = datetime.max) -> list[datetime]:
        """Returns the occurrences after the one that the file stands at."""
        if self.task is None or self.stands_at is None:
            return []
        named = named_after(self.task, resolve(self.stands_at, self._zone))
        in_time = takewhile(lambda each: each.seen <= until, named)
        return [each.seen for each in islice(in_time, most)]

    def _named(self, when: When) -> Expected | None:
        """Returns the occurrence that the task's schedule has at `when`, or None."""
        if self.task is None or not 1970 < when.year < 2199:
            return None
        if isinstance(when, datetime):
            when = resolve(when, self._zone)
        return named_at(self.task, when)

    def _todo_at(self, occurrence: datetime | None) -> Todo | None:
        if occurrence is None or occurrence == self.first.filled_for:
            return self.first
        if self.task is None:
            return None
        its = (Todo.task_id == self.task.id, Todo.filled_for == occurrence)
        return session.scalar(visible(Todo, self._user).where(*its).limit(1))

    def _find(self, occurrence: datetime | None) -> Shown | None:
        """Returns the occurrence's to-do, or an `Untaken` if it has no to-do yet, or None."""
        if todo := self._todo_at(occurrence):
            return todo
        if self.task is None or occurrence is None or not workable(self.task):
            return None
        # If the task repeats after completion, only the forecast has its next occurrence.
        coming = Forecast.if_kept_up(self.task, self._now).first(1)
        named = next((each for each in coming if each.seen == occurrence), None)
        named = named or self._named(occurrence)
        return Untaken(self.task, named) if named else None

    def _change_at(self, occurrence: datetime | None, fields: TodoFields) -> Todo | None:
        """Changes an occurrence's to-do, which is made if need be, and returns it."""
        shown = self._find(occurrence)
        if shown is None:
            return None
        return late.act(self._user, shown, fields, self._now)
