"""Says what became of a day, for a task whose to-do carries on for days until it is done."""

from datetime import date, datetime

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.dates import long_date
from recurring.schedule import Place, start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.tasks.tally import Count, Tally, tally_of
from recurring.tasks.task import Task
from recurring.todos.todo import GONE_AT, Todo


def why_for_a_quota(user: User, task: Task, day: date, now: datetime) -> str | None:
    """Returns what the count made of a day, or None if the count has no bearing on it."""
    tally = tally_of(task, calendar_of(task), now, since=day)
    count = _count_on(tally, day)
    if count is None:
        return None
    said = _what_became_of(user, tally, count, day)
    if said is None or not count.wanted:
        return said
    return f"{said} {_progress(tally, count)}"


def why_for_a_chore(user: User, task: Task, day: date, now: datetime) -> str | None:
    """Says that an after-done task was done or on the list that day. Returns None if neither."""
    place = calendar_of(task).place(task.zone)
    if day > place.day_of(now):
        return None
    done = sa.select(Todo.id).where(
        Todo.task_id == task.id,
        visible_to(Todo, user.id),
        Todo.state == "done",
        Todo.not_deleted(),
        Todo.closed_at >= start_of(day, place),
        Todo.closed_at < start_of(day + DAY, place),
    )
    if session.scalar(done.limit(1)):
        return _("It was done that day.")
    return _on_the_list(user, task, place, day)


def _count_on(tally: Tally, day: date) -> Count | None:
    """Returns the count of the day's period, or None if the task was no quota at the time."""
    for count in (*tally.ended, *tally.newly_ended()):
        if count.first <= day <= count.last:
            return count
    if day < tally.count_on(tally.today).first or day < tally.first_day:
        return None
    return tally.count_on(day)


def _what_became_of(user: User, tally: Tally, count: Count, day: date) -> str | None:
    is_monthly = tally.rule.unit == "month"
    if day in tally.visits:
        return _("It was done that day.")
    if day in tally.passed_over:
        return _("It was skipped or deleted that day, which does not count toward the goal.")
    if day <= tally.today:
        said = _on_the_list(user, tally.task, tally.place, day)
        if said:
            return said
    done_before = sum(count.first <= visit < day for visit in tally.visits)
    if count.wanted and done_before >= count.wanted:
        if is_monthly:
            return _("The goal was met by then, so nothing is due until the next month.")
        return _("The goal was met by then, so nothing is due until the next week.")
    if tally.is_away(day) and tally.task.is_personal:
        return _("The person it is for is away that day, which lowers the goal.")
    if tally.is_away(day):
        return _("That day is in a vacation, which lowers the goal.")
    if tally.is_off(day):
        return _("That day is in a pause or a vacation, which lowers the goal.")
    if not tally.bounds.allows(day, tally.place) or day > tally.bounds.last_day:
        return _("The schedule leaves that day out.")
    if day > tally.today and not tally.task.is_halted:
        if is_monthly:
            return _("It will be on the list that day, unless the month’s goal is met by then.")
        return _("It will be on the list that day, unless the week’s goal is met by then.")
    return None


def _on_the_list(user: User, task: Task, place: Place, day: date) -> str | None:
    """Says when the to-do appeared that was open on `day`, or returns None if none was."""
    appeared_at = sa.func.coalesce(Todo.scheduled_for, Todo.created_at)
    day_end = start_of(day + DAY, place)
    query = sa.select(Todo.created_at, appeared_at).where(
        Todo.task_id == task.id,
        visible_to(Todo, user.id),
        Todo.created_at < day_end,
        appeared_at < day_end,
        GONE_AT.is_(None) | (start_of(day, place) <= GONE_AT),
    )
    found = session.execute(query.order_by(Todo.id).limit(1)).first()
    if found is None:
        return None
    appeared_on = place.day_of(max(found))
    if appeared_on == day:
        return _("It was added to the list that day.")
    return _("It was on the list, where it had been since {day}.", day=long_date(appeared_on))


def _progress(tally: Tally, count: Count) -> str:
    """Says how far the day's week or month got."""
    values = {"done": count.done, "wanted": count.wanted}
    is_over = count.last < tally.today
    if tally.rule.unit == "month":
        if is_over and count.owed:
            return _("That month fell short, with {done} of {wanted} done.", **values)
        if is_over:
            return _("That month ended with {done} of {wanted} done.", **values)
        if count.first > tally.today:
            return _("That month’s goal is {wanted}.", **values)
        return _("This month has {done} of {wanted} done.", **values)
    if is_over and count.owed:
        return _("That week fell short, with {done} of {wanted} done.", **values)
    if is_over:
        return _("That week ended with {done} of {wanted} done.", **values)
    if count.first > tally.today:
        return _("That week’s goal is {wanted}.", **values)
    return _("This week has {done} of {wanted} done.", **values)
