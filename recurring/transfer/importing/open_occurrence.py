"""Finding the current occurrence of a series from another app: open there, or just closed."""

from datetime import date, datetime, time
from typing import NamedTuple

from recurring.occurrences.making import todo_values
from recurring.schedule import JUST, Occurrence, Place, resolve, start_of, stored, wall_of
from recurring.schedule.clock_changes import DAY
from recurring.tasks.fields import set_turns
from recurring.todos.checklist import as_stored, items_in
from recurring.transfer.dates import REAL_YEARS, day_of
from recurring.transfer.importing.draft import Draft, NewTask, NewTodo
from recurring.transfer.importing.task_state import TaskState
from recurring.transfer.items import Item


class _Due(NamedTuple):
    """The occurrence that an item's due date stands for."""

    occurrence: Occurrence
    is_on_rule: bool
    whole_day: bool


def state_of(draft: Draft, new: NewTask, item: Item) -> TaskState:
    """Returns the initial state of the task for another app's series.

    Also adds a to-do for the current occurrence if the task would not create it as it is in the
    file: that is, if it is overdue, closed, partly ticked, or on a date outside the schedule.
    """
    task = new.task
    now = draft.now
    calendar = draft.calendar_in(new.task.list_id)
    task_state = TaskState("paused" if item.paused else "active")
    schedule = stored(task.schedule)
    is_open = item.state == "open"
    place = schedule.where(calendar.place(task.zone))
    # A flexible chore is never overdue, so its task makes its first to-do.
    owes_nothing = item.paused or task.automation or schedule.is_flexible or not item.due_is_owed
    if is_open and owes_nothing:
        return task_state
    found = _occurrence(draft, new, item, place)
    if schedule.waits_for_done and not is_open:
        was_due = found.occurrence.at if found else now
        closed_at = min(item.closed_at or was_due, now)
        task_state.pending = schedule.after_done(closed_at, place)
    if found is None:
        if not is_open:
            today = Occurrence(now, calendar.local(now))
            todo = _add(draft, new, item, today, whole_day=True)
            todo.scheduled_for = None
        return task_state
    each = found.occurrence
    is_to_come = each.at > schedule.still_to_come(now, place, today_too=True)
    is_begun = any(done for _, done in item.checklist)
    if is_begun or not (is_open and found.is_on_rule and is_to_come):
        _add(draft, new, item, each, whole_day=found.whole_day)
        task_state.taken.append(each)
    return task_state


def _occurrence(draft: Draft, new: NewTask, item: Item, place: Place) -> _Due | None:
    """Returns the occurrence that the item's due date stands for, if there is one."""
    due = item.due
    if not due or due.year not in REAL_YEARS:
        return None
    schedule = stored(new.task.schedule)
    is_timed = isinstance(due, datetime)
    if isinstance(due, datetime):
        # `item.start` is in the task's zone. Any other due time is in the list's zone.
        zone = place.zone
        if item.start != due:
            zone = draft.calendar_in(new.task.list_id).place().zone
        at = resolve(due.replace(second=0, microsecond=0), zone)
    else:
        at = start_of(due, place)
    as_given = Occurrence(at, wall_of(at, place.zone))
    if schedule.waits_for_done:
        return _Due(as_given, is_on_rule=True, whole_day=not is_timed)

    day = as_given.wall.date()
    whole_day = schedule.rule.whole_day
    goes_by_day = whole_day or not is_timed
    since = start_of(day, place) if goes_by_day else at
    if item.done_through:
        since = max(since, _end_of(item.done_through, place))
    ahead = schedule.after(since - JUST, place)
    if item.done_through or day in item.passed_over:
        # The occurrence on the due date is closed or excluded, so find the next one that is not.
        for each in ahead:
            if each.wall.date() not in item.passed_over:
                return _Due(each, is_on_rule=True, whole_day=whole_day)
        return None
    named = next(ahead, None)
    if named and named.wall.date() == day and (goes_by_day or named.at == at):
        return _Due(named, is_on_rule=True, whole_day=whole_day)
    return _Due(as_given, is_on_rule=False, whole_day=not is_timed)


def _end_of(when: date | datetime, place: Place) -> datetime:
    """Returns the first instant after a local time, or after a whole day."""
    if isinstance(when, datetime):
        return resolve(when, place.zone) + 2 * JUST
    return resolve(datetime.combine(day_of(when) + DAY, time()), place.zone)


def _add(draft: Draft, new: NewTask, item: Item, each: Occurrence, *, whole_day: bool) -> NewTodo:
    """Adds the to-do of one occurrence to the draft, with the item's state and ticks."""
    values = todo_values(draft.calendar_in(new.task.list_id), new.task, each, whole_day, draft.now)
    del values["user_id"]
    del values["after_todo_id"]
    todo = NewTodo(**values, state=item.state)
    if new.task.turns:
        [todo.assignee_id], turns = new.task.its_turns.give_out([each.wall])
        set_turns(new.task, turns)
    steps = zip(items_in(todo.checklist), item.checklist, strict=False)
    todo.checklist = as_stored(
        [step._replace(done=done and not step.ask) for step, (_, done) in steps]
    )
    if item.state != "open":
        todo.closed_at = min(item.closed_at or each.at, draft.now)
    draft.hold_open_if_unfinished(todo)
    return draft.keep(todo, new.id)
