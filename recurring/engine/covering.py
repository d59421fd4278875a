"""Passes open to-dos to their task's cover, and back to whoever should have them.

Without this, plants that were left unwatered before a vacation would never reach the sitter.

None of it is recorded, so it never looks like a person's choice. Undo comes through here too.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of
from recurring.accounts.whereabouts import is_absent
from recurring.changes import recording
from recurring.engine.claimed import Claimed, due_of
from recurring.engine.taken_turns import assigned_by_hand
from recurring.schedule import stored
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import set_turns, workable
from recurring.tasks.roster import Roster, roster_of
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos import store
from recurring.todos.todo import ANYONE, Todo

OpenTodo = sa.Row[*tuple[Any, ...]]
_CAN_GO_BACK = (Todo.passed_from_id == ANYONE) | sa.exists().where(
    Member.id == Todo.passed_from_id, Member.list_id == Todo.list_id, Member.left_at.is_(None)
)


class Covering(NamedTuple):
    """How a task's cover stands on one day."""

    roster: Roster
    today: date
    is_held_up: bool
    """Whether no other to-do can come until the open one is closed."""

    def day_for(self, todo: OpenTodo) -> date | None:
        """Returns the day on which a to-do is to be done, or None if that has gone by."""
        day: date = self.today if todo.flexible else todo.due_date or self.today
        if day >= self.today:
            return day
        return self.today if self.is_held_up else None

    def reaches(self, todo: OpenTodo) -> bool:
        """Says whether the to-do is to be done on a day that is covered."""
        day = self.day_for(todo)
        return day is not None and self.roster.is_covered(day)

    def takes(self, todo: OpenTodo) -> bool:
        """Says whether the cover is to have a to-do. Someone who is here keeps what they have."""
        day = self.day_for(todo)
        if day is None or not self.roster.is_covered(day):
            return False
        if todo.assignee_id is None or todo.assignee_id in self.roster.member_ids:
            return True
        return is_absent(self.roster.calendar, todo.assignee_id, day)

    def keeps(self, todo: OpenTodo) -> bool:
        """Says whether the cover keeps a to-do. It can come on a covered day, and be due later."""
        if self.day_for(todo) is None:
            return False
        came_on = self.roster.day_of(todo.filled_for) if todo.filled_for else self.today
        return self.reaches(todo) or self.roster.is_covered(max(came_on, self.today))


class Passing(NamedTuple):
    """What decides where one task's open to-dos go."""

    after: Covering | None
    before: Covering | None
    """How its cover stood before a change. In a tick it is the same as `after`."""
    list_id: int | None
    turns: Turns
    wall: datetime
    """The local time now."""
    is_active: bool = True

    def may_be_lent(self, todo: OpenTodo) -> bool:
        """Says whether a to-do was the cover's only as cover, unless a person chose them for it."""
        before = self.before
        if before is None or todo.assignee_id != before.roster.cover_id:
            return False
        if todo.passed_from_id == todo.assignee_id:
            return False
        if todo.passed_from_id is None and todo.assignee_id in before.roster.member_ids:
            return False
        return before.is_held_up or before.keeps(todo)

    def new_cover_of(self, todo: OpenTodo) -> int | None:
        """Returns the cover, if a to-do passes to them now."""
        before = self.before
        after = self.after
        if not (after and self.is_active and after.takes(todo)):
            return None
        cover_id = after.roster.cover_id
        if before is after:
            passes = after.day_for(todo) == after.today
        else:
            passes = not (before and before.roster.cover_id == cover_id and before.reaches(todo))
        return cover_id if passes and cover_id != todo.assignee_id else None


def is_held_up_by_its_todo(task: Task | Claimed) -> bool:
    return task.if_open == "wait" or stored(task.schedule).waits_for_done


def covering_of(task: Task | Claimed, calendar: Calendar, now: datetime) -> Covering | None:
    """Returns how a task's cover stands, or None if it has none or nobody is ever away."""
    roster = roster_of(task, calendar) if task.cover_id else None
    if roster is None:
        return None
    return Covering(roster, roster.place.day_of(now), is_held_up_by_its_todo(task))


def passing_in_a_tick(
    task: Claimed, calendar: Calendar, turns: Turns | None, now: datetime
) -> Passing | None:
    """Returns what decides where a task's open to-dos go, or None if they stay whose they are."""
    covering = covering_of(task, calendar, now)
    if not (covering and covering.is_held_up and turns):
        return None
    return Passing(covering, covering, task.list_id, turns, calendar.local(now))


@contextmanager
def passing_at_once(tasks: Sequence[Task], now: datetime) -> Iterator[None]:
    """Passes open to-dos on or back, where the block changes who covers these tasks, or when."""
    before = _coverings(tasks, now)
    yield
    after = _coverings(tasks, now)
    passings = {}
    for task in tasks:
        if before.get(task) != after.get(task) and workable(task):
            calendar = calendar_of(task)
            passings[task.id] = Passing(
                after=after.get(task),
                before=before.get(task),
                list_id=task.list_id,
                turns=due_of(task, calendar).turns or Turns(()),
                wall=calendar.local(now),
                is_active=task.state == "active",
            )
    if moved_on := pass_open_todos(passings):
        with recording.suspended():
            for task in tasks:
                if task.id in moved_on:
                    set_turns(task, moved_on[task.id])
            bulk.flush_alike(tasks)


def _coverings(tasks: Sequence[Task], now: datetime) -> dict[Task, Covering | None]:
    return {
        task: covering_of(task, calendar_of(task), now)
        for task in tasks
        if task.cover_id and not task.deleted_at and workable(task)
    }


def open_todos_query(task_ids: Collection[int]) -> sa.Select[*tuple[Any, ...]]:
    """Returns a query for these tasks' open to-dos, with the columns that `Covering` reads."""
    whose = (Todo.id, Todo.task_id, Todo.list_id, Todo.assignee_id)
    when = (Todo.due_date, Todo.flexible, Todo.filled_for)
    return sa.select(*whose, *when).where(among(Todo.task_id, task_ids), Todo.is_open())


def given_to_their_covers(*conditions: sa.ColumnElement[bool]) -> set[int]:
    """Returns the ids of the open to-dos that a person chose to give to their task's cover."""
    with_cover = sa.select(Todo.id).join(Task, Task.id == Todo.task_id).where(*conditions)
    not_passed = (Todo.is_open(), Todo.assignee_id == Task.cover_id, Todo.passed_from_id.is_(None))
    return assigned_by_hand(session.scalars(with_cover.where(*not_passed)).all())


def pass_open_todos(by_task: Mapping[int, Passing]) -> dict[int, Turns]:
    """Gives each task's open to-dos to whoever should have them.

    Returns the new turns of each task for which that used one. The caller must store them.
    """
    if not by_task:
        return {}
    more = (Todo.scheduled_for, Todo.passed_from_id, _CAN_GO_BACK.label("can_go_back"))
    query = open_todos_query(by_task).add_columns(*more).order_by(Todo.id)
    found = session.execute(locked(query))
    todos = [each for each in found if each.list_id == by_task[each.task_id].list_id]
    lent = [each for each in todos if by_task[each.task_id].may_be_lent(each)]
    chosen_ids = assigned_by_hand([each.id for each in lent if each.passed_from_id is None])
    lent_ids = {each.id for each in lent} - chosen_ids

    rows = []
    moved_on: dict[int, Turns] = {}
    for todo in todos:
        passing = by_task[todo.task_id]
        if todo.id not in lent_ids:
            if cover_id := passing.new_cover_of(todo):
                rows.append(_row(todo, cover_id, todo.assignee_id or ANYONE))
        elif passing.after and passing.after.keeps(todo):
            if passing.after.roster.cover_id != todo.assignee_id:
                rows.append(_row(todo, passing.after.roster.cover_id, todo.passed_from_id))
        elif todo.can_go_back:
            rows.append(_row(todo, todo.passed_from_id or None))
        else:
            turns = moved_on.get(todo.task_id, passing.turns)
            member_id, moved_on[todo.task_id] = _next_turn(todo, turns, passing.wall)
            rows.append(_row(todo, member_id))
    if rows:
        with recording.suspended():
            store.change_each(rows)
    return moved_on


def _row(
    todo: OpenTodo, assignee_id: int | None, passed_from_id: int | None = None
) -> dict[str, int | None]:
    return {"id": todo.id, "assignee_id": assignee_id, "passed_from_id": passed_from_id}


def _next_turn(todo: OpenTodo, turns: Turns, wall: datetime) -> tuple[int | None, Turns]:
    """Gives a turn to a to-do that came as the cover's. Returns whose it is, and the turns then."""
    [member_id], later = turns._replace(owed=()).give_out([max(todo.filled_for or wall, wall)])
    # An extra to-do uses no turn, and one that was taken early uses its own when its time comes.
    if todo.scheduled_for is None or todo.filled_for in turns.owed:
        return member_id, turns
    return member_id, later._replace(owed=turns.owed)
