"""The routes for tasks, their occurrences and their runs."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from flask import g

from recurring import clock
from recurring.accounts.access import BeyondAccess, access_to
from recurring.accounts.ownership import find, lock, visible
from recurring.accounts.user import User
from recurring.api.activity import ActivitySchema, activity_of
from recurring.api.blueprint import caller, numbered, oldest_first, reads_todos, topic
from recurring.api.reach import calling_token, require_reach_of_action, with_usual_list
from recurring.api.shapes import PageNumber, list_of
from recurring.api.task_shapes import (
    DaySchema,
    HistorySchema,
    PauseSchema,
    RunSchema,
    SecretSchema,
    SkipSchema,
    TakeSchema,
    TaskChangeSchema,
    TaskFilter,
    TaskSchema,
    WhySchema,
    load_last_runs,
)
from recurring.api.todo_shapes import TodoSchema
from recurring.api.versions import Tagged, require_current, tagged
from recurring.forecast.why import why
from recurring.i18n import _
from recurring.storage.paging import page_of
from recurring.tasks.history import History, history_of
from recurring.tasks.leader_titles import load_leaders
from recurring.tasks.run import log_of
from recurring.tasks.task import OF_KIND, Task
from recurring.todos.tags import has_tag
from recurring.todos.todo import Todo
from recurring.verbs import late, occurrences
from recurring.verbs import tasks as verbs

routes = topic("tasks", "Recurring tasks and their runs.")


@routes.get("/tasks")
@routes.arguments(TaskFilter, location="query")
@routes.response(200, list_of(TaskSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List tasks, oldest first"""
    tasks = visible(Task, caller()).where(*(has_tag(Task.tags, tag) for tag in query["tag"]))
    if not calling_token().full:
        tasks = tasks.where(Task.automation.is_(False))
    if "health" in query:
        tasks = tasks.where(Task.health == query["health"])
    if "kind" in query:
        tasks = tasks.where(OF_KIND[query["kind"]])
    if "list_id" in query:
        tasks = tasks.where(Task.list_id == query["list_id"])
    page = oldest_first(Task, tasks, query["after"])
    load_leaders(page["items"])
    load_last_runs(page["items"])
    return page


@routes.post("/tasks")
@routes.arguments(TaskSchema)
@routes.response(201, TaskSchema)
def create(given: dict[str, Any]) -> Tagged[Task]:
    """Make a task"""
    require_reach_of_action(given)
    return tagged(verbs.add(caller(), clock.now(), **with_usual_list(given)))


@routes.get("/tasks/<int:id>")
@routes.response(200, TaskSchema)
def show(id: int) -> Tagged[Task]:
    """Get a task"""
    return tagged(find(Task, caller(), id))


@routes.patch("/tasks/<int:id>")
@routes.arguments(TaskChangeSchema)
@routes.response(200, TaskSchema)
def change(given: dict[str, Any], id: int) -> Tagged[Task]:
    """Change a task"""
    require_reach_of_action(given)
    task = _current(id)
    # TaskSchema reads the remarks from here as it writes the answer.
    g.remarks = verbs.edit(caller(), task, clock.now(), **given)
    return tagged(task)


@routes.delete("/tasks/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a task, keeping the to-dos it made"""
    verbs.delete(caller(), _current(id), clock.now())


@routes.post("/tasks/<int:id>/restore")
@routes.response(200, TaskSchema)
def restore(id: int) -> Tagged[Task]:
    """Bring back a task deleted within the last 30 days"""
    task = find(Task, caller(), id, deleted_too=True)
    verbs.restore(caller(), task, clock.now())
    return tagged(task)


@routes.post("/tasks/<int:id>/pause")
@routes.arguments(PauseSchema, required=False)
@routes.response(200, TaskSchema)
def pause(given: dict[str, Any], id: int) -> Tagged[Task]:
    """Pause a task, for good or until a day"""
    return _control(id, verbs.pause, **given)


@routes.post("/tasks/<int:id>/resume")
@routes.response(200, TaskSchema)
def resume(id: int) -> Tagged[Task]:
    """Resume a paused or stopped task, catching nothing up"""
    return _control(id, verbs.resume)


@routes.post("/tasks/<int:id>/take")
@routes.arguments(TakeSchema)
@routes.response(200, TodoSchema)
def take(given: dict[str, Any], id: int) -> Tagged[Todo]:
    """Make the to-do of an occurrence to come, or of one in the last 30 days that made none"""
    task = find(Task, caller(), id)
    if access_to(caller(), task) == "tick" and not given.get("done"):
        raise BeyondAccess(
            _("Your access here is only to check things off. For this one, send done as true.")
        )
    todo = late.take(caller(), task, given["at"], clock.now())
    if given.get("done"):
        late.act(caller(), todo, {"state": "done"}, clock.now())
    return tagged(todo)


@routes.post("/tasks/<int:id>/skip")
@routes.arguments(SkipSchema, required=False)
@routes.response(200, TaskSchema)
def skip(given: dict[str, Any], id: int) -> Tagged[Task]:
    """Pass over the next occurrence, or the one given"""
    return _control(id, occurrences.skip, **given)


@routes.post("/tasks/<int:id>/unskip")
@routes.response(200, TaskSchema)
def unskip(id: int) -> Tagged[Task]:
    """Take back the latest skip"""
    return _control(id, occurrences.unskip)


@routes.post("/tasks/<int:id>/run")
@routes.response(200, TaskSchema)
def run(id: int) -> Tagged[Task]:
    """Add the to-do, or queue the automation, now"""
    return _control(id, verbs.run_now)


@routes.post("/tasks/<int:id>/cancel")
@routes.response(200, TaskSchema)
def cancel(id: int) -> Tagged[Task]:
    """End the run that is going"""
    return _control(id, verbs.cancel)


@routes.get("/tasks/<int:id>/runs")
@routes.arguments(PageNumber, location="query")
@routes.response(200, list_of(RunSchema))
def runs(query: dict[str, Any], id: int) -> dict[str, Any]:
    """List a task's runs, latest first"""
    page = page_of(log_of(caller(), find(Task, caller(), id)), query["page"])
    return numbered(page)


@routes.get("/tasks/<int:id>/activity")
@routes.arguments(PageNumber, location="query")
@routes.response(200, list_of(ActivitySchema))
def activity(query: dict[str, Any], id: int) -> dict[str, Any]:
    """List who changed a task, when and how, latest first"""
    return activity_of(find(Task, caller(), id), query["page"])


@routes.get("/tasks/<int:id>/history")
@routes.response(200, HistorySchema)
def history(id: int) -> History:
    """Get a task's days, streaks and rate of completion"""
    reads_todos()
    task = find(Task, caller(), id)
    return history_of(caller(), task, clock.now())


@routes.get("/tasks/<int:id>/why")
@routes.arguments(DaySchema, location="query")
@routes.response(200, WhySchema)
def explain(query: dict[str, Any], id: int) -> dict[str, Any]:
    """Say what became of a task on a day"""
    reads_todos()
    task = find(Task, caller(), id)
    day = query["day"]
    return {"day": day, "answer": why(caller(), task, day, clock.now())}


@routes.get("/tasks/<int:id>/secret")
@routes.response(200, SecretSchema)
def secret(id: int) -> Task:
    """Get the secret that its requests are signed with, or a monitor's ping URL"""
    return find(Task, caller(), id)


def _control(
    id: int, verb: Callable[[User, Task, datetime], object], /, **given: Any
) -> Tagged[Task]:
    """Calls a verb on the task with this id, and returns the task as the answer."""
    task = find(Task, caller(), id)
    verb(caller(), task, clock.now(), **given)
    return tagged(task)


def _current(id: int) -> Task:
    """Locks and returns a task. Raises PreconditionFailed if the request's ETag is out of date."""
    task = find(Task, caller(), id)
    lock(caller(), task)
    require_current(task)
    return task
