"""Saving a draft. The slow work is already done, so the lock is held mainly for bulk inserts."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from operator import attrgetter

from recurring.accounts.user import User
from recurring.changes import recording
from recurring.engine.catch_up import catch_up_account, handle_due
from recurring.engine.next_run import NextRuns
from recurring.engine.quotas.recounting import quotas_among, recount_by_id
from recurring.i18n import _
from recurring.notices.jobs import title_for
from recurring.notices.links import relinked
from recurring.storage.db import session
from recurring.tasks.history import HeldDay
from recurring.tasks.output import require_room_for
from recurring.tasks.pauses import Pause
from recurring.tasks.run import Run
from recurring.tasks.tally import EndedPeriod
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.imported import ImportedRow, remember
from recurring.todos.order import arrange
from recurring.todos.todo import Todo
from recurring.transfer.importing.draft import Draft, NewTodo, Row, basis_of
from recurring.transfer.importing.report import Report
from recurring.transfer.importing.saving.changes import move_monitors, save_changes
from recurring.transfer.importing.saving.inserting import AT_ONCE, insert
from recurring.transfer.importing.saving.links import ImportedLinks
from recurring.transfer.importing.saving.lists import (
    RealIds,
    follow_who_is_here,
    owners_in,
    save_lists,
)
from recurring.transfer.importing.saving.payouts import save_payouts, with_points_already
from recurring.transfer.items import refusal
from recurring.transfer.properties import save_occurrence_properties, save_properties
from recurring.verbs.accounts import vacations
from recurring.verbs.accounts.preferences import change_preferences
from recurring.verbs.acting import begin
from recurring.verbs.followers import importing
from recurring.wording import code_of

_OF_TODOS = [each.name for each in fields(NewTodo) if each.name in Todo.__table__.c]
_OF_TASKS = [each.name for each in Task.__table__.columns if each.name not in ("id", "version")]
_OF_RUNS = [each.name for each in Run.__table__.columns if each.name != "id"]


def save(draft: Draft) -> Report:
    """Writes the draft to the database, unless it is a dry run, and returns its report.

    Raises Invalid if the account has changed since the draft was begun.
    """
    if draft.choices.dry_run:
        return draft.report
    user = draft.user
    now = draft.now
    # Build the rows before taking the lock, to hold it as briefly as possible.
    task_rows = [{name: vars(new.task).get(name) for name in _OF_TASKS} for new in draft.tasks]
    places = [
        (todo.place, index) for index, todo in enumerate(draft.todos) if todo.place is not None
    ]
    digests = [todo.digests for todo in draft.todos]
    properties = [todo.properties for todo in draft.todos]
    notices = {index: todo for index, todo in enumerate(draft.todos) if todo.notice_about}
    links = ImportedLinks(draft)
    packed_todos = [store.pack(rows) for rows in _todo_rows(draft)]
    if draft.settings or draft.changes:
        # Settings and changes can reschedule existing tasks. Catch those up first, so that their
        # backlog is not written under the lock.
        catch_up_account(user, now)

    begin(user, now)
    if basis_of(user, draft.into) != draft.basis:
        raise refusal(_("Your account changed while the file was being read. Import it again."))
    require_room_for(draft.output, draft.owner)
    if draft.settings:
        change_preferences(user, now, **draft.settings)
        for first, last in draft.calendar.planned(now):
            vacations.plan(user, first, last, now)
    had_points = with_points_already(draft.lists)
    real = save_lists(user, draft.lists, now)
    task_ids = _save_tasks(draft, task_rows, real)

    real_ids = {
        "user_id": real.households,
        "list_id": real.lists,
        "task_id": task_ids,
        "assignee_id": real.members,
        "passed_from_id": real.members,
        "done_by_id": real.members,
    }
    todo_ids = store.add_imported(packed_todos, real_ids)
    save_payouts(draft.lists, real, had_points, now)
    _amend_notices(draft, {todo_ids[index]: todo for index, todo in notices.items()}, task_ids)
    links.save(task_ids, todo_ids)
    manual_order = [todo_ids[index] for _place, index in sorted(places)]
    if manual_order != sorted(manual_order):
        arrange(manual_order)
    with_properties = zip(todo_ids, properties, strict=True)
    save_properties(user, {id: lines for id, lines in with_properties if lines})
    of_occurrences = {task_ids[new.id]: new.occurrence_properties for new in draft.tasks}
    save_occurrence_properties(user, of_occurrences)

    remember(user, {key: task_ids[new.id] for new in draft.tasks for key in new.keys})
    _save_digests(user, "todo_id", zip(todo_ids, digests, strict=True))
    _save_digests(user, "task_id", ((task_ids[new.id], new.digests) for new in draft.tasks))
    follow_who_is_here(user, draft.lists, real, now)
    _prepare_flexible(draft, task_ids)
    with recording.suspended():
        quotas = quotas_among(new.task for new in draft.tasks)
        recount_by_id([task_ids[new.id] for new in draft.tasks if new.task in quotas], now)
    if not user.is_inactive(now):
        # Catch up the new tasks as if the time since the export had been an outage. Whatever does
        # not fit in this transaction is left to the next tick or read.
        todo_tasks = [task_ids[new.id] for new in draft.tasks if not new.task.automation]
        handle_due(todo_tasks, now, after_outage=True)
    with importing():
        save_changes(user, draft.changes, now)
    move_monitors({id: real.lists.get(to, to) for id, to in draft.moves.items()}, now)
    draft.report.monitor_ids = [
        each if isinstance(each, int) else task_ids[each.id] for each in draft.monitors
    ]
    return draft.report


def _save_tasks(draft: Draft, rows: list[Row], real: RealIds) -> dict[int, int]:
    """Inserts the tasks and their history. Returns their real ids, by their provisional ones."""
    owners = owners_in(draft.lists)
    for row in rows:
        list_id = row["list_id"]
        owner_id = owners.get(list_id, draft.user.id)
        row["user_id"] = real.households.get(owner_id, owner_id)
        row["list_id"] = real.lists.get(list_id, list_id)
        member_ids = map(int, (row["turns"] or "").split())
        row["turns"] = " ".join(str(real.members.get(id, id)) for id in member_ids) or None
        row["cover_id"] = real.members.get(row["cover_id"], row["cover_id"])
    ids = insert(Task, rows)
    recording.added(Task, ids)
    task_ids = {new.id: id for new, id in zip(draft.tasks, ids, strict=True)}
    _save_history(draft, task_ids, [row["user_id"] for row in rows])
    store.change_each(
        [
            {"id": todo.id, "task_id": task_ids[new.id]}
            for new in draft.tasks
            for todo in new.adopted
        ]
    )
    return task_ids


def _prepare_flexible(draft: Draft, task_ids: dict[int, int]) -> None:
    """Lets each flexible task learn what its next to-do needs from the imported ones."""
    for new in draft.tasks:
        if new.task.next_todo and new.todos:
            task = session.get_one(Task, task_ids[new.id])
            NextRuns.of(task, draft.now).prepare_next_todo(task)


def _amend_notices(draft: Draft, notices: dict[int, NewTodo], task_ids: dict[int, int]) -> None:
    """Ties notices to their new tasks, so that links lead there and a success closes the open one.

    That one's title is renewed too, since every job arrives paused.
    """
    tasks = {new.id: new.task for new in draft.tasks}
    latest_open = {
        notice.task_id: id
        for id, notice in notices.items()
        if notice.state == "open" and notice.notice_about == "task"
    }
    rows = []
    for id, notice in notices.items():
        if notice.task_id is None or notice.task_id not in task_ids:
            continue
        task = tasks[notice.task_id]
        is_current = bool(task.health) and latest_open.get(notice.task_id) == id
        title = notice.title
        if is_current and code_of(title) == "notice.task":
            title = title_for(task, draft.calendar, draft.now)
        notes = relinked(notice.notes, notice.task_id, task_ids[notice.task_id])
        rows.append({"id": id, "title": title, "notes": notes, "notice": is_current})
    store.amend_imported(rows)


def _save_digests(user: User, column: str, digests: Iterable[tuple[int, str]]) -> None:
    rows = ({column: id, "user_id": user.id, "digests": each} for id, each in digests if each)
    while piece := list(islice(rows, AT_ONCE)):
        insert(ImportedRow, piece)


def _todo_rows(draft: Draft) -> Iterator[list[Row]]:
    """Yields the to-dos as batches of rows, and drops each batch from the draft to save memory."""
    values_of = attrgetter(*_OF_TODOS)
    owners = owners_in(draft.lists)
    own_id = draft.user.id
    while draft.todos:
        rows = []
        for todo in draft.todos[:AT_ONCE]:
            row = dict(zip(_OF_TODOS, values_of(todo), strict=True))
            row["user_id"] = owners.get(todo.list_id, own_id)
            rows.append(row)
        yield rows
        del draft.todos[:AT_ONCE]


def _save_history(draft: Draft, task_ids: dict[int, int], owner_ids: list[int]) -> None:
    """Inserts the runs, pauses, held days and periods of the new tasks."""
    runs: list[Row] = []
    pauses: list[Row] = []
    held_days: list[Row] = []
    periods: list[Row] = []
    blank_run = dict.fromkeys(_OF_RUNS)
    for new, owner_id in zip(draft.tasks, owner_ids, strict=True):
        of_task = {"task_id": task_ids[new.id]}
        for run in new.runs:
            # A run with a target dates from when the task was an automation, so it stays private.
            user_id = draft.user.id if run.get("target") else owner_id
            runs.append(blank_run | run | of_task | {"user_id": user_id})
        pauses += [each | of_task for each in new.pauses]
        held_days += [each | of_task for each in new.held_days]
        periods += [each | of_task for each in new.periods]
    # Record for Undo only the runs that this import generated. Runs from the file's history are
    # removed along with their task.
    logged_now = [run for run in runs if run["created_at"] == draft.now]
    recording.added(Run, insert(Run, logged_now))
    insert(Run, [run for run in runs if run["created_at"] != draft.now])
    insert(Pause, pauses)
    insert(HeldDay, held_days)
    insert(EndedPeriod, periods)
