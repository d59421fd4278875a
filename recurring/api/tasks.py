from collections.abc import Callable
from datetime import datetime
from typing import Any

from recurring import clock
from recurring.accounts.ownership import find, owned
from recurring.accounts.user import User
from recurring.api.blueprint import caller, link_with, oldest_first, topic
from recurring.api.shapes import After, PageNumber, list_of
from recurring.api.task_shapes import (
    DaySchema,
    HistorySchema,
    PauseSchema,
    RunSchema,
    SecretSchema,
    TaskChangeSchema,
    TaskSchema,
    WhySchema,
)
from recurring.db import session
from recurring.engine.catch_up import catch_up_account
from recurring.engine.why import why
from recurring.paging import page_of
from recurring.tasks.fields import add_task
from recurring.tasks.history import History, history_of
from recurring.tasks.run import runs_of
from recurring.tasks.task import Task
from recurring.verbs import tasks as controls

routes = topic("tasks", "Recurring tasks and their runs.")


@routes.get("/tasks")
@routes.arguments(After, location="query")
@routes.response(200, list_of(TaskSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List tasks, oldest first"""
    return oldest_first(Task, owned(Task, caller()), query["after"])


@routes.post("/tasks")
@routes.arguments(TaskSchema)
@routes.response(201, TaskSchema)
def create(given: dict[str, Any]) -> Task:
    """Make a task"""
    task = add_task(caller(), clock.now(), **given)
    session.commit()
    return task


@routes.get("/tasks/<int:id>")
@routes.response(200, TaskSchema)
def show(id: int) -> Task:
    """Get a task"""
    return find(Task, caller(), id)


@routes.patch("/tasks/<int:id>")
@routes.arguments(TaskChangeSchema)
@routes.response(200, TaskSchema)
def change(given: dict[str, Any], id: int) -> Task:
    """Change a task"""
    return _control(id, controls.edit, **given)


@routes.delete("/tasks/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a task, keeping the to-dos it made"""
    _control(id, controls.delete)


@routes.post("/tasks/<int:id>/restore")
@routes.response(200, TaskSchema)
def restore(id: int) -> Task:
    """Bring back a task deleted within the last day"""
    task = find(Task, caller(), id, deleted_too=True)
    controls.restore(caller(), task, clock.now())
    session.commit()
    return task


@routes.post("/tasks/<int:id>/pause")
@routes.arguments(PauseSchema, required=False)
@routes.response(200, TaskSchema)
def pause(given: dict[str, Any], id: int) -> Task:
    """Pause a task, for good or until a day"""
    return _control(id, controls.pause, **given)


@routes.post("/tasks/<int:id>/resume")
@routes.response(200, TaskSchema)
def resume(id: int) -> Task:
    """Resume a paused or stopped task, catching nothing up"""
    return _control(id, controls.resume)


@routes.post("/tasks/<int:id>/skip")
@routes.response(200, TaskSchema)
def skip(id: int) -> Task:
    """Pass over the next occurrence"""
    return _control(id, controls.skip_next)


@routes.post("/tasks/<int:id>/unskip")
@routes.response(200, TaskSchema)
def unskip(id: int) -> Task:
    """Take back the latest skip"""
    return _control(id, controls.unskip)


@routes.post("/tasks/<int:id>/run")
@routes.response(200, TaskSchema)
def run(id: int) -> Task:
    """Add the to-do, or queue the automation, now"""
    return _control(id, controls.run_now)


@routes.get("/tasks/<int:id>/runs")
@routes.arguments(PageNumber, location="query")
@routes.response(200, list_of(RunSchema))
def runs(query: dict[str, Any], id: int) -> dict[str, Any]:
    """List a task's runs, latest first"""
    page = page_of(runs_of(find(Task, caller(), id)), query["page"])
    return {"items": page.items, "next": link_with(page=page.number + 1) if page.has_more else None}


@routes.get("/tasks/<int:id>/history")
@routes.response(200, HistorySchema)
def history(id: int) -> History:
    """Get a task's days, streaks and rate of completion"""
    return history_of(find(Task, caller(), id), caller().today(clock.now()))


@routes.get("/tasks/<int:id>/why")
@routes.arguments(DaySchema, location="query")
@routes.response(200, WhySchema)
def explain(query: dict[str, Any], id: int) -> dict[str, Any]:
    """Say what became of a task on a day"""
    catch_up_account(caller(), clock.now())
    return query | {"answer": why(caller(), find(Task, caller(), id), query["day"], clock.now())}


@routes.get("/tasks/<int:id>/secret")
@routes.response(200, SecretSchema)
def secret(id: int) -> Task:
    """Get the secret that the task's requests are signed with"""
    return find(Task, caller(), id)


def _control(id: int, verb: Callable[[User, Task, datetime], object], /, **given: Any) -> Task:
    task = find(Task, caller(), id)
    verb(caller(), task, clock.now(), **given)
    session.commit()
    return task
