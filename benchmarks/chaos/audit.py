"""What must hold afterwards."""

import select
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import sqlalchemy as sa

from recurring.tasks.run import Run
from recurring.todos.todo import Todo
from tests.support.receiver import Handler

# A worker that has been written off takes a moment to notice, and to hang up.
TO_HANG_UP = 0.5


class Watcher(Handler):
    """The automations' server, which sees for itself whether a task's runs overlap."""

    @dataclass
    class Notes:
        keys: Counter = field(default_factory=Counter)
        open: dict = field(default_factory=lambda: defaultdict(set))
        overlaps: int = 0
        frozen: bool = False
        thawed_at: float = 0

    def answer_watched(self, receiver):
        notes, began = receiver.watch, time.monotonic()
        notes.keys[self.headers["Idempotency-Key"]] += 1
        earlier = set(notes.open[self.path])
        notes.open[self.path].add(self)
        try:
            if not self._hangs_up_within(TO_HANG_UP):
                # A frozen worker's connection stays open, though it is doing nothing.
                excused = notes.frozen or notes.thawed_at > began - 2
                notes.overlaps += not excused and bool(earlier & notes.open[self.path])
                self._hangs_up_within(TO_HANG_UP)
        finally:
            notes.open[self.path].discard(self)
        self.answer_ok(receiver)

    def _hangs_up_within(self, seconds):
        return bool(select.select([self.connection], [], [], seconds)[0])


def audit(site, workload, users, watch, end):
    with site.database() as session:
        todos = session.execute(
            sa.select(Todo.id, Todo.task_id, Todo.scheduled_for, Todo.title, Todo.state)
        ).all()
        runs = session.execute(
            sa.select(Run.task_id, Run.scheduled_for, Run.status, Run.target, Run.ended_at)
        ).all()
    due = {
        (int(path.rpartition("/")[2]), at): f"{at.astimezone(expected.zone):%Y-%m-%d %H:%M}"
        for path, (_, expected) in workload.tasks.items()
        for at in expected.until(end)
    }
    made = [todo for todo in todos if todo.scheduled_for and todo.scheduled_for <= end]
    found = Counter(
        (todo.task_id, todo.scheduled_for.replace(second=0, microsecond=0)) for todo in made
    )
    states, started = {todo.id: todo.state for todo in todos}, [run for run in runs if run.target]
    violations = {
        "todos_lost": len(due.keys() - found.keys()),
        "todos_doubled": sum(number - (key in due) for key, number in found.items()),
        "todos_misdated": sum(
            due.get((todo.task_id, todo.scheduled_for), todo.title) != todo.title for todo in made
        ),
        "edits_lost": len(users.added - states.keys())
        + sum(states[id] != "done" for id in users.ticked),
        "runs_at_once": watch.overlaps,
        "runs_sent_twice": sum(number - 1 for number in watch.keys.values()),
        "starts_not_ended": sum(run.ended_at is None for run in started),
        "server_errors": users.statuses[500],
    }
    counts = {
        "occurrences": len(due),
        "automation_runs": Counter(run.status for run in started),
        "requests_received": watch.keys.total(),
        "user_requests": {str(status): number for status, number in users.statuses.items()},
    }
    return violations, counts
