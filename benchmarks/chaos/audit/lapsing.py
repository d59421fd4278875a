"""A habit's to-do lapses once the next is due, unless it was snoozed or is done, and no sooner."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from benchmarks.chaos.timeline import MINUTE
from recurring.tasks.run import Run
from recurring.todos.todo import Todo


def audit(session, workload, ledger, end):
    violations, counts = defaultdict(list), Counter()
    for habit in workload.habits:
        made = sa.select(Todo.id, Todo.scheduled_for, Todo.state, Todo.closed_at)
        todos = session.execute(made.where(Todo.task_id == habit.id)).all()
        missed = [todo for todo in todos if todo.state == "missed"]
        step = habit.every.step * MINUTE
        found = {
            "habits_not_logged_once": _not_logged_once(session, habit, todos, end),
            "lapses_lost": [
                todo.scheduled_for
                for todo in todos
                if todo.state == "open" and todo.id not in ledger.kept
                if todo.scheduled_for + step <= end
            ],
            "lapses_too_soon": [
                todo.scheduled_for for todo in missed if todo.closed_at < todo.scheduled_for + step
            ],
            "lapses_of_the_snoozed": [t.scheduled_for for t in missed if t.id in ledger.kept],
        }
        for name, cases in found.items():
            violations[name] += [f"task {habit.id}: {each}" for each in cases]
        counts["lapses"] += len(missed)
    return violations, counts | Counter(kept_from_lapsing=len(ledger.kept))


def _not_logged_once(session, habit, todos, end):
    """A habit catches up only its latest, so an occurrence has a to-do or is logged as skipped."""
    due = habit.every.until(end)
    made = Counter(todo.scheduled_for for todo in todos if todo.scheduled_for <= end)
    last = sa.func.coalesce(Run.through, Run.scheduled_for)
    stretches = sa.select(Run.scheduled_for, last).where(Run.task_id == habit.id)
    spans = session.execute(stretches.where(Run.status == "skipped")).all()
    left_out = [at for at in due if at not in made]
    lost = [at for at in left_out if at == due[-1] or not any(a <= at <= b for a, b in spans)]
    return [*lost, *(made - Counter(due))]
