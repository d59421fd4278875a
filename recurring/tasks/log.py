"""A task's log as its page shows it: each to-do with what became of it, and each other run."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import defer

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.paging import Page
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.fields import late_arrival
from recurring.todos.todo import DONE_BY, GONE_AT, Todo

# An extra to-do has no occurrence, and stands at the time when it was added.
STANDS_AT = sa.func.coalesce(Todo.scheduled_for, Todo.created_at)
WITHOUT_TEXT = (defer(Todo.notes), defer(Todo.checklist))


class Entry(NamedTuple):
    """One line of the log. It has a to-do, a run, or both."""

    todo: Todo | None
    run: Run | None
    closer: str | None
    """Who closed the to-do, if that is worth saying."""


class Completion(NamedTuple):
    at: datetime
    by: str | None


def todos_of(user: User) -> tuple[sa.ColumnElement[bool], ...]:
    """Returns the conditions for the to-dos of tasks that the user may see, leaving out notices."""
    return Todo.notice_about.is_(None), visible_to(Todo, user.id)


def log_page(user: User, task: Task, number: int, size: int) -> Page[Entry]:
    """Returns one page of the log, latest first, with one query.

    To-dos are never pruned, so it reaches further back than the runs do.
    """
    lines = _lines(user, task, most=number * size + 1)
    latest_first = (lines.c.at.desc(), lines.c.todo_id.desc(), lines.c.run_id.desc())
    in_order = sa.select(lines).order_by(*latest_first)
    # One row more than fits shows whether there is a next page.
    shown = in_order.offset((number - 1) * size).limit(size + 1).subquery()
    run_of_todo = (
        sa.select(Run.id)
        .where(Run.task_id == task.id, Run.scheduled_for == Todo.scheduled_for)
        .where(visible_to(Run, user.id))
        .correlate(Todo)
        .scalar_subquery()
    )
    query = (
        sa.select(Todo, Run, DONE_BY)
        .select_from(shown)
        .outerjoin(Todo, Todo.id == shown.c.todo_id)
        .outerjoin(Run, Run.id == sa.func.coalesce(shown.c.run_id, run_of_todo))
        .order_by(shown.c.at.desc(), shown.c.todo_id.desc(), shown.c.run_id.desc())
        .options(*WITHOUT_TEXT)
    )
    entries = []
    for todo, run, credited in session.execute(query):
        closer = closer_of(user, todo, credited) if todo else None
        entries.append(Entry(todo, run, closer))
    return Page(entries[:size], number, has_more=len(entries) > size)


def latest_completions(user: User, task: Task, count: int) -> list[Completion]:
    """Returns the last times that one of the task's to-dos was done, latest first."""
    latest = _done_latest_first(user, task).add_columns(DONE_BY).limit(count)
    completions = []
    for todo, credited in session.execute(latest):
        assert todo.closed_at
        completions.append(Completion(todo.closed_at, closer_of(user, todo, credited)))
    return completions


def last_done(user: User, task: Task) -> Todo | None:
    return session.scalar(_done_latest_first(user, task).limit(1))


def _done_latest_first(user: User, task: Task) -> sa.Select[Todo]:
    query = sa.select(Todo).where(Todo.task_id == task.id, *todos_of(user))
    done = query.where(Todo.state == "done", GONE_AT.is_not(None), Todo.not_deleted())
    return done.order_by(GONE_AT.desc(), Todo.id.desc()).options(*WITHOUT_TEXT)


def closer_of(user: User, todo: Todo, credited: str | None) -> str | None:
    """Returns the name of whoever closed a to-do, or None if it can only have been the user.

    `credited` is the member whom it counts for, such as the child for whom a parent marked it done.
    """
    if todo.user_id != user.id:
        if todo.state == "done" and credited:
            return credited
        return todo.closed_by
    # A private to-do may once have been shared.
    if todo.closed_by and not user.has_had_name(todo.closed_by):
        return todo.closed_by
    return None


def has_closing_time(user: User, todo: Todo) -> bool:
    """Says whether a to-do's time of closing can be trusted, and not only its day.

    One that is marked done for an earlier day takes the time of day at which it was marked, and
    has no `arrived_at`. Nor has one from an import or an earlier release, so those are trusted
    only if nobody has touched them on a later day.
    """
    if todo.arrived_at:
        return True
    if not (todo.closed_at and todo.touched_at):
        return False
    return user.calendar.today(todo.touched_at) <= user.calendar.today(todo.closed_at)


def received_late_at(todo: Todo) -> datetime | None:
    """Returns when a to-do's closing reached the server, if that was well after it was closed."""
    return todo.closed_at and todo.arrived_at and late_arrival(todo.closed_at, todo.arrived_at)


def _lines(user: User, task: Task, most: int) -> sa.Subquery:
    """Returns a subquery with a row for each to-do, and for each run that no to-do stands for.

    It may leave out any that is not among the `most` latest.
    """
    its_todos = (Todo.task_id == task.id, *todos_of(user))
    no_id = sa.cast(sa.null(), sa.BigInteger)
    todos = sa.select(STANDS_AT.label("at"), Todo.id.label("todo_id"), no_id.label("run_id"))
    has_its_todo = sa.exists().where(*its_todos, Todo.scheduled_for == Run.scheduled_for)
    added_an_extra = (
        Run.scheduled_for.is_(None) & Run.target.is_(None) & (Run.status == "succeeded")
    )
    runs = sa.select(Run.due_at, no_id, Run.id).where(
        Run.task_id == task.id, visible_to(Run, user.id), ~has_its_todo, ~added_an_extra
    )
    schedule = workable(task)
    if schedule and schedule.is_quota:
        # Its page lists its periods.
        runs = runs.where(Run.reason.is_distinct_from("short"))
    # An index has a task's occurrences in order, so the earlier ones are not read.
    scheduled = todos.where(*its_todos, Todo.scheduled_for.is_not(None))
    latest = scheduled.order_by(Todo.scheduled_for.desc()).limit(most).subquery()
    extras = todos.where(*its_todos, Todo.scheduled_for.is_(None))
    return sa.union_all(sa.select(latest), extras, runs).subquery()
