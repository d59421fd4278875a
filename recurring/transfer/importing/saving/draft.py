"""Writing an import. All is worked out by now, so the lock is held only for bulk inserts."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from operator import attrgetter

from recurring.accounts.user import User
from recurring.changes import recording
from recurring.engine.catch_up import catch_up_account, handle_due
from recurring.tasks.history import HeldDay
from recurring.tasks.output import require_room_for, weigh
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.imported import ImportedRow, remember
from recurring.todos.order import arrange
from recurring.todos.todo import Todo
from recurring.transfer.importing.draft import Draft, NewTodo, Row, basis_of
from recurring.transfer.importing.report import Report, TodoLine
from recurring.transfer.importing.saving.changes import save_changes
from recurring.transfer.importing.saving.inserting import AT_ONCE, insert
from recurring.transfer.importing.saving.lists import households_in, save_lists
from recurring.transfer.items import refusal
from recurring.transfer.properties import save_properties
from recurring.verbs.accounts import vacations
from recurring.verbs.accounts.preferences import change_preferences
from recurring.verbs.acting import begin

_OF_TODOS = [each.name for each in fields(NewTodo) if each.name in Todo.__table__.c]
_OF_TASKS = [each.name for each in Task.__table__.columns if each.name not in ("id", "version")]
_OF_RUNS = [each.name for each in Run.__table__.columns if each.name != "id"]


def complete(draft: Draft) -> None:
    """Finishes what can be done with no lock: the limits, and the report."""
    report, claimed = draft.report, set[object]()
    draft.output = weigh((new.task for new in draft.tasks), draft.calendar.date_format)
    require_room_for(draft.output, draft.user, hold=False)
    draft.known.keys.clear()
    _leave_out_adopted(draft)
    for todo in draft.todos:
        list_name = draft.lists.name_of(todo.list_id)
        line = TodoLine(todo.title or "", todo.state, todo.due_date, todo.due_time, list_name)
        report.note_todo(line)
        if todo.task_id and todo.task_id > 0:
            # A task that is here already has a log of its own, which may hold that occurrence.
            todo.scheduled_for = None
        elif todo.task_id and todo.scheduled_for:
            if (todo.task_id, todo.scheduled_for) in claimed:
                raise refusal("The file has two to-dos for one occurrence of a task.")
            claimed.add((todo.task_id, todo.scheduled_for))
    report.lists = len(draft.lists.made)
    draft.lists.note_members()
    report.note_remarks(draft.remarks)


def _leave_out_adopted(draft: Draft) -> None:
    """The file's copy of an occurrence gives way to the to-do that is still here."""
    here = {(new.id, todo.scheduled_for) for new in draft.tasks for todo in new.adopted}
    draft.todos[:] = (
        todo
        for todo in draft.todos
        if not todo.scheduled_for or (todo.task_id, todo.scheduled_for) not in here
    )


def save(draft: Draft) -> Report:
    """A dry run takes no lock and writes nothing."""
    user, now = draft.user, draft.now
    if draft.choices.dry_run:
        return draft.report
    tasks: list[Row] = [
        {name: vars(new.task).get(name) for name in _OF_TASKS} for new in draft.tasks
    ]
    places = [
        (todo.place, index) for index, todo in enumerate(draft.todos) if todo.place is not None
    ]
    digests = [todo.digests for todo in draft.todos]
    properties = [todo.properties for todo in draft.todos]
    todos = [store.pack(rows) for rows in _todo_rows(draft)]
    if draft.settings or draft.changes:
        # They may move its tasks, whose backlog must not be written under the import's lock.
        catch_up_account(user, now)
    begin(user, now)
    if basis_of(user) != draft.basis:
        raise refusal("Your account changed while the file was being read. Import it again.")
    require_room_for(draft.output, user)
    if draft.settings:
        change_preferences(user, now, **draft.settings)
        for first, last in draft.calendar.planned(now):
            vacations.plan(user, first, last, now)
    real, households = save_lists(user, draft.lists, now), households_in(draft.lists)
    for row in tasks:
        row["user_id"] = real.households.get(households.get(row["list_id"], 0), user.id)
        row["list_id"] = real.lists.get(row["list_id"] or 0, row["list_id"])
        turns = (real.members.get(id, id) for id in map(int, (row["turns"] or "").split()))
        row["turns"] = " ".join(map(str, turns)) or None
    recording.added(Task, ids := insert(Task, tasks))
    task_ids = {new.id: id for new, id in zip(draft.tasks, ids, strict=True)}
    _save_history(draft, task_ids, [row["user_id"] for row in tasks])
    adopted = ((todo.id, task_ids[new.id]) for new in draft.tasks for todo in new.adopted)
    store.change_each([{"id": id, "task_id": task_id} for id, task_id in adopted])
    real_ids = {"user_id": real.households, "list_id": real.lists, "task_id": task_ids}
    real_ids |= {"assignee_id": real.members, "credited_id": real.members}
    ids = store.add_imported(todos, real_ids)
    if (order := [ids[index] for _, index in sorted(places)]) != sorted(order):
        arrange(order)
    remember(user, {key: task_ids[new.id] for new in draft.tasks for key in new.keys})
    save_properties(user, {id: lines for id, lines in zip(ids, properties, strict=True) if lines})
    _save_digests(user, "todo_id", zip(ids, digests, strict=True))
    _save_digests(user, "task_id", ((task_ids[new.id], new.digests) for new in draft.tasks))
    if not user.is_inactive(now):
        # To a task, the time since its file was made is an outage. What is too much for one
        # transaction arrives with the next tick or read.
        todo_tasks = [task_ids[new.id] for new in draft.tasks if not new.task.automation]
        handle_due(todo_tasks, now, after_outage=True)
    save_changes(user, draft.changes, now)
    return draft.report


def _save_digests(user: User, column: str, digests: Iterable[tuple[int, str]]) -> None:
    rows = ({column: id, "user_id": user.id, "digests": each} for id, each in digests if each)
    while piece := list(islice(rows, AT_ONCE)):
        insert(ImportedRow, piece)


def _todo_rows(draft: Draft) -> Iterator[list[Row]]:
    """Gives the to-dos up as it goes, so that they are not in memory twice."""
    values, todos = attrgetter(*_OF_TODOS), draft.todos
    households, own = households_in(draft.lists), draft.user.id
    while todos:
        yield [
            dict(
                zip(_OF_TODOS, values(each), strict=True), user_id=households.get(each.list_id, own)
            )
            for each in todos[:AT_ONCE]
        ]
        del todos[:AT_ONCE]


def _save_history(draft: Draft, task_ids: dict[int, int], owner_ids: list[int]) -> None:
    runs, pauses, held = list[Row](), list[Row](), list[Row]()
    blank = dict.fromkeys(_OF_RUNS)
    for new, owner_id in zip(draft.tasks, owner_ids, strict=True):
        its = {"task_id": task_ids[new.id]}
        # What it ran while it was an automation stays private.
        runs += [
            blank | each | its | {"user_id": draft.user.id if each.get("target") else owner_id}
            for each in new.runs
        ]
        pauses += [each | its for each in new.pauses]
        held += [each | its for each in new.held_days]
    # Undo takes back what the import itself logged. Older history goes with its task.
    recording.added(Run, insert(Run, [run for run in runs if run["created_at"] == draft.now]))
    older = [run for run in runs if run["created_at"] != draft.now]
    for model, rows in ((Run, older), (Pause, pauses), (HeldDay, held)):
        insert(model, rows)
