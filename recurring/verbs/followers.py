"""Keeps followers in step with their leaders' to-dos, as those are done, redated and reopened.

None of this is recorded. Undo comes through here too, and so has the same effect as reopening.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.access import reaches
from recurring.changes import recording
from recurring.engine.followers.taking_back import made_after, take_back
from recurring.engine.followers.triggered import start_of_trigger
from recurring.engine.followers.triggering import Completion, lock_followers, trigger, trigger_for
from recurring.engine.next_run import NextRuns, set_each
from recurring.engine.taken_turns import TakenTurns
from recurring.occurrences.triggers import cause_of, read_triggers
from recurring.storage.db import session
from recurring.storage.session_state import state_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.acting import add_what_is_due


class _Effect(NamedTuple):
    """What a change means for one follower. Ids are those of its leader's to-dos."""

    made: list[Completion]
    going: set[int | None]
    """Those whose occurrences are to be taken back."""
    staying: set[int | None]
    """Those whose occurrences are not."""


@contextmanager
def importing() -> Iterator[None]:
    """Lets the block close to-dos without triggering followers. A file tells only of the past."""
    state = state_of(session)
    state.is_importing = True
    try:
        yield
    finally:
        state.is_importing = False


class Completions:
    """Collects the completions that a change makes and unmakes, and then updates the followers."""

    def __init__(self, *, is_undo: bool = False) -> None:
        self._is_undo = is_undo
        self._made: list[Completion] = []
        self._unmade: list[Completion] = []
        self.kept: list[str] = []
        """The titles of the followers' to-dos that could not be taken back."""

    def note(self, was: Completion | None, now_is: Completion | None) -> None:
        """Notes a to-do's completion before and after the change. None means not done."""
        if was == now_is:
            return
        if was:
            self._unmade.append(was)
        if now_is and not state_of(session).is_importing:
            self._made.append(now_is)

    def update_followers(self, leaders: Sequence[Task], now: datetime) -> None:
        """Takes back the occurrences of what is no longer done, and adds those of what is."""
        changed = [*self._made, *self._unmade]
        followers = lock_followers({each.cause.leader_id for each in changed})
        if not followers:
            return
        deleted_ids = {task.id for task in leaders if task.deleted_at}
        with recording.suspended():
            taken_turns = TakenTurns(followers)
            followed = _todo_ids_followed(followers, {each.todo_id for each in changed})
            effects = {
                task: self._effect_on(
                    task, followed[task.id], task.after_task_id in deleted_ids, now
                )
                for task in followers
            }
            kept_by = take_back({task: each.going for task, each in effects.items() if each.going})
            new_for = {}
            for task, effect in effects.items():
                kept = kept_by.get(task, [])
                seen = [todo for todo in kept if reaches(todo.list_id, task.id)]
                self.kept += [todo.title for todo in seen if not todo.is_gone]
                known = effect.staying | {todo.after_todo_id for todo in kept}
                new = [each for each in effect.made if each.todo_id not in known]
                if new or effect.going:
                    new_for[task] = new
            _trigger_each(new_for, now)
            add_what_is_due(followers, now)
            taken_turns.follow(now)

    def _effect_on(
        self, task: Task, followed: set[int | None], has_lost_its_leader: bool, now: datetime
    ) -> _Effect:
        """Works out which completions give a follower an occurrence, and which lose it one."""
        cause = cause_of(task.schedule)
        made = {each.todo_id: each for each in self._made if each.cause == cause}
        unmade = {each.todo_id: each for each in self._unmade if each.cause == cause}
        if task.automation or has_lost_its_leader:
            made = {}
        known = followed & {*made, *unmade}

        for todo_id in made.keys() & unmade.keys():
            # It has been redated. That matters only if it moves an occurrence that it gave.
            if todo_id not in known or _gives_the_same(task, unmade[todo_id], made[todo_id], now):
                del made[todo_id]
                del unmade[todo_id]
        if self._is_undo:
            # Undoing a reopening brings back a completion that may be older than the follower.
            made = {
                todo_id: each
                for todo_id, each in made.items()
                if todo_id in unmade or each.at >= task.schedule_set_at
            }
        going = known & unmade.keys()
        return _Effect(list(made.values()), going, known - going)


def _trigger_each(new_for: Mapping[Task, list[Completion]], now: datetime) -> None:
    """Gives each follower an occurrence for each of its new completions, and sets its next run."""
    times = [each.at for new in new_for.values() for each in new]
    for task in new_for:
        times += map(start_of_trigger, read_triggers(task.triggers))
    since = min(times, default=now)

    def step(next_runs: NextRuns, task: Task) -> None:
        next_runs.records.read_back_to(since)
        trigger(next_runs, task, new_for[task])

    set_each(list(new_for), now, step)


def _gives_the_same(task: Task, old: Completion, new: Completion, now: datetime) -> bool:
    next_runs = NextRuns.of(task, now)
    was = trigger_for(next_runs, task, old)
    return was.occurrence == trigger_for(next_runs, task, new).occurrence


def _todo_ids_followed(
    followers: Sequence[Task], todo_ids: set[int | None]
) -> dict[int | None, set[int | None]]:
    """Returns, by follower, the to-dos in its triggers and those of these that gave it a to-do."""
    found: dict[int | None, set[int | None]] = {}
    for task in followers:
        found[task.id] = {each.todo_id for each in read_triggers(task.triggers)}
    made = sa.select(Todo.task_id, Todo.after_todo_id).where(*made_after(followers, todo_ids))
    for task_id, todo_id in session.execute(made):
        found[task_id].add(todo_id)
    return found
