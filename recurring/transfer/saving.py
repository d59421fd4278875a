"""Writing an import. All is worked out by now, so the lock is held only for bulk inserts."""

from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter
from typing import Any

from recurring import bulk
from recurring.changes import recording
from recurring.db import Base, session
from recurring.engine.replacing import replace_reached
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.imported import remember
from recurring.todos.order import arrange
from recurring.transfer.arrivals import Arrivals, NewTodo, Row, basis_of
from recurring.transfer.items import refusal
from recurring.transfer.report import Report, TodoLine
from recurring.transfer.standing import add_what_is_due
from recurring.verbs.account import change_preferences
from recurring.verbs.acting import begin

_AT_ONCE = 2000
_OF_TODOS = [each.name for each in fields(NewTodo) if each.name != "place"]
_OF_TASKS = [each.name for each in Task.__table__.columns if each.name not in ("id", "version")]
_OF_RUNS = [each.name for each in Run.__table__.columns if each.name != "id"]


def complete(arrivals: Arrivals) -> None:
    """The last of the working out."""
    report, claimed = arrivals.report, set[object]()
    arrivals.known.keys.clear()
    _leave_out_adopted(arrivals)
    for todo in arrivals.todos:
        report.note_todo(TodoLine(todo.title or "", todo.state, todo.due_date, todo.due_time))
        if todo.task_id and todo.task_id > 0:
            # A task that is here already has a log of its own, which may hold that occurrence.
            todo.scheduled_for = None
        elif todo.task_id and todo.scheduled_for:
            if (todo.task_id, todo.scheduled_for) in claimed:
                raise refusal("The file has two to-dos for one occurrence of a task.")
            claimed.add((todo.task_id, todo.scheduled_for))
    report.lists = len(arrivals.lists)
    report.note_remarks(arrivals.remarks)
    add_what_is_due(arrivals)


def _leave_out_adopted(arrivals: Arrivals) -> None:
    """The file's copy of an occurrence gives way to the to-do that is still here."""
    here = {(new.id, todo.scheduled_for) for new in arrivals.tasks for todo in new.adopted}
    arrivals.todos[:] = (
        todo
        for todo in arrivals.todos
        if not todo.scheduled_for or (todo.task_id, todo.scheduled_for) not in here
    )


def save(arrivals: Arrivals) -> Report:
    """A dry run takes no lock and writes nothing."""
    user, now = arrivals.user, arrivals.now
    if arrivals.choices.dry_run:
        return arrivals.report
    tasks = [{name: vars(new.task).get(name) for name in _OF_TASKS} for new in arrivals.tasks]
    places = [
        (todo.place, index) for index, todo in enumerate(arrivals.todos) if todo.place is not None
    ]
    todos = [store.pack(rows) for rows in _todo_rows(arrivals)]
    begin(user, now)
    if basis_of(user) != arrivals.basis:
        raise refusal("Your account changed while the file was being read. Import it again.")
    if arrivals.settings:
        change_preferences(user, now, **arrivals.settings)
    session.add_all(arrivals.lists)
    session.flush()
    list_ids = {-number: each.id for number, each in enumerate(arrivals.lists, 1)}
    for row in tasks:
        row["list_id"] = list_ids.get(row["list_id"] or 0, row["list_id"])
    recording.added(Task, ids := _insert(Task, tasks))
    task_ids = {new.id: id for new, id in zip(arrivals.tasks, ids, strict=True)}
    _save_history(arrivals, task_ids)
    adopted = ((todo.id, task_ids[new.id]) for new in arrivals.tasks for todo in new.adopted)
    store.change_each([{"id": id, "task_id": task_id} for id, task_id in adopted])
    ids = store.add_imported(todos, list_ids, task_ids)
    if (order := [ids[index] for _, index in sorted(places)]) != sorted(order):
        arrange(order)
    remember(user, {key: task_ids[new.id] for new in arrivals.tasks for key in new.keys})
    replacing = (new for new in arrivals.tasks if new.replacing_since)
    replace_reached({task_ids[new.id]: new.replacing_since or now for new in replacing}, now)
    return arrivals.report


def _todo_rows(arrivals: Arrivals) -> Iterator[list[Row]]:
    """Gives the to-dos up as it goes, so that they are not in memory twice."""
    values, owner, todos = attrgetter(*_OF_TODOS), {"user_id": arrivals.user.id}, arrivals.todos
    while todos:
        yield [dict(zip(_OF_TODOS, values(each), strict=True)) | owner for each in todos[:_AT_ONCE]]
        del todos[:_AT_ONCE]


def _save_history(arrivals: Arrivals, task_ids: dict[int, int]) -> None:
    runs, pauses, held = list[Row](), list[Row](), list[Row]()
    blank = dict.fromkeys(_OF_RUNS) | {"user_id": arrivals.user.id}
    for new in arrivals.tasks:
        its = {"task_id": task_ids[new.id]}
        runs += [blank | each | its for each in new.runs]
        pauses += [each | its for each in new.pauses]
        held += [each | its for each in new.held_days]
    # Undo takes back what the import itself logged. Older history goes with its task.
    recording.added(Run, _insert(Run, [run for run in runs if run["created_at"] == arrivals.now]))
    older = [run for run in runs if run["created_at"] != arrivals.now]
    for model, rows in ((Run, older), (Pause, pauses), (HeldDay, held)):
        _insert(model, rows)


def _insert(model: type[Base], rows: list[Row]) -> list[int]:
    """Gives their ids, in the same order."""
    id: Any = model.__table__.c.id
    pieces = (rows[start : start + _AT_ONCE] for start in range(0, len(rows), _AT_ONCE))
    return sorted(row[0] for piece in pieces for row in bulk.insert_new(model, piece, id))
