"""The wall's tiles: making them from to-dos and occurrences, and putting them in order."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from typing import Any

from recurring.accounts.looks import split_picture
from recurring.forecast.upcoming import Coming
from recurring.todos import views
from recurring.todos.checklist import Item
from recurring.todos.flexible import can_wait
from recurring.todos.todo import Todo


@dataclass
class Tile:
    """A to-do, or an occurrence that has none yet."""

    todo_id: int | None
    task_id: int | None
    scheduled_for: datetime | None
    text: str
    due_date: date | None
    due_time: time | None
    assignee_id: int | None
    can_wait: bool
    older: int = 0
    """How many earlier repeats are open behind it."""
    done: Todo | None = None
    points: int | None = None
    items: list[Item] = field(default_factory=list)
    fixed_items: set[int] = field(default_factory=set)
    """The ids of the items that someone else has ticked."""
    fixed_notes: set[int] = field(default_factory=set)
    needs_every_item: bool = False
    may_change: bool = True
    is_for_later: bool = False
    """Whether it comes again later in the day, as an evening dose does, and is not yet near."""
    later_done_at: datetime | None = None
    """When a later repeat was done, if this one nags, as a missed dose does."""
    gives_way_at: datetime | None = None
    """On a later day, when its task's next one takes its place."""

    @property
    def needs_confirming(self) -> bool:
        """Whether it could be taken for another of its task's tiles."""
        return self.is_for_later or self.later_done_at is not None

    @property
    def picks(self) -> list[str]:
        return picks_for(self.todo_id, self.task_id, self.scheduled_for)

    @property
    def picture(self) -> str:
        return split_picture(self.text)[0]

    @property
    def title(self) -> str:
        return split_picture(self.text)[1]


def picks_for(todo_id: int | None, task_id: int | None, at: datetime | None) -> list[str]:
    """Returns the names by which a form can `Pick` a tile: its to-do's id, and its occurrence.

    The second stays the same when the occurrence becomes a to-do.
    """
    picks = [str(todo_id)] if todo_id else []
    if task_id and at:
        picks.append(f"{task_id}@{int(at.timestamp())}")
    return picks


def tile_of_row(row: views.Row, day: date) -> Tile:
    return replace(tile_of_todo(row, day), older=len(row.older), later_done_at=row.later_done_at)


def tile_of_todo(todo: Todo | views.Row, day: date) -> Tile:
    return Tile(
        todo_id=todo.id,
        task_id=todo.task_id,
        scheduled_for=todo.scheduled_for,
        text=todo.title,
        due_date=None if todo.flexible or todo.notice else todo.due_date,
        due_time=todo.due_time,
        assignee_id=todo.assignee_id,
        can_wait=can_wait(todo, day),
    )


def tile_of_occurrence(coming: Coming) -> Tile:
    return Tile(
        todo_id=None,
        task_id=coming.task_id,
        scheduled_for=coming.at,
        text=coming.title,
        due_date=coming.day,
        due_time=coming.time,
        assignee_id=coming.assignee_id,
        can_wait=coming.flexible,
    )


def without_repeats(waiting: list[Tile], coming: list[Tile], day: date) -> list[Tile]:
    """Returns a later day's tiles. A task that comes again takes the place of its earlier ones.

    If it comes at a time of day, the latest of those stays until then. Otherwise a tap for last
    night's dishes, just after midnight, would close tonight's.
    """
    tiles = sorted([*waiting, *coming], key=sort_key)
    first = {each.task_id: each for each in reversed(tiles) if each.due_date == day}
    latest = {each.task_id: each for each in tiles if each.due_date and each.due_date < day}
    shown = []
    for tile in tiles:
        again = first.get(tile.task_id) if tile.task_id else None
        if again is None or tile.due_date == day:
            shown.append(tile)
        elif again.due_time is not None and tile is latest.get(tile.task_id):
            shown.append(replace(tile, gives_way_at=again.scheduled_for))
    return shown


def sort_key(tile: Tile) -> tuple[Any, ...]:
    """Returns what tiles are sorted by. A tick changes none of it, so no tile moves when hit."""
    due = (tile.due_date or date.max, tile.due_time or time.min)
    return tile.can_wait, due, tile.task_id is None, tile.task_id or tile.todo_id
