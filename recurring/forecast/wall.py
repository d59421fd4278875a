"""Works out the wall: for each day, a column of tiles for each person and one for anyone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import defer

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.sitters import stay_of, without_absent_sitters
from recurring.accounts.user import User
from recurring.accounts.whereabouts import is_gone
from recurring.forecast.tiles import (
    Tile,
    sort_key,
    tile_of_occurrence,
    tile_of_row,
    tile_of_todo,
    without_repeats,
)
from recurring.forecast.upcoming import MAY_COME_BY, Ahead
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.log import WITHOUT_TEXT
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos import views
from recurring.todos.checklist import items_in
from recurring.todos.done_today import is_done_today
from recurring.todos.lists import TodoList
from recurring.todos.scope import Scope
from recurring.todos.ticking import may_add_note, may_change_item, may_tick
from recurring.todos.todo import Todo, is_showing

MOST_IN_A_COLUMN = 40
_MOST_OF_A_TASK = 4
_MOST_TASKS = 300
_NEAR = timedelta(hours=1)


@dataclass
class Column:
    member: Member | None
    """None is anyone."""
    is_away: bool = False
    starts_on: date | None = None
    """The first day of a sitter who has yet to come."""
    tiles: list[Tile] = field(default_factory=list)
    more: int = 0
    """How many open tiles did not fit."""
    done: int = 0
    total: int = 0
    """It counts the tiles that did not fit too, and those that can wait only once they are done."""


@dataclass
class Day:
    date: date
    starts_at: datetime
    ends_at: datetime
    columns: list[Column]

    @property
    def members(self) -> list[Member]:
        """Those who have a column, and so can have done something that day."""
        return [each.member for each in self.columns if each.member]


class Wall:
    """Reads a list's days with the same few statements, however much is on them."""

    def __init__(
        self,
        user: User,
        todo_list: TodoList,
        members: Sequence[Member],
        has_anyone: bool,
        now: datetime,
    ) -> None:
        """`members` get a column each. Other people's tiles are anyone's, or else left out."""
        self._user = user
        self._list = todo_list
        self._members = members
        self._has_anyone = has_anyone
        self._now = now
        self._calendar: Calendar = calendar_of(todo_list)
        self._today = self._calendar.today(now)
        # Only this list is in sight, so its day is the only one.
        zones = frozenset([self._calendar.zone])
        self._scope = Scope(user.id, self._today, zones, False, (), todo_list.id, only_today=False)

    def days(self, count: int) -> list[Day]:
        """Returns today, and the next days as they will be if nothing is done meanwhile."""
        dates = [self._today + timedelta(number) for number in range(count)]
        day_after = dates[-1] + timedelta(1)
        ahead = Ahead(
            self._user,
            self._scope,
            self._now,
            MAY_COME_BY,
            most=_MOST_TASKS,
            end=self._start_of(day_after),
            wall=datetime.combine(day_after, time()),
        )
        rows = views.every_open_row(self._scope)
        days = []
        left_over: list[Tile] = []
        for day in dates:
            expected = ahead.coming_on(day, ahead.forecasts, _MOST_OF_A_TASK)
            coming = [tile_of_occurrence(each) for each in expected]
            stored = [tile_of_row(row, day) for row in rows if is_showing(row, day)]
            if day == self._today:
                tiles = [*stored, *coming, *self._done_today()]
            else:
                tiles = without_repeats([*stored, *left_over], coming, day)
            left_over = [replace(each) for each in tiles if not each.todo_id]
            self._mark_later_times(day, tiles)
            ends_at = self._start_of(day + timedelta(1))
            days.append(Day(day, self._start_of(day), ends_at, self._columns(day, tiles)))
        self._add_details([tile for day in days for each in day.columns for tile in each.tiles])
        return days

    def _start_of(self, day: date) -> datetime:
        return start_of(day, self._calendar.place())

    def _done_today(self) -> Iterator[Tile]:
        done = visible(Todo, self._user).where(is_done_today(self._list, self._today))
        for todo in session.scalars(done.options(*WITHOUT_TEXT)):
            yield replace(tile_of_todo(todo, self._today), done=todo)

    def _mark_later_times(self, day: date, tiles: list[Tile]) -> None:
        """Marks the tiles that could be taken for their task's earlier one of the same day."""
        near = self._calendar.local(self._now + _NEAR).replace(tzinfo=None)
        seen = set()
        for tile in sorted(tiles, key=sort_key):
            tile.is_for_later = False
            if tile.task_id and tile.due_date == day and tile.due_time is not None:
                is_far = datetime.combine(day, tile.due_time) > near
                tile.is_for_later = is_far and tile.task_id in seen
                seen.add(tile.task_id)

    def _columns(self, day: date, tiles: list[Tile]) -> list[Column]:
        columns: dict[int | None, Column] = {
            each.id: Column(each, is_gone(self._calendar, each.id, day)) for each in self._members
        }
        present = without_absent_sitters(self._members, self._calendar, day)
        for each in self._members:
            if each in present:
                continue
            if self._has_anyone:
                # A sitter is no part of the family's wall outside their stay.
                del columns[each.id]
            elif (first := stay_of(each).first) > day:
                columns[each.id].starts_on = first
        shown = list(columns.values())
        if self._has_anyone:
            columns[None] = Column(None)
            shown.append(columns[None])
        for tile in sorted(tiles, key=sort_key):
            doer_id = tile.done.done_by_id if tile.done else None
            member_id = doer_id if doer_id and doer_id in columns else tile.assignee_id
            column = columns.get(member_id)
            if column is None and (self._has_anyone or tile.assignee_id is None):
                column = self._column_for_the_rest(columns)
            if column:
                column.tiles.append(tile)
        for column in shown:
            _count_and_cut(column)
        return shown

    def _column_for_the_rest(self, columns: dict[int | None, Column]) -> Column | None:
        """Returns anyone's column or, in a list that is one person's own, theirs."""
        if self._list.user_id == self._user.id:
            return columns[self._members[0].id]
        return columns.get(None)

    def _add_details(self, tiles: list[Tile]) -> None:
        """Reads the checklists and points of the tiles that are shown."""
        todos = _todos_by_id({each.todo_id for each in tiles if each.todo_id})
        task_ids = {each.task_id for each in tiles if each.task_id and not each.todo_id}
        query = sa.select(Task.id, Task.points, Task.checklist, Task.needs_every_item).where(
            among(Task.id, task_ids)
        )
        tasks = {each.id: each for each in session.execute(query)}
        for tile in tiles:
            if tile.todo_id in todos:
                self._add_from_todo(tile, todos[tile.todo_id])
            elif tile.task_id in tasks and not tile.todo_id:
                self._add_from_task(tile, tasks[tile.task_id])

    def _add_from_todo(self, tile: Tile, todo: Todo) -> None:
        tile.points = todo.points
        tile.needs_every_item = todo.needs_every_item
        tile.may_change = may_tick(self._user, todo, self._now)
        for item in todo.items:
            if not may_change_item(self._user, todo, item, self._now):
                tile.fixed_items.add(item.id)
            if item.ask and not may_add_note(self._user, todo, item, self._now):
                tile.fixed_notes.add(item.id)
            # Who ticked it, and when, may be from another list.
            tile.items.append(item.unsigned())

    def _add_from_task(self, tile: Tile, task: sa.Row[*tuple[Any, ...]]) -> None:
        assert tile.due_date
        tile.points = task.points
        tile.needs_every_item = task.needs_every_item
        seen = datetime.combine(tile.due_date, tile.due_time or time())
        formats = self._calendar.formats()
        tile.items = [
            item._replace(text=fill(item.text, seen, formats)) for item in items_in(task.checklist)
        ]


def _todos_by_id(ids: set[int]) -> dict[int | None, Todo]:
    query = sa.select(Todo).where(among(Todo.id, ids)).options(defer(Todo.notes))
    return {each.id: each for each in session.scalars(query)}


def _count_and_cut(column: Column) -> None:
    """Counts a column's tiles, and leaves out those that are too many: the done ones first."""
    tiles = column.tiles
    column.done = sum(bool(each.done) for each in tiles)
    column.total = sum(bool(each.done) or not each.can_wait for each in tiles)
    places = sorted(range(len(tiles)), key=lambda place: bool(tiles[place].done))
    column.tiles = [tiles[place] for place in sorted(places[:MOST_IN_A_COLUMN])]
    column.more = sum(not tiles[place].done for place in places[MOST_IN_A_COLUMN:])
