"""A task's runs go one at a time. Each is sent once at most, and is logged as ended."""

from collections import Counter

import sqlalchemy as sa

from recurring.tasks.run import PING, Run


def audit(session, receiver):
    sent = Counter((n.path, n.body) for n in receiver.calls if n.path.startswith("/watched/"))
    runs = sa.select(Run.id, Run.status, Run.ended_at).where(Run.target != PING)
    started = session.execute(runs).all()
    violations = {
        "runs_at_once": receiver.watch.overlaps,
        "runs_sent_twice": [(path, at) for (path, at), number in sent.items() if at and number > 1],
        "starts_not_ended": [run.id for run in started if run.ended_at is None],
    }
    counts = {
        "automation_runs": Counter(run.status for run in started),
        "requests_received": sent.total(),
    }
    return violations, counts
