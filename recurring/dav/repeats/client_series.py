"""A repeat as its maker sees it, until the maker has read that the rule is ours.

To that client the file is the whole series, and it stands at one occurrence. So the file's text,
reminders, list and rule are the task's, and its state is that occurrence's.
"""

from datetime import datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any, cast

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.dav.finding import task_with
from recurring.dav.occurrences import named_after, named_at
from recurring.dav.putting.incoming import Incoming
from recurring.dav.putting.notes import add_remark, not_kept, with_remarks
from recurring.dav.putting.sent import RuleInSight, Sent
from recurring.dav.putting.trimming import MOST_OVERRIDES, OVERRIDES
from recurring.dav.repeats import rules
from recurring.dav.repeats.overrides import overrides_in, skips_in
from recurring.forecast.forecast import Expected
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.storage.db import session
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.due_within import due_day
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import escape
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.dates import day_of
from recurring.transfer.formats.ical.values import When
from recurring.verbs import tasks, todos
from recurring.verbs.occurrences import take_as_shown

_OF_THE_TASK = [each.name for each in TASK_FIELDS.all if each.is_synced]
_FURTHEST = 1000


class ClientSeries:
    """`first` is the file's own to-do, and `memory` is what is kept from one PUT to the next.

    An occurrence is known here by its local time, which its to-do has as `filled_for`.
    """

    def __init__(self, user: User, first: Todo, memory: dict[str, Any], now: datetime) -> None:
        self._user = user
        self._now = now
        self._zone = calendar_of(first).place().zone
        self.first = first
        self.memory = dict(memory)
        # A rule that was put on another task's to-do gives its client no say over that task.
        self.task = None if memory.get("is_refused") else task_with(user, first.task_id)

    @classmethod
    def start(cls, user: User, todo: Todo, incoming: Incoming, now: datetime) -> "ClientSeries":
        is_followed = rules.follow(user, todo, incoming, None, now)
        series = cls(user, todo, {"rule": incoming.rule, "is_refused": not is_followed}, now)
        series.follow_overrides(incoming)
        return series

    @classmethod
    def resume(cls, user: User, first: Todo, sent: Sent, now: datetime) -> "ClientSeries":
        return cls(user, first, {"rule": sent.rule, **(sent.series or {})}, now)

    @property
    def stands_at(self) -> datetime | None:
        if moved_to := self.memory.get("moved_to"):
            return datetime.fromisoformat(moved_to)
        return self.first.filled_for

    def stand_at(self, occurrence: datetime | None) -> None:
        self.memory.pop("moved_to", None)
        if occurrence and occurrence != self.first.filled_for:
            self.memory["moved_to"] = occurrence.isoformat()

    @property
    def has_moved_on(self) -> bool:
        return "moved_to" in self.memory

    def has_rule(self, rule: str) -> bool:
        return rules.is_same_rule(rule, self.memory["rule"])

    def occurrence_due(self, due: When | None) -> datetime | None:
        """Returns the occurrence that falls due then, if there is one."""
        if due is None:
            return None
        first = self.first.filled_for
        if first and due in (first, first.date()):
            return first
        named = self._named(due - self._lag())
        return named.seen if named else None

    def _is_next(self, due: When | None) -> bool:
        following = self._following(1)
        return bool(following) and self.occurrence_due(due) == following[0]

    def apply(
        self, incoming: Incoming, fields: TodoFields, has_new_place: bool, sight: RuleInSight
    ) -> None:
        """Saves the `fields` that a PUT changed, in the series or in only one occurrence."""
        self._undelete()
        is_open_with_no_rule = incoming.state == "open" and not incoming.rule
        if is_open_with_no_rule and sight.is_unread and "due" not in fields:
            # It has turned the repeat off. The occurrence that it shows is to stay.
            self._edit(self._todo_at(self.stands_at), fields)
            self._end()
            return
        if is_open_with_no_rule and sight.is_just_read and self._is_next(incoming.due):
            # It moved the date on, and then lost the rule to a fetch before it could push.
            fields.pop("due", None)
            fields["state"] = "done"
        if fields.get("state") == "done" and incoming.closed_at:
            fields["closed_at"] = incoming.closed_at
        if incoming.rule or sight.is_shown:
            self._change(incoming, fields, has_new_place)
        else:
            self.change_occurrence(fields)

    def _change(self, incoming: Incoming, fields: TodoFields, has_new_place: bool) -> None:
        is_new_rule = bool(incoming.rule) and not self.has_rule(incoming.rule)
        if incoming.rule and not is_new_rule and "due" in fields and self._step(incoming):
            del fields["due"]
        self.change_task(incoming, fields, has_new_place)
        if "list_id" in fields:
            self._edit(self.first, {"list_id": fields["list_id"]})
        # An occurrence that is still to come has the rest from its task.
        needs_its_todo = is_new_rule or not fields.keys() <= set(_OF_THE_TASK)
        todo = self._todo_at(self.stands_at, take=needs_its_todo)
        self._edit(todo, fields)
        if todo and incoming.rule and (is_new_rule or (self.task and "due" in fields)):
            self._follow_rule(todo, incoming)
        if incoming.rule:
            self.follow_overrides(incoming)

    def change_task(
        self, incoming: Incoming | None, fields: TodoFields, has_new_place: bool
    ) -> None:
        given = cast(TaskFields, {name: n for name, n in fields.items() if name in _OF_THE_TASK})
        if "title" in given:
            given["title"] = escape(given["title"])
        if incoming and ("notes" in given or has_new_place):
            given["notes"] = rules.task_notes(given.get("notes", self.first.notes), incoming)
        if not (self.task and given):
            return
        try:
            with session.begin_nested():
                tasks.edit(self._user, self.task, self._now, **given)
        except Invalid as error:
            fields["notes"] = with_remarks(
                fields.get("notes", self.first.notes),
                [f"Its later repeats were not changed: {error.message}"],
            )

    def change_occurrence(self, fields: TodoFields) -> None:
        if fields:
            self._edit(self._todo_at(self.stands_at), fields)

    def _end(self) -> None:
        if self.task:
            tasks.delete(self._user, self.task, self._now)

    def delete(self) -> None:
        """Deletes the task, and the open to-do that the file has moved on to."""
        todo = self._todo_at(self.stands_at, take=False)
        self.memory["deleted"] = self.task is not None
        self._end()
        if todo and todo is not self.first and not todo.is_gone:
            todos.delete(self._user, todo, self._now)

    def _undelete(self) -> None:
        """Restores the task if this client deleted it, since some move a file by DELETE and PUT."""
        if not self.memory.pop("deleted", False):
            return
        self.task = task_with(self._user, self.first.task_id, deleted_too=True)
        if self.task:
            tasks.restore(self._user, self.task, self._now)

    def follow_overrides(self, incoming: Incoming) -> None:
        """Each is followed once, so that sending it again undoes nobody's change."""
        skips = skips_in(incoming)
        given = {each.mark: each for each in (*skips, *overrides_in(self._user, incoming))}
        known = self.memory.get("overrides")
        if known is None:
            # A new rule's exceptions are in its task's schedule, which leaves only its first.
            first = self.first.filled_for
            known = [
                n.mark for n in skips if not first or day_of(n.due - self._lag()) != first.date()
            ]
        new = [given[mark] for mark in given if mark not in known]
        for due, fields in new[-MOST_OVERRIDES:]:
            if fields and (occurrence := self.occurrence_due(due)):
                self._edit(self._todo_at(occurrence), fields)
        if len(new) > MOST_OVERRIDES:
            add_remark(self._user, self.first, not_kept([OVERRIDES]), self._now)
        self.memory["overrides"] = list(given)

    def _step(self, incoming: Incoming) -> bool:
        """Follows a move of the file's date to another occurrence. Returns whether it was one."""
        stood_at = self.stands_at
        if not (incoming.due and stood_at and incoming.state == "open"):
            return False
        target = self.occurrence_due(incoming.due)
        if target and target > stood_at:
            self.change_occurrence({"state": "done"})
            self.stand_at(target)
            return True
        todo = self._todo_at(stood_at, take=False)
        if todo and todo.state == "done":
            # The tick has been counted, and the client has worked out its next date from then.
            last = datetime.combine(day_of(incoming.due) - self._lag(), time.max)
            following = self._following(_FURTHEST, until=last) or self._following(1)
            self.stand_at(following[-1] if following else stood_at)
            return True
        if target and target < stood_at and self.has_moved_on:
            # It has taken its tick back.
            self.stand_at(target)
            self._edit(self._todo_at(target, take=False), {"state": "open"})
            return True
        return False

    def _follow_rule(self, todo: Todo, incoming: Incoming) -> None:
        if rules.follow(self._user, todo, incoming, self.task, self._now):
            self.memory["is_refused"] = False
            self.task = task_with(self._user, self.first.task_id)
        self.memory["rule"] = incoming.rule
        self.stand_at(todo.filled_for)

    def _edit(self, todo: Todo | None, fields: TodoFields) -> None:
        if todo and todo.state == "done" and fields.get("state") != "open":
            # The first tick is the one that counts.
            fields.pop("state", None)
            fields.pop("closed_at", None)
        if todo and fields:
            todos.edit(self._user, todo, self._now, **fields)

    def _lag(self) -> timedelta:
        """Returns how long after an occurrence its to-do falls due."""
        if not (self.task and self.stands_at):
            return timedelta()
        day = self.stands_at.date()
        return due_day(day, self.task.due_within, calendar_of(self.task).place()) - day

    def _following(self, most: int, until: datetime = datetime.max) -> list[datetime]:
        if not (self.task and self.stands_at):
            return []
        ahead = (each.seen for each in named_after(self.task, resolve(self.stands_at, self._zone)))
        return list(islice(takewhile(lambda each: each <= until, ahead), most))

    def _named(self, when: When) -> Expected | None:
        if not (self.task and 1970 < when.year < 2199):
            return None
        return named_at(
            self.task, resolve(when, self._zone) if isinstance(when, datetime) else when
        )

    def _todo_at(self, occurrence: datetime | None, take: bool = True) -> Todo | None:
        if occurrence is None or occurrence == self.first.filled_for:
            return self.first
        if self.task is None:
            return None
        its = (Todo.task_id == self.task.id, Todo.filled_for == occurrence)
        if made := session.scalar(visible(Todo, self._user).where(*its).limit(1)):
            return made
        named = self._named(occurrence) if take else None
        return take_as_shown(self._user, self.task, named, self._now) if named else None
