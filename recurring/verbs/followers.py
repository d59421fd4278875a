"""Keeps followers in step with their leaders' to-dos, as those are done, redated and reopened.

None of this is recorded. Undo comes through here too, and so has the same effect as reopening.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, time

import sqlalchemy as sa

from recurring.accounts.access import reaches
from recurring.accounts.members import Member
from recurring.changes import recording
from recurring.engine.followers.triggered import start_of_trigger
from recurring.engine.followers.triggering import Completion, lock_followers, trigger, trigger_for
from recurring.engine.next_run import NextRuns, set_each
from recurring.engine.taken_turns import TakenTurns
from recurring.engine.withdrawing import erase_with_its_run, give_turn_back
from recurring.occurrences.triggers import cause_of, read_triggers, write_triggers
from recurring.reminders.delivery import Delivery
from recurring.storage.db import session
from recurring.storage.expressions import unindexed
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.storage.session_state import state_of
from recurring.tasks.history import HeldDay
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs.acting import add_what_is_due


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
            new_for = {}
            for task in followers:
                new = self._sort_out(
                    task, followed[task.id], task.after_task_id in deleted_ids, now
                )
                if new is not None:
                    new_for[task] = new
            _trigger_each(new_for, now)
            add_what_is_due(followers, now)
            taken_turns.follow(now)

    def _sort_out(
        self, task: Task, followed: set[int | None], has_lost_its_leader: bool, now: datetime
    ) -> list[Completion] | None:
        """Takes back what a follower had from unmade completions, and returns its new ones.

        Returns None if the change does not bear on it.
        """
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
        if going:
            kept = _take_back(task, going)
            seen = [todo for todo in kept if reaches(todo.list_id, task.id)]
            self.kept += [todo.title for todo in seen if not todo.is_gone]
            known -= going - {todo.after_todo_id for todo in kept}
        new = [each for todo_id, each in made.items() if todo_id not in known]
        return new if new or going else None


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
    made = sa.select(Todo.task_id, Todo.after_todo_id).where(*_made_after(followers, todo_ids))
    for task_id, todo_id in session.execute(made):
        found[task_id].add(todo_id)
    return found


def _made_after(
    followers: Sequence[Task], todo_ids: Collection[int | None]
) -> tuple[sa.ColumnElement[bool], ...]:
    follows_one = among(Todo.after_todo_id, [id for id in todo_ids if id])
    is_theirs = among(unindexed(Todo.task_id), [task.id for task in followers])
    return Todo.after_todo_id.is_not(None), follows_one, is_theirs


def _take_back(task: Task, todo_ids: set[int | None]) -> list[Todo]:
    """Removes the occurrences that these to-dos gave a follower.

    Returns its to-dos that stay, because someone has worked on them or has been told of them.
    """
    triggers = read_triggers(task.triggers)
    task.triggers = write_triggers(each for each in triggers if each.todo_id not in todo_ids)
    _erase_holds(task, [each.occurrence.at for each in triggers if each.todo_id in todo_ids])
    latest_first = sa.select(Todo).where(*_made_after([task], todo_ids)).order_by(Todo.id.desc())
    todos = session.scalars(locked(latest_first)).all()
    sent_ids = _told_of(task, [todo.id for todo in todos])
    kept = []
    for todo in todos:
        if todo.is_gone or todo.touched_at or todo.id in sent_ids:
            kept.append(todo)
        else:
            _erase(task, todo)
    session.flush()
    return kept


def _erase_holds(task: Task, times: list[datetime]) -> None:
    """Erases the log of an open to-do's having held back the occurrences at these times."""
    if task.if_open != "wait":
        return
    holds = sa.select(Run).where(Run.task_id == task.id, Run.reason == "still_open")
    days = set()
    for run in session.scalars(holds.where(Run.scheduled_for.in_(times))).all():
        session.delete(run)
        if run.wall:
            days.add(run.wall.date())
    for day in days:
        start = datetime.combine(day, time.min)
        that_day = Run.wall.between(start, datetime.combine(day, time.max))
        if session.scalar(holds.where(that_day).limit(1)) is None:
            its_hold = (HeldDay.task_id == task.id, HeldDay.day == day)
            session.execute(sa.delete(HeldDay).where(*its_hold))


def _told_of(task: Task, todo_ids: list[int]) -> set[int | None]:
    """Returns the ids of the to-dos about which a message has been sent."""
    if not todo_ids:
        return set()
    members = sa.select(Member.user_id).where(Member.household_id == task.user_id)
    account_ids = {task.user_id, *filter(None, session.scalars(members))}
    sent = sa.select(Delivery.todo_id).where(
        among(Delivery.user_id, account_ids),
        among(Delivery.todo_id, todo_ids),
        Delivery.status == "sent",
    )
    return set(session.scalars(sent))


def _erase(task: Task, todo: Todo) -> None:
    """Erases a follower's to-do, and reverses what its coming did to turns and to older to-dos."""
    later = sa.select(Todo.id).where(Todo.task_id == task.id, Todo.id > todo.id)
    if session.scalar(later.limit(1)) is None:
        give_turn_back(task, todo)
        was_replaced = (Todo.state == "missed", Todo.closed_at == todo.created_at)
        if task.if_open == "replace":
            reopened = {"state": "open", "closed_at": None}
            store.change_all(reopened, Todo.task_id == task.id, *was_replaced)
    erase_with_its_run(todo)
