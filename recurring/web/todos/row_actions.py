"""The one-click actions on one row or on several."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from flask import request

from recurring.accounts.ownership import find
from recurring.i18n import _
from recurring.invalid import Invalid, Missing, clean_choice
from recurring.schedule import resolve
from recurring.schedule.days import monday_of
from recurring.storage.db import session
from recurring.todos.fields import TodoFields, moved_to
from recurring.todos.finishing import Unfinished
from recurring.todos.placing import Placing
from recurring.todos.todo import Todo, is_showing
from recurring.verbs import late, occurrences, rows, todos
from recurring.verbs.answering import SNOOZE
from recurring.verbs.telling import already_closed, named
from recurring.web.htmx.form_values import date_in
from recurring.web.offline.queued import acted_at, arrival
from recurring.web.templating.phrases import for_me
from recurring.web.todos.picks import Pick, times_of
from recurring.web.visitor import me, now
from recurring.wording import Phrase, code_of, several

_EVENING = time(19)


class Action(NamedTuple):
    """A one-click action: its confirmation message, and the fields that it changes."""

    said: Phrase
    changes: Callable[[Todo, date], TodoFields]
    """Returns the fields to change, given the to-do and today's date in its list's time zone."""
    whole_fold: bool = False
    """If true, the action applies to the row's folded repeats too, and skips closed to-dos."""


def this_evening() -> datetime:
    calendar = me().calendar
    return resolve(datetime.combine(calendar.today(acted_at()), _EVENING), calendar.place().zone)


def _snoozed_until(todo: Todo, today: date, moment: datetime) -> TodoFields:
    """Returns the fields that snooze a to-do until `moment`, or {} if it is hidden until later."""
    if acted_at() < moment <= now():
        raise Invalid("do", _("The snooze was over before it could be saved."))
    # Snoozing never brings a to-do forward.
    is_snoozed_longer = todo.snoozed_until is not None and todo.snoozed_until > moment
    is_yet_to_come = not todo.id and todo.due_date == today
    comes_later = is_yet_to_come and todo.scheduled_for and todo.scheduled_for >= moment
    if is_snoozed_longer or comes_later or not is_showing(todo, today):
        return {}
    return {"snoozed_until": moment}


def _snoozed(todo: Todo, today: date) -> TodoFields:
    """Returns the fields that snooze a to-do until tomorrow, or {} if it is not showing yet."""
    return {"shows_on": today + timedelta(days=1)} if is_showing(todo, today) else {}


ACTIONS = {
    "done": Action(
        Phrase("action.done"), lambda todo, today: {} if todo.state == "done" else {"state": "done"}
    ),
    "yesterday": Action(
        Phrase("action.done_yesterday"),
        lambda todo, today: {"state": "done", "closed_on": today - timedelta(days=1)},
    ),
    "reopen": Action(Phrase("action.reopened"), lambda todo, today: {"state": "open"}),
    "flag": Action(Phrase("action.flagged"), lambda todo, today: {"flagged": True}),
    "unflag": Action(Phrase("action.unflagged"), lambda todo, today: {"flagged": False}),
    "close": Action(Phrase("action.done"), lambda todo, today: {"state": "done"}, whole_fold=True),
    "skip": Action(
        Phrase("action.skipped"), lambda todo, today: {"state": "skipped"}, whole_fold=True
    ),
    "today": Action(Phrase("action.moved_to_today"), moved_to, whole_fold=True),
    "tomorrow": Action(
        Phrase("action.moved_to_tomorrow"),
        lambda todo, today: moved_to(todo, today + timedelta(days=1)),
        whole_fold=True,
    ),
    "next_week": Action(
        Phrase("action.moved_to_monday"),
        lambda todo, today: moved_to(todo, monday_of(today) + timedelta(weeks=1)),
        whole_fold=True,
    ),
    "snooze": Action(Phrase("action.snoozed_until_tomorrow"), _snoozed, whole_fold=True),
    "hour": Action(
        Phrase("action.snoozed_for_an_hour"),
        lambda todo, today: _snoozed_until(todo, today, acted_at() + SNOOZE),
        whole_fold=True,
    ),
    "evening": Action(
        Phrase("action.snoozed_until_evening"),
        lambda todo, today: _snoozed_until(todo, today, this_evening()),
        whole_fold=True,
    ),
}
_SNOOZES = ("snooze", "hour", "evening")
_CLOSES_AS = {"done": "done", "close": "done", "yesterday": "done", "skip": "skipped"}


class Outcome(NamedTuple):
    """The result of an action. `why_not` may explain why nothing changed."""

    said: Phrase | None = None
    """The confirmation message, or None if nothing changed."""
    why_not: Phrase | None = None
    fold_left: int | None = None
    """If one fold was ticked, the id of the newest repeat that is left of it."""
    held_id: int | None = None
    """The id of the one to-do that was to be done, if it is missing an item that it needs."""


def act(picks: Sequence[Pick], name: str, closed_on: date | None = None) -> Outcome:
    """Applies the named action to the rows as a single change, so that one Undo reverts it all.

    `closed_on` backdates Done or Skip to that day.
    """
    if not picks:
        raise Invalid("pick", _("Select a to-do first."))
    if name == "delete":
        return _delete(picks)
    action = _dated(name, closed_on) if closed_on else _action(name)
    return apply(picks, name, action)


def _delete(picks: Sequence[Pick]) -> Outcome:
    ids = _taken(picks, is_worth_it=lambda todo: True)
    left_open: dict[int, Phrase] = {}
    deleted = todos.delete_each(me(), ids, now(), _older(picks), left_open)
    why_not = why_left_open(left_open)
    if why_not and not deleted:
        return Outcome(why_not=why_not)
    return Outcome(several(Phrase("change.deleted", what=named(deleted, ids)), why_not))


def mark_done_by(picks: Sequence[Pick], member_id: int, closed_on: date | None = None) -> Outcome:
    """Marks the rows done by a member, except those that are done already."""
    action = _dated("done", closed_on) if closed_on else ACTIONS["done"]

    def changes(todo: Todo, today: date) -> TodoFields:
        if todo.state == "done":
            return {}
        return action.changes(todo, today) | {"done_by_id": member_id}

    return apply(picks, "done", action._replace(changes=changes))


def apply(picks: Sequence[Pick], name: str, action: Action) -> Outcome:
    """Applies an action to the rows. `name` says which of `ACTIONS` it is, or is most like."""
    calendar_of = Placing(me()).calendar_of
    its_own = {pick.id for pick in picks if pick.is_its_own}

    def changes(todo: Todo) -> TodoFields:
        is_ticked_late = name == "close" and todo.state == "missed"
        is_left = action.whole_fold and todo.state != "open" and not is_ticked_late
        if is_left:
            return {}
        fields = action.changes(todo, calendar_of(todo.user_id).today(acted_at()))
        if not (arrival() and todo.id):
            return fields
        return late.as_of(todo, fields, acted_at(), now(), is_its_own=todo.id in its_own)

    ids = _taken(picks, is_worth_it=lambda todo: bool(changes(todo)))
    if not ids:
        return Outcome()
    folded = _older(picks) if action.whole_fold else ()
    fold_left = None
    if name in ("done", "yesterday") and len(ids) == 1:
        fold_left = _next_in_its_fold(ids[0])
    # Moving a single repeat to another day normally keeps it out of folds. "Today" does not count
    # as choosing a day, so the next repeat may still fold this one, as if it had arrived today.
    may_fold = name == "today"
    left_open: dict[int, Phrase] = {}
    found, said = rows.apply(
        me(),
        ids,
        now(),
        changes,
        action.said,
        folded=folded,
        may_fold=may_fold,
        left_open=left_open,
    )
    if not found:
        raise Missing
    why_not = why_left_open(left_open)
    if said:
        return Outcome(several(said, why_not), fold_left=fold_left)
    if not why_not:
        return _unchanged(list(set(ids).intersection(found)), name)
    if arrival():
        raise Unfinished(why_not)
    return Outcome(why_not=why_not, held_id=ids[0] if len(ids) == 1 else None)


def why_left_open(left_open: Mapping[int, Phrase]) -> Phrase | None:
    """Says what the latest of these to-dos is missing, and how many more were left open."""
    held = [why for _id, why in sorted(left_open.items()) if code_of(why) != "change.notices_stay"]
    notices = len(left_open) - len(held)
    return several(
        held[-1] if held else None,
        Phrase("change.left_open_too", count=len(held) - 1) if len(held) > 1 else None,
        Phrase("change.notices_stay", count=notices) if notices else None,
    )


def _older(picks: Sequence[Pick]) -> list[int]:
    return [id for pick in picks for id in pick.older]


def _next_in_its_fold(id: int) -> int | None:
    """Returns the id of the newest repeat that is folded under a to-do, if any is."""
    older = todos.older_in_its_fold(me(), find(Todo, me(), id), now())
    return older[0] if older else None


def _unchanged(ids: Sequence[int], name: str) -> Outcome:
    """Explains why an action changed nothing, if only one row was selected."""
    if len(ids) != 1:
        return Outcome()
    todo = session.get_one(Todo, ids[0])
    if todo.state != "open":
        why_not = already_closed(todo)
        if arrival() and todo.state != _CLOSES_AS.get(name):
            # A message would be gone as soon as the queue's next action was answered.
            raise Invalid("do", for_me(why_not))
        return Outcome(why_not=why_not)
    if name in _SNOOZES:
        return Outcome(why_not=Phrase("change.already_put_off", title=todo.title))
    return Outcome()


def _taken(picks: Sequence[Pick], is_worth_it: Callable[[Todo], bool]) -> list[int]:
    """Returns the picks' to-do ids, creating a to-do for each occurrence that `is_worth_it`.

    An occurrence that the action would not change is left for the tick to create at its usual time.
    """
    ids = [pick.id for pick in picks if pick.at is None]
    times = times_of(picks)
    found = occurrences.take_each(me(), times, now(), is_worth_it) if times else []
    if not (ids or found):
        raise Missing
    return ids + [todo.id for todo in found if todo.id]


def _action(name: str) -> Action:
    if name != "date":
        return ACTIONS[clean_choice("do", name, ACTIONS)]
    day = date_in(request.form, "date")
    if day is None:
        raise Invalid("date", _("Choose the day to move them to."))
    return Action(
        Phrase("action.moved_to", day=str(day)),
        lambda todo, today: moved_to(todo, day),
        whole_fold=True,
    )


def _dated(name: str, day: date) -> Action:
    """Returns Done or Skip, as an action that happened on an earlier day."""
    if name not in ("done", "skip"):
        raise Invalid("closed_on", _("Clear this day, or else press Done, Skip or Save."))
    action = ACTIONS[name]
    state = "done" if name == "done" else "skipped"
    return Action(
        Phrase(f"action.{state}_on", day=str(day)),
        lambda todo, today: {"state": state, "closed_on": day},
        action.whole_fold,
    )
