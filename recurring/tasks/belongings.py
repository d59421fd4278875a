"""Finds a member's to-dos, turns and covers in a list, which are handed on when they leave."""

from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.storage.db import count, session
from recurring.tasks.roster import ids_in_turns
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

MOST_TODOS_NAMED = 20


class Belongings(NamedTuple):
    """The titles of what is a member's."""

    todos: list[str]
    """The first of their open to-dos."""
    todo_count: int
    turns: list[str]
    personal: list[str]
    """The tasks that are for them alone."""
    covered: list[str]

    @property
    def is_empty(self) -> bool:
        return not any(self)


def open_todos_of(member: Member) -> tuple[sa.ColumnElement[bool], ...]:
    """Returns the conditions for a member's open to-dos, deleted or not."""
    return (
        Todo.user_id == member.household_id,
        Todo.assignee_id == member.id,
        Todo.state == "open",
    )


def belongings_of(member: Member) -> Belongings:
    theirs = (*open_todos_of(member), Todo.is_open())
    soonest = sa.select(Todo.title).where(*theirs).order_by(Todo.due_date.nulls_last(), Todo.id)
    titles = list(session.scalars(soonest.limit(MOST_TODOS_NAMED)))
    found = Belongings(titles, count(Todo, *theirs), turns=[], personal=[], covered=[])
    tasks = sa.select(Task.title, Task.turns, Task.personal, Task.cover_id).where(
        Task.list_id == member.list_id, Task.not_deleted(), Task.state != "finished"
    )
    for title, turns, personal, cover_id in session.execute(tasks.order_by(Task.id)):
        member_ids = set(ids_in_turns(turns))
        if personal and member_ids == {member.id}:
            found.personal.append(title)
        elif member.id in member_ids:
            found.turns.append(title)
        if cover_id == member.id:
            found.covered.append(title)
    return found
