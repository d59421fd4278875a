"""Works out a transaction's events about to-dos, by comparing their states before and after it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.reminders.events.event import Event, instant_text
from recurring.storage.db import session
from recurring.storage.many_ids import for_ids
from recurring.storage.paging import in_pieces
from recurring.storage.session_state import Uncommitted, state_of
from recurring.todos.lists import TodoList
from recurring.todos.points.amounts import as_number
from recurring.todos.tags import tags_in
from recurring.todos.todo import DONE_BY, Todo, due_text

_AT_ONCE = 5000
_ON_BECOMING = {"open": "todo.reopened", "done": "todo.done", "missed": "todo.missed"}
# A channel's notice opens and closes as deliveries fail and arrive, so its events could cause
# each other without end.
_HAS_EVENTS = Todo.notice_about.is_distinct_from("channel")
_STATES = sa.select(Todo.id, Todo.user_id, Todo.state).where(_HAS_EVENTS).order_by(Todo.id)
_ASSIGNEE = sa.select(Member.name).where(Member.id == Todo.assignee_id).scalar_subquery()
_LIST = sa.select(TodoList.name).where(TodoList.id == Todo.list_id).scalar_subquery()
_DETAILS = sa.select(
    *(Todo.id, Todo.user_id, Todo.title, Todo.state, Todo.due_date, Todo.due_time),
    *(Todo.list_id, _LIST.label("list"), Todo.task_id, Todo.tags, Todo.flagged, Todo.points),
    *(Todo.assignee_id, _ASSIGNEE.label("assignee"), Todo.done_by_id, DONE_BY.label("done_by")),
    *(Todo.closed_by, Todo.closed_at, Todo.notice_about),
)
_DONE_BY_NOBODY = dict.fromkeys(("done_by_id", "done_by"))
_AS_IF_OPEN = {"state": "open", "closed_at": None, "closed_by": None}


class Happening(NamedTuple):
    """An event whose details have yet to be read."""

    todo_id: int
    owner_id: int
    type: str


def note_taking_back(ids: Collection[int]) -> None:
    """Notes done to-dos that are about to be erased, which leaves their occurrences open again."""
    state_of(session).uncommitted.taken_back.update(_details(ids))


def happenings(uncommitted: Uncommitted, owner_ids: Collection[int]) -> Iterator[Happening]:
    """Yields what has happened to these owners' to-dos, in order for each."""
    for id, todo in uncommitted.taken_back.items():
        if todo.user_id in owner_ids:
            yield Happening(id, todo.user_id, "todo.reopened")
    new_ids = set(uncommitted.new_todo_ids)
    for ids in in_pieces(sorted(new_ids | uncommitted.earlier_states.keys()), _AT_ONCE):
        found = session.connection().execute(*for_ids(_STATES, Todo.id, ids))
        for id, owner_id, state in found.all():
            if owner_id not in owner_ids:
                continue
            if id in new_ids:
                yield Happening(id, owner_id, "todo.added")
            earlier = "open" if id in new_ids else uncommitted.earlier_states[id]
            # Whoever acted on a tick must hear that it was taken back, whatever took its place.
            if earlier == "done" and state in ("skipped", "missed"):
                yield Happening(id, owner_id, "todo.reopened")
            if state != earlier and state in _ON_BECOMING:
                yield Happening(id, owner_id, _ON_BECOMING[state])


def events_for(uncommitted: Uncommitted, wanted: Collection[Happening]) -> dict[Happening, Event]:
    todos = _details({each.todo_id for each in wanted}) | uncommitted.taken_back
    events = {}
    for each in wanted:
        todo = todos[each.todo_id]
        facts = _facts(todo)
        # A to-do that was ticked as it was made is told of as two steps.
        if each.type in ("todo.added", "todo.reopened"):
            facts |= _AS_IF_OPEN
        if each.type != "todo.done":
            facts |= _DONE_BY_NOBODY
        events[each] = Event(each.type, f"todo {todo.id}", todo.title, facts)
    return events


def _details(ids: Collection[int]) -> dict[int, Any]:
    if not ids:
        return {}
    found: Sequence[Any] = session.connection().execute(*for_ids(_DETAILS, Todo.id, ids)).all()
    return {todo.id: todo for todo in found}


def _facts(todo: Any) -> dict[str, Any]:
    return {
        "id": todo.id,
        "state": todo.state,
        "due": due_text(todo.due_date, todo.due_time),
        "list_id": todo.list_id,
        "list": todo.list,
        "task_id": todo.task_id,
        "tags": tags_in(todo.tags),
        "flagged": todo.flagged,
        "points": as_number(todo.points),
        "assignee_id": todo.assignee_id,
        "assignee": todo.assignee,
        "done_by_id": todo.done_by_id,
        "done_by": todo.done_by,
        "closed_by": todo.closed_by or None,
        "closed_at": instant_text(todo.closed_at),
        "notice": todo.notice_about is not None,
    }
