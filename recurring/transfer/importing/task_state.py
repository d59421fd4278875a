"""Restoring an imported task's state and next run, before the task is saved.

The task is first given the state that it had in the file. The engine then adjusts it to this
account's zone and holidays, just as when an account changes zone.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import cast

from recurring.engine.next_run import NextRuns
from recurring.engine.rescheduling import came_already, follow_holidays, follow_zone
from recurring.i18n import ngettext
from recurring.invalid import Invalid
from recurring.occurrences.moving import Move, run_after_move, todo_after_move
from recurring.occurrences.record import ZONES_APART, Record, run_values
from recurring.schedule import JUST, Occurrence, resolve, stored, wall_of
from recurring.schedule.kinds.after_task import AfterTask
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.tasks.fields import set_turns
from recurring.tasks.task import Task
from recurring.tasks.turns import TURNS_LIMIT, Turns
from recurring.todos.todo import Todo
from recurring.transfer.dates import REAL_YEARS
from recurring.transfer.importing.draft import Draft, NewTask, NewTodo
from recurring.wording import Phrase


@dataclass
class TaskState:
    """A task's state and progress in the file. Occurrences are in the file's time zone."""

    state: str = "active"
    halted_at: datetime | None = None
    paused_until: date | None = None
    pending: Occurrence | None = None
    """The first occurrence not yet handled. If None, the task continues from now."""
    taken: list[Occurrence] = field(default_factory=list)
    """Occurrences already handled, for which the file has no run."""
    skipped: list[Occurrence] = field(default_factory=list)
    """Those of `taken` that a person skipped. The file need not have their to-dos."""
    owed_turns: tuple[datetime, ...] = ()
    """The local times of occurrences that were handled early and have not yet used up a turn."""
    has_own_holidays: bool = False
    holidays: str | None = None
    """If `has_own_holidays`, the public holidays that the occurrences were computed with."""


def give_turns(task: Task, turns: Turns) -> None:
    """Sets the task's turns. Skips the form's membership checks, as the members may be unsaved."""
    if len(turns.order) > TURNS_LIMIT:
        raise Invalid(
            "turns",
            ngettext(
                "A repeating to-do can have {count} turn at most.",
                "A repeating to-do can have {count} turns at most.",
                TURNS_LIMIT,
            ),
        )
    if turns.order and not task.automation:
        set_turns(task, turns._replace(by=task.turn_by, place=turns.place % len(turns.order)))


def restore_state(draft: Draft, new: NewTask, task_state: TaskState) -> None:
    """Sets the task's state, handled occurrences and next run, and adds it to the report."""
    task = new.task
    calendar = draft.calendar_in(task.list_id)
    _add_missing_runs(draft, new, task_state)
    _set_state(draft, task, task_state)
    records = _recent_records(draft, new, task_state)
    next_runs = NextRuns([task], calendar, draft.now, records)
    _set_next_run(next_runs, task, task_state)
    follow_zone(next_runs, task)
    if not stored(task.schedule).waits_for_done:
        if task_state.has_own_holidays and task_state.holidays != calendar.holidays:
            follow_holidays(next_runs, task, calendar._replace(holidays=task_state.holidays))
        _put_on_its_rule(next_runs, task)
    elif new.open_todos and task_state.state != "finished":
        next_runs.wait_for_its_todo(task)
    _apply_moves(next_runs, new, records)
    with draft.supposing(calendar):
        list_name = draft.lists.name_of(task.list_id)
        draft.report.note_task(task, list_name, draft.now, draft.leader_of(task))


def _add_missing_runs(draft: Draft, new: NewTask, task_state: TaskState) -> None:
    """Adds a run for each handled occurrence that has none, and sets `owes_turn` on every run."""
    task = new.task
    calendar = draft.calendar_in(task.list_id)
    schedule = stored(task.schedule)
    zone = schedule.where(calendar.place(task.zone)).zone
    adopted = (todo.scheduled_for for todo in new.adopted if todo.scheduled_for)
    handled = [*task_state.taken, *(Occurrence(at, wall_of(at, zone)) for at in adopted)]
    handled += [Occurrence(resolve(wall, zone), wall) for wall in task_state.owed_turns]
    instants = {run["scheduled_for"] for run in new.runs}
    walls = {run["wall"] for run in new.runs}
    # In another app's file, or an older export of ours, only the to-do shows a skip.
    skips = {todo.scheduled_for for todo in new.todos if _was_skipped_ahead(todo)}
    skips.update(each.at for each in task_state.skipped)
    for each in handled:
        is_known = each.wall in walls and not schedule.rule.keeps_instant
        if each.at in instants or (is_known and not schedule.rule.follows_real_clock):
            continue
        whole_day = schedule.rule.whole_day
        run = run_values(calendar, task, each, whole_day, "succeeded", draft.now)
        if each.at in skips:
            # Record the skip on the run, or the user could not reverse it later.
            run |= {"status": "skipped", "reason": "by_owner"}
        new.runs.append(run)
        instants.add(each.at)
        walls.add(each.wall)
    for run in new.runs:
        run["owes_turn"] = run["wall"] in task_state.owed_turns


def _was_skipped_ahead(todo: NewTodo) -> bool:
    """Says whether a to-do was skipped before the time of its occurrence."""
    if todo.state != "skipped" or not todo.scheduled_for or not todo.closed_at:
        return False
    return todo.closed_at < todo.scheduled_for


def _set_state(draft: Draft, task: Task, task_state: TaskState) -> None:
    task.clear_next_run()
    if not task.is_halted:
        task.state = "finished" if task_state.state == "finished" else "active"
    until = task_state.paused_until
    has_resumed = until and until <= draft.calendar_in(task.list_id).today(draft.now)
    is_todo_follower = isinstance(stored(task.schedule).rule, AfterTask) and not task.automation
    if task_state.state == "stopped" and is_todo_follower:
        # Saving the import starts it again, if it has a leader here.
        task.halt("stopped", task_state.halted_at or draft.now, Phrase("stop.leader_gone"))
    elif task_state.state in ("paused", "stopped") and not has_resumed:
        task.halt("paused", task_state.halted_at or draft.now)
        if until and until.year in REAL_YEARS:
            task.paused_until = until


def _recent_records(draft: Draft, new: NewTask, task_state: TaskState) -> list[Record]:
    """Returns records for the runs that can affect the next run.

    The runs are unsaved, so each record's `run_id` is the run's position in `new.runs`, from 1.
    """
    earliest = min(draft.now, task_state.pending.at) if task_state.pending else draft.now
    since = earliest - LONGEST_SHIFT - ZONES_APART
    return [
        Record.of(number, run)
        for number, run in enumerate(new.runs, 1)
        if run["scheduled_for"] and (run["scheduled_for"] >= since or run["owes_turn"])
    ]


def _set_next_run(next_runs: NextRuns, task: Task, task_state: TaskState) -> None:
    schedule = stored(task.schedule)
    if task.state == "finished":
        return
    if task_state.pending and not task.is_halted and not task.automation:
        today = next_runs.calendar.today(next_runs.now)
        is_todays = schedule.rule.whole_day and task_state.pending.wall.date() == today
        next_runs.wait_for(task, task_state.pending, owed=is_todays or schedule.waits_for_done)
    else:
        next_runs.start_from(task, next_runs.now, awaited=task_state.pending)


def _put_on_its_rule(next_runs: NextRuns, task: Task) -> None:
    """Recomputes the next run if it is not on the schedule, as after an edit in a spreadsheet."""
    schedule, place = next_runs.schedule_of(task)
    if task.pending is None or schedule.is_undated or schedule.counts_from_ping:
        return
    at = task.pending.at.replace(second=0)
    named = next(schedule.after(at - JUST, place), None)
    if named is None or named.wall != task.pending.wall:
        next_runs.wait_for(task, next(schedule.after(min(at, next_runs.now), place), None))


def _apply_moves(next_runs: NextRuns, new: NewTask, before: list[Record]) -> None:
    """Updates the draft's runs and to-dos for the occurrences that the engine moved or added."""
    old_records = {each.run_id: each for each in before}
    todos = {todo.scheduled_for: todo for todo in new.todos}
    whole_day = stored(new.task.schedule).rule.whole_day
    for record in next_runs.records.of(new.task):
        old = old_records.get(record.run_id)
        if old is None:
            new.runs.append(came_already(next_runs, new.task, record.occurrence))
        elif record.occurrence != old.occurrence:
            new.runs[record.run_id - 1] |= run_after_move(record)
            todo = todos.get(old.occurrence.at)
            if todo is None:
                continue
            if old.whole_day is None:
                old = old._replace(whole_day=whole_day)
            move = Move(new.task, old, record)
            values = todo_after_move(cast(Todo, todo), move, next_runs.calendar, next_runs.now)
            for name, value in values.items():
                setattr(todo, name, value)
