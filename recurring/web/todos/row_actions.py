"""The one-click actions on one row or on several."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from flask import request

from recurring.accounts.ownership import is_shared
from recurring.invalid import Invalid, Missing, clean_choice
from recurring.schedule import resolve
from recurring.schedule.days import monday_of
from recurring.schedule.words import plural
from recurring.storage.db import session
from recurring.todos.checklist import count_unticked
from recurring.todos.fields import TodoFields
from recurring.todos.placing import Placing
from recurring.todos.todo import Todo, due_text, is_showing
from recurring.verbs import todos
from recurring.verbs.answering import SNOOZE
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.replies import quoted
from recurring.web.templating.wording import day_name, today
from recurring.web.todos.picks import Pick
from recurring.web.visitor import me, now

_EVENING = time(19)


class Action(NamedTuple):
    said: str
    changes: Callable[[Todo, date], TodoFields]
    """Given the to-do, and the day that it is in its list."""
    whole_fold: bool = False
    """It is for open to-dos, and applies to every repeat that the row stands for."""


def _due_on(todo: Todo, day: date) -> TodoFields:
    return {"due": due_text(day, todo.due_time), "shows_on": None, "snoozed_until": None}


def this_evening() -> datetime:
    return resolve(datetime.combine(today(), _EVENING), me().calendar.place().zone)


def _snoozed_until(todo: Todo, today: date, moment: datetime) -> TodoFields:
    # Snoozing never brings a to-do forward.
    is_snoozed_longer = todo.snoozed_until is not None and todo.snoozed_until > moment
    if is_snoozed_longer or not is_showing(todo, today):
        return {}
    return {"snoozed_until": moment}


def _snoozed(todo: Todo, today: date) -> TodoFields:
    return {"shows_on": today + timedelta(1)} if is_showing(todo, today) else {}


ACTIONS = {
    "done": Action("Done", lambda todo, _: {} if todo.state == "done" else {"state": "done"}),
    "yesterday": Action(
        "Done yesterday", lambda _, today: {"state": "done", "closed_on": today - timedelta(1)}
    ),
    "reopen": Action("Reopened", lambda _, __: {"state": "open"}),
    "flag": Action("Flagged", lambda _, __: {"flagged": True}),
    "unflag": Action("Unflagged", lambda _, __: {"flagged": False}),
    "close": Action("Done", lambda _, __: {"state": "done"}, True),
    "skip": Action("Skipped", lambda _, __: {"state": "skipped"}, True),
    "today": Action("Moved to today", _due_on, True),
    "tomorrow": Action(
        "Moved to tomorrow", lambda todo, today: _due_on(todo, today + timedelta(1)), True
    ),
    "next_week": Action(
        "Moved to Monday", lambda todo, today: _due_on(todo, monday_of(today) + timedelta(7)), True
    ),
    "snooze": Action("Snoozed until tomorrow", _snoozed, True),
    "hour": Action(
        "Snoozed for an hour", lambda todo, today: _snoozed_until(todo, today, now() + SNOOZE), True
    ),
    "evening": Action(
        "Snoozed until this evening",
        lambda todo, today: _snoozed_until(todo, today, this_evening()),
        True,
    ),
}
_SNOOZES = ("snooze", "hour", "evening")


class Outcome(NamedTuple):
    said: str
    """What it did, or "" if it found nothing to do."""
    why_not: str = ""

    @property
    def otherwise(self) -> str:
        return self.why_not or "Nothing changed."


def act(picks: Sequence[Pick], name: str, closed_on: date | None = None) -> Outcome:
    """Does the named action to the rows, in one change, so that one Undo takes it back.

    `closed_on` is the day on which they were really done or skipped.
    """
    if not picks:
        raise Invalid("pick", "Select a to-do first.")
    older = [id for pick in picks for id in pick.older]
    if name == "delete":
        ids = _taken(picks, lambda _: True)
        return Outcome(f"Deleted {_named(todos.delete_each(me(), ids, now(), older), ids)}.")
    action = _dated(name, closed_on) if closed_on else _action(name)
    calendar_of = Placing(me()).calendar_of

    def changes(todo: Todo) -> TodoFields:
        is_left = action.whole_fold and todo.state != "open"
        return {} if is_left else action.changes(todo, calendar_of(todo.user_id).today(now()))

    if not (ids := _taken(picks, lambda todo: bool(todo.id or changes(todo)))):
        return Outcome("")
    own = set(ids)
    changed = list[int]()
    left = list[int]()

    def fields_for(todo: Todo) -> TodoFields:
        fields = changes(todo)
        if fields:
            changed.append(todo.id)
        if fields.get("state") == "done" and todo.id in own:
            left.append(count_unticked(todo.checklist))
        return fields

    folded = older if action.whole_fold else ()
    # To move a repeat to today picks no day for it. The next may fold it, as if it had come today.
    found = todos.edit_each(me(), ids, now(), fields_for, folded, may_fold=name == "today")
    if not found:
        raise Missing
    if not changed:
        return _unchanged([each for each in found if each in own], name)
    unticked = f", with {plural(sum(left), 'item')} unticked" if any(left) else ""
    return Outcome(f"{action.said}: {_named(changed, ids)}{unticked}")


def _unchanged(ids: Sequence[int], name: str) -> Outcome:
    """Says why an action found nothing to do, if it was for one row."""
    if len(ids) != 1:
        return Outcome("")
    todo = session.get_one(Todo, ids[0])
    if todo.state != "open":
        by = f", by {todo.closed_by}" if is_shared(todo) and todo.closed_by else ""
        return Outcome("", f"{quoted(todo.title)} is already {todo.state}{by}.")
    if name in _SNOOZES:
        return Outcome("", f"{quoted(todo.title)} is put off for longer already.")
    return Outcome("")


def _taken(picks: Sequence[Pick], is_worth_it: Callable[[Todo], bool]) -> list[int]:
    """An occurrence that an action would not change is left to arrive by itself."""
    ids, is_any_there = [], False
    for pick in picks:
        # One that has been deleted meanwhile must not hold up the rest.
        with suppress(Missing):
            if pick.at is None or is_worth_it(pick.look()):
                ids.append(pick.id if pick.at is None else pick.take().id)
            is_any_there = True
    if not is_any_there:
        raise Missing
    return ids


def _action(name: str) -> Action:
    if name != "date":
        return ACTIONS[clean_choice("do", name, ACTIONS)]
    if (day := date_in(request.form, "date")) is None:
        raise Invalid("date", "Choose the day to move them to.")
    return Action(f"Moved to {day_name(day)}", lambda todo, _: _due_on(todo, day), True)


def _dated(name: str, day: date) -> Action:
    if name not in ("done", "skip"):
        raise Invalid("closed_on", "Clear this day, or else press Done, Skip or Save.")
    action = ACTIONS[name]
    state = "done" if name == "done" else "skipped"
    return Action(
        f"{action.said} {day_name(day)}",
        lambda _, __: {"state": state, "closed_on": day},
        action.whole_fold,
    )


def _named(found: Sequence[int], ids: Sequence[int]) -> str:
    if not found:
        raise Missing
    picked = set(ids)
    if len(heads := [each for each in found if each in picked]) != 1:
        return plural(len(found), "to-do")
    title = session.scalars(sa.select(Todo.title).where(Todo.id == heads[0])).one()
    return quoted(title) + (f" and {len(found) - 1} older" if len(found) > 1 else "")
