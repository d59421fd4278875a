"""Where another app's series stands: the occurrence that is open there, or was just closed."""

from datetime import date, datetime, time

from recurring.occurrences.making import todo_values
from recurring.schedule import JUST, Occurrence, Place, resolve, start_of, stored, wall_of
from recurring.schedule.clock_changes import DAY
from recurring.tasks.fields import set_turns
from recurring.todos.checklist import as_stored, items_in
from recurring.transfer.dates import REAL_YEARS, day_of
from recurring.transfer.importing.draft import Draft, NewTask, NewTodo
from recurring.transfer.importing.task_state import TaskState
from recurring.transfer.items import Item


def state_of(draft: Draft, new: NewTask, item: Item) -> TaskState:
    """Adds the to-do that the series would not make: a late, closed, begun or off-rule one."""
    task, now, calendar = new.task, draft.now, draft.calendar_in(new.task.list_id)
    task_state = TaskState("paused" if item.paused else "active")
    schedule, is_open = stored(task.schedule), item.state == "open"
    place = schedule.where(calendar.place(task.zone))
    if is_open and (item.paused or task.automation or not item.due_is_owed):
        return task_state
    found = _occurrence(draft, new, item, place)
    if schedule.waits_for_done and not is_open:
        closed = min(item.closed_at or (found[0].at if found else now), now)
        task_state.pending = schedule.after_done(closed, place)
    if found is None:
        if not is_open:
            today = Occurrence(now, calendar.local(now))
            _add(draft, new, item, today, whole_day=True).scheduled_for = None
        return task_state
    each, is_named, whole_day = found
    is_to_come = each.at > schedule.still_to_come(now, place, today_too=True)
    is_begun = any(done for _, done in item.checklist)
    if is_begun or not (is_open and is_named and is_to_come):
        _add(draft, new, item, each, whole_day)
        task_state.taken.append(each)
    return task_state


def _occurrence(
    draft: Draft, new: NewTask, item: Item, place: Place
) -> tuple[Occurrence, bool, bool] | None:
    """The one that its due date means, whether the rule names it, and whether it is a whole day."""
    if not (due := item.due) or due.year not in REAL_YEARS:
        return None
    schedule, is_timed = stored(new.task.schedule), isinstance(due, datetime)
    if isinstance(due, datetime):
        zone = place.zone if item.start == due else draft.calendar_in(new.task.list_id).place().zone
        at = resolve(due.replace(second=0, microsecond=0), zone)
    else:
        at = start_of(due, place)
    own, whole_day = Occurrence(at, wall_of(at, place.zone)), schedule.rule.whole_day
    if schedule.waits_for_done:
        return own, True, not is_timed
    since = at if is_timed and not whole_day else start_of(own.wall.date(), place)
    if item.done_through or own.wall.date() in item.passed_over:
        since = max(since, _end_of(item.done_through, place)) if item.done_through else since
        ahead = schedule.after(since - JUST, place)
        named = next((each for each in ahead if each.wall.date() not in item.passed_over), None)
        return (named, True, whole_day) if named else None
    named = next(schedule.after(since - JUST, place), None)
    is_that_day = named is not None and named.wall.date() == own.wall.date()
    if named and is_that_day and (whole_day or not is_timed or named.at == at):
        return named, True, whole_day
    return own, False, not is_timed


def _end_of(when: date | datetime, place: Place) -> datetime:
    if isinstance(when, datetime):
        return resolve(when, place.zone) + 2 * JUST
    return resolve(datetime.combine(day_of(when) + DAY, time()), place.zone)


def _add(draft: Draft, new: NewTask, item: Item, each: Occurrence, whole_day: bool) -> NewTodo:
    values = todo_values(draft.calendar_in(new.task.list_id), new.task, each, whole_day, draft.now)
    del values["user_id"]
    todo = NewTodo(**values, state=item.state)
    if new.task.turns:
        [todo.assignee_id], turns = new.task.its_turns.give_out([each.wall])
        set_turns(new.task, turns)
    steps = zip(items_in(todo.checklist), item.checklist, strict=False)
    todo.checklist = as_stored([step._replace(done=done) for step, (_, done) in steps])
    if item.state != "open":
        todo.closed_at = min(item.closed_at or each.at, draft.now)
    return draft.keep(todo, new.id)
