"""Says what became of one to-do and of its reminders, for an answer to "why"."""

from datetime import UTC, date, datetime, time

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.i18n import N_, _
from recurring.i18n.dates import clock_time, long_date
from recurring.occurrences.record import ZONES_APART
from recurring.reminders.delivery import reminders_of
from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.tasks.log import closer_of, has_closing_time
from recurring.tasks.task import Task
from recurring.todos.todo import GONE_AT, Todo

_REMINDERS = {
    "pending": N_("A reminder has been waiting since {time} on {day}."),
    "sent": N_("A reminder was sent at {time} on {day}."),
    "failed": N_("A reminder failed at {time} on {day}."),
    "dropped": N_("A reminder was dropped at {time} on {day}."),
}


def todo_for(user: User, task: Task, day: date) -> Todo | None:
    """Returns the latest of the task's to-dos that were made for a day."""
    start = datetime.combine(day, time.min, UTC) - ZONES_APART
    end = datetime.combine(day, time.max, UTC) + ZONES_APART
    that_day = sa.select(Todo.id).where(
        Todo.task_id == task.id,
        Todo.filled_for.between(datetime.combine(day, time.min), datetime.combine(day, time.max)),
    )
    # Each of these has an index, without which the task's whole history would be read. The last
    # two find a flexible to-do that a new schedule gave a later day.
    places = (
        Todo.scheduled_for.between(start, end),
        Todo.scheduled_for.is_(None),
        Todo.is_open(),
        start <= GONE_AT,
    )
    ids = sa.union_all(*(that_day.where(each).correlate(None) for each in places))
    seen = sa.select(Todo).where(one_of(Todo.id, ids.scalar_subquery()), visible_to(Todo, user.id))
    return session.scalar(seen.order_by(Todo.id.desc()).limit(1))


def what_became_of(user: User, todo: Todo, day: date, now: datetime) -> str:
    """Returns a few sentences about the to-do for `day`."""
    sentences = []
    arrived_on = calendar_of(todo).today(todo.created_at)
    if arrived_on > day:
        sentences.append(_("It was added late, on {day}.", day=long_date(arrived_on)))
    sentences.append(_state_of(user, todo, day, now))
    return " ".join([*sentences, *_reminders(user, todo)])


def _state_of(user: User, todo: Todo, day: date, now: datetime) -> str:
    calendar = calendar_of(todo)
    if todo.deleted_at:
        return _("It was deleted on {day}.", day=long_date(calendar.today(todo.deleted_at)))
    if todo.closed_at and todo.state == "done":
        return _done(user, todo, user.calendar.local(todo.closed_at), day)
    if todo.has_lapsed:
        return _(
            "It was missed: it was still open when the next one was due. "
            "You can still mark it done."
        )
    if todo.closed_at:
        closed_on = long_date(calendar.today(todo.closed_at))
        if todo.state == "missed":
            return _("It was marked missed on {day}.", day=closed_on)
        return _("It was skipped on {day}.", day=closed_on)
    shows_on = todo.shows_on or todo.due_date
    if shows_on and shows_on > calendar.today(now):
        listed_on = shows_on if todo.flexible else max(shows_on, todo.due_date or shows_on)
        return _("It is under Upcoming, for {day}.", day=long_date(listed_on))
    return _("It is still open.")


def _done(user: User, todo: Todo, closed: datetime, day: date) -> str:
    credited = session.get(Member, todo.done_by_id) if todo.done_by_id else None
    name = closer_of(user, todo, credited.name if credited else None)
    if closed.date() == day and has_closing_time(user, todo):
        if name:
            return _("It was done by {name} at {time}.", name=name, time=clock_time(closed))
        return _("It was done at {time}.", time=clock_time(closed))
    if name:
        return _("It was done by {name} on {day}.", name=name, day=long_date(closed.date()))
    return _("It was done on {day}.", day=long_date(closed.date()))


def _reminders(user: User, todo: Todo) -> list[str]:
    """Returns a sentence for each of the to-do's reminders, with no repeats."""
    said = []
    for each in reminders_of(user, todo.id):
        at = user.calendar.local(each.tried_at or each.created_at)
        outcome = _(_REMINDERS[each.status], time=clock_time(at), day=long_date(at.date()))
        said.append(f"{outcome} {each.why or ''}".strip())
    return list(dict.fromkeys(said))
