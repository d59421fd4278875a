"""What a client does to its own copy of a series, before it has read that the rule is ours.

It ticks in one of two ways: it moves the file's date on, or it adds an override to the file.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.dav.content import digest
from recurring.dav.finding import task_with
from recurring.dav.incoming import Incoming
from recurring.dav.merging import fields_for
from recurring.dav.occurrences import named_at
from recurring.dav.xml import CALDAV, Refusal
from recurring.engine.forecast import Expected
from recurring.schedule import resolve
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.formats.ical_values import When, dates_in, local
from recurring.verbs import todos
from recurring.verbs.occurrences import take_as_shown

_MOST_OVERRIDES = 100
# Some clients count it down at each tick.
_COUNT = re.compile(r"(?i)COUNT=[0-9]+")

_Change = tuple[When, TodoFields]
"""When an occurrence was to be due, and how it differs from the series."""


def is_same_rule(rule: str, other: str) -> bool:
    return bool(rule and other) and _parts(rule) == _parts(other)


class ClientSeries:
    """`first` is the file's own to-do, and `memory` is what is kept from one PUT to the next."""

    def __init__(
        self, user: User, first: Todo, memory: dict[str, Any] | None, now: datetime
    ) -> None:
        self._user, self._first, self._now = user, first, now
        self._task, self._zone = task_with(user, first.task_id), calendar_of(first).place().zone
        self.memory = dict(memory or {})

    def change(self, incoming: Incoming, fields: TodoFields) -> None:
        """Changes the occurrence that the file's date stood at. Moving that on to a later one is
        a tick. Moving it to a day that the rule does not name only puts it off."""
        moved_to = self.memory.get("moved_to")
        stood_at = datetime.fromisoformat(moved_to) if moved_to else self._first.filled_for
        to = self._named(incoming.due) if "due" in fields and incoming.due else None
        if to and stood_at and to.seen > stood_at and incoming.state == "open":
            self.memory["moved_to"] = to.seen.isoformat()
            del fields["due"]
            fields["state"] = "done"
        if fields:
            self._edit(self._todo_at(stood_at) if stood_at else self._first, fields)

    def follow_overrides(self, incoming: Incoming) -> None:
        """Each is followed once, so that sending it again undoes nobody's change."""
        excepted = [self._due_of(incoming, each) for each in dates_in(incoming.todo, "EXDATE")]
        skips: list[_Change] = [(when, {"state": "skipped"}) for when in excepted]
        given = {_mark(each): each for each in (*skips, *self._overrides(incoming))}
        # A new rule's exceptions are in its task's schedule, which leaves only its first to skip.
        in_schedule = [_mark(each) for each in skips if not self._is_first(each[0])]
        known = set(self.memory.get("overrides", in_schedule))
        new = [each for mark, each in given.items() if mark not in known]
        if len(new) > _MOST_OVERRIDES:
            said = f"A file can change {_MOST_OVERRIDES} occurrences at once at most."
            raise Refusal(403, said, f"{CALDAV}max-resource-size")
        for when, fields in new:
            self._edit(self._todo_at(when), fields)
        self.memory["overrides"] = list(given)

    def _overrides(self, incoming: Incoming) -> Iterator[_Change]:
        ours = incoming.digests._asdict()
        for override in incoming.overrides:
            for each in dates_in(override.todo, "RECURRENCE-ID")[:1]:
                when, its = self._due_of(incoming, each), override.digests._asdict()
                changed = {name for name in _given_in(override) if its[name] != ours[name]}
                changed |= {"due"} if override.due not in (None, when) else set()
                changed |= {"state"} if override.state != "open" else set()
                yield when, fields_for(self._user, override, changed, None)

    def _due_of(self, incoming: Incoming, start: When) -> When:
        """Overrides and exceptions name an occurrence by its start."""
        starts = [local(each, self._zone) for each in dates_in(incoming.todo, "DTSTART")]
        if starts and incoming.due and type(starts[0]) is type(incoming.due):
            return local(start, self._zone) + (incoming.due - starts[0])
        return local(start, self._zone)

    def _edit(self, todo: Todo | None, fields: TodoFields) -> None:
        if todo and todo.state == "done" and fields.get("state") != "open":
            # The first tick is the one that counts.
            fields.pop("state", None)
            fields.pop("closed_at", None)
        if todo and fields:
            todos.edit(self._user, todo, self._now, **fields)

    def _is_first(self, when: When) -> bool:
        seen = self._first.filled_for
        return seen is not None and when in (seen, seen.date())

    def _named(self, when: When) -> Expected | None:
        instant = resolve(when, self._zone) if isinstance(when, datetime) else when
        return named_at(self._task, instant) if self._task and 1970 < when.year < 2199 else None

    def _todo_at(self, when: When) -> Todo | None:
        if self._is_first(when):
            return self._first
        each = self._named(when)
        return (
            take_as_shown(self._user, self._task, each, self._now) if self._task and each else None
        )


def _mark(change: _Change) -> str:
    return digest(repr(change))


def _given_in(override: Incoming) -> set[str]:
    """Some clients write only what an override changes."""
    lines = {"title": "SUMMARY", "description": "DESCRIPTION", "flagged": "PRIORITY"}
    given = {name for name, line in lines.items() if line in override.todo}
    return given | {"alarms"} if override.todo.subcomponents else given


def _parts(rule: str) -> set[str]:
    return set(_COUNT.sub("", rule).upper().split(";")) - {""}
