"""A monitor's log has each occurrence once and each ping, and its trouble has one notice."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from benchmarks.chaos.timeline import MINUTE
from recurring.tasks.run import Run
from recurring.todos.todo import Todo

# The manual's bound on pings that stand for no occurrence.
_EXTRA_KEPT = 50
# And on how long before its occurrence a ping can count.
_EARLY = 5 * MINUTE


def audit(session, workload, ledger, end):
    violations, counts = defaultdict(list), Counter()
    for monitor in workload.monitors:
        runs = session.scalars(sa.select(Run).where(Run.task_id == monitor.id)).all()
        logged = _times_logged(monitor.every.until(end - monitor.grace), runs)
        pings = ledger.pings[monitor.id]
        notices = sa.select(Todo.id).where(Todo.task_id == monitor.id, Todo.is_open())
        found = {
            "monitored_unlogged": [at for at, number in logged.items() if number == 0],
            "monitored_logged_twice": [at for at, number in logged.items() if number > 1],
            "pings_lost": _lost(monitor, pings, runs),
            # Nothing pings in the last hour, so every monitor ends in trouble.
            "notices_not_one": [end] if len(session.scalars(notices).all()) != 1 else [],
        }
        for name, cases in found.items():
            violations[name] += [f"task {monitor.id}: {each}" for each in cases]
        counts.update(monitored_occurrences=len(logged), pings=len(pings))
    return violations, counts


def _times_logged(instants, runs):
    spans = [(run.scheduled_for, run.through or run.due_at) for run in runs if run.scheduled_for]
    return {at: sum(first <= at <= last for first, last in spans) for at in instants}


def _lost(monitor, pings, runs):
    """Those that are not logged with their outcome, or count for an occurrence out of reach."""
    kept = {
        (run.output, run.status == "succeeded")
        for run in runs
        if run.is_ping
        and (not run.scheduled_for or -_EARLY <= run.ended_at - run.scheduled_for <= monitor.grace)
    }
    extra = {run.output for run in runs if not run.scheduled_for}
    if len(extra) >= _EXTRA_KEPT:
        pings = pings[next((n for n, (body, _) in enumerate(pings) if body in extra), 0) :]
    return [ping for ping in pings if ping not in kept]
