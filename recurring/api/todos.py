"""The routes for to-dos."""

from typing import Any, cast

from recurring import clock
from recurring.accounts.ownership import find
from recurring.api.activity import ActivitySchema, activity_of
from recurring.api.blueprint import caller, oldest_first, reads_todos, topic
from recurring.api.reach import with_usual_list
from recurring.api.shapes import PageNumber, list_of
from recurring.api.todo_shapes import (
    ClosedSchema,
    Filter,
    MoveSchema,
    TickSchema,
    TodoChangeSchema,
    TodoSchema,
)
from recurring.api.versions import Tagged, require_current, tagged
from recurring.i18n import _
from recurring.invalid import YEARS, Invalid
from recurring.todos.checklist import Entry, id_by_text
from recurring.todos.closed import next_by_id
from recurring.todos.fields import TodoFields
from recurring.todos.finishing import Unfinished
from recurring.todos.search import oldest_found
from recurring.todos.tags import has_tag
from recurring.todos.todo import LIST_ID, STATES, Todo
from recurring.verbs import late
from recurring.verbs import todos as verbs
from recurring.wording import Phrase

routes = topic("todos", "The items on the list.")
routes.before_request(reads_todos)


@routes.get("/todos")
@routes.arguments(Filter, location="query")
@routes.response(200, list_of(TodoSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List to-dos, oldest first, after catching up the account's tasks"""
    state = query["state"]
    is_filtered = any(query.get(name) for name in ("q", "list_id", "task_id", "tag"))
    if state != "open" and not is_filtered:
        # Sorting all that matches would read the whole history for each page of it.
        states = STATES if state == "all" else [state]
        return oldest_first(Todo, next_by_id(caller(), states, query["after"]), query["after"])

    which = [has_tag(Todo.tags, tag) for tag in query["tag"]]
    if "list_id" in query:
        list_id = LIST_ID if state == "open" else Todo.list_id
        which.append(list_id == query["list_id"])
    if "task_id" in query:
        which.append(Todo.task_id == query["task_id"])
    if state != "all":
        which.append(Todo.state == state)
    text = query.get("q", "")
    todos = oldest_found(text, caller(), query["after"], *which, only_open=state == "open")
    return oldest_first(Todo, todos, query["after"])


@routes.post("/todos")
@routes.arguments(TodoSchema)
@routes.response(201, TodoSchema)
def create(given: dict[str, Any]) -> Tagged[Todo]:
    """Add a to-do"""
    fields = _with_stated_time(with_usual_list(given), None)
    return tagged(verbs.add(caller(), clock.now(), **fields))


@routes.get("/todos/<int:id>")
@routes.response(200, TodoSchema)
def show(id: int) -> Tagged[Todo]:
    """Get a to-do"""
    return tagged(find(Todo, caller(), id))


@routes.patch("/todos/<int:id>")
@routes.arguments(TodoChangeSchema)
@routes.response(200, TodoSchema)
def change(given: dict[str, Any], id: int) -> Tagged[Todo]:
    """Change a to-do"""
    todo = _current(id)
    late.act(caller(), todo, _with_stated_time(given, todo), clock.now())
    return tagged(todo)


@routes.delete("/todos/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a to-do"""
    verbs.delete(caller(), _current(id), clock.now())


@routes.post("/todos/<int:id>/restore")
@routes.response(200, TodoSchema)
def restore(id: int) -> Tagged[Todo]:
    """Bring back a deleted to-do"""
    todo = find(Todo, caller(), id, deleted_too=True)
    verbs.restore(caller(), todo, clock.now())
    return tagged(todo)


@routes.post("/todos/<int:id>/tick")
@routes.arguments(TickSchema)
@routes.response(200, TodoSchema)
def tick_item(given: dict[str, Any], id: int) -> Tagged[Todo]:
    """Tick, untick or fill in one checklist item, and leave the others as they are"""
    todo = find(Todo, caller(), id)
    if "id" in given:
        item_id = given["id"]
    elif "text" in given:
        item_id = id_by_text(todo.checklist, given["text"], given["nth"])
    else:
        raise Invalid("id", _("Give the item’s id or its text."))
    entry = Entry(done=given["done"])
    if given.get("value") is not None:
        if not given["done"]:
            raise Invalid("value", _("A value checks its item off, so done cannot be false."))
        entry["value"] = given["value"]
    if "note" in given:
        entry["note"] = given["note"]
    verbs.enter(caller(), todo, {item_id: entry}, clock.now())
    return tagged(todo)


@routes.post("/todos/<int:id>/move")
@routes.arguments(MoveSchema)
@routes.response(200, TodoSchema)
def move(given: dict[str, int], id: int) -> Tagged[Todo]:
    """Put a to-do just before or just after another"""
    todo = find(Todo, caller(), id)
    if len(given) != 1:
        raise Invalid("before", _("Give either before or after."))
    [(side, other)] = given.items()
    verbs.move_beside(caller(), todo, find(Todo, caller(), other), side == "after", clock.now())
    return tagged(todo)


@routes.post("/todos/<int:id>/done-all")
@routes.response(200, ClosedSchema)
def done_all(id: int) -> dict[str, Any]:
    """Mark a to-do done, with the older repeats that are folded behind it"""
    older = verbs.older_in_its_fold(caller(), find(Todo, caller(), id), clock.now())
    left_open: dict[int, Phrase] = {}
    ids = verbs.close_each(caller(), [id, *older], "done", clock.now(), left_open)
    if left_open and not ids:
        raise Unfinished(left_open[max(left_open)])
    if not left_open:
        return {"ids": ids}
    return {"ids": ids, "left_open": [{"id": id, "why": why} for id, why in left_open.items()]}


@routes.post("/todos/<int:id>/skip-older")
@routes.response(200, ClosedSchema)
def skip_older(id: int) -> dict[str, Any]:
    """Skip the older repeats that are folded behind a to-do"""
    older = verbs.older_in_its_fold(caller(), find(Todo, caller(), id), clock.now())
    return {"ids": verbs.close_each(caller(), older, "skipped", clock.now())}


@routes.get("/todos/<int:id>/activity")
@routes.arguments(PageNumber, location="query")
@routes.response(200, list_of(ActivitySchema))
def activity(query: dict[str, Any], id: int) -> dict[str, Any]:
    """List who changed a to-do, when and how, latest first"""
    return activity_of(find(Todo, caller(), id), query["page"])


def _with_stated_time(given: dict[str, Any], todo: Todo | None) -> TodoFields:
    """Returns the fields to save. Drops `closed_at` if it is null or equals the stored value."""
    fields = cast(TodoFields, given.copy())
    closed_at = fields.pop("closed_at", None)
    current = todo.closed_at if todo else None
    if closed_at is None or closed_at == current:
        return fields
    if closed_at.year not in YEARS:
        raise Invalid("closed_at", _("The time it was done must be in the years 1970 to 2199."))
    if current is None and "state" not in fields:
        raise Invalid("closed_at", _("This to-do is open. Send its new state too."))
    fields["closed_at"] = closed_at
    return fields


def _current(id: int) -> Todo:
    """Locks and returns a to-do. Raises PreconditionFailed if the request's ETag is out of date."""
    todo = find(Todo, caller(), id)
    verbs.lock_todo(caller(), todo)
    require_current(todo)
    return todo
