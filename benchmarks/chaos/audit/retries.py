"""Each attempt is sent once, under its run's one key. Only a run's end sets off its followers."""

import re
from collections import Counter

import sqlalchemy as sa

from recurring.tasks.run import Run
from recurring.todos.todo import Todo


def audit(session, workload, receiver):
    found, counts = [], Counter()
    for chain in workload.chains:
        runs = session.scalars(sa.select(Run).where(Run.task_id == chain.id)).all()
        found.append(_attempts(chain, runs, receiver) | _followers(session, chain, runs, receiver))
        counts["retries"] += sum(len(run.earlier_attempts) for run in runs)
        set_off = sa.select(sa.func.count()).where(Todo.task_id.in_(chain.followers.values()))
        counts["followers_todos"] += session.scalar(set_off)
        counts["followers_requests"] += len(_calls(receiver, chain.next_path))
    return {name: [case for each in found for case in each[name]] for name in found[0]}, counts


def _attempts(chain, runs, receiver):
    """The receiver answers with the key, so a run's outputs say which requests were its own."""
    allowed, with_several_keys = {}, []
    for run in runs:
        outputs = [each.output or "" for each in (*run.earlier_attempts, run)]
        shown = Counter(key for each in outputs for key in re.findall(r"run_\w+", each) or [None])
        unanswered = shown.pop(None, 0)
        allowed |= {key: min(n + unanswered, chain.retries + 1) for key, n in shown.items()}
        with_several_keys += [run.id] * (len(shown) > 1)
    sent = Counter(call.headers["Idempotency-Key"] for call in _calls(receiver, chain.path))
    return {
        # An attempt whose answer was never stored was interrupted, and so was its run's last.
        "attempts_sent_twice": [key for key, n in sent.items() if key and n > allowed.get(key, 1)],
        "runs_under_several_keys": with_several_keys,
    }


def _followers(session, chain, runs, receiver):
    """A follower's title or body is the time of the run that set it off."""
    lost, doubled, ends = [], [], {}
    for status, id in chain.followers.items():
        times = (run.wall or run.seen for run in runs if run.status == status)
        ends[status] = Counter(f"{each:%Y-%m-%d %H:%M}" for each in times)
        made = Counter(session.scalars(sa.select(Todo.title).where(Todo.task_id == id)))
        over_the_limit = (Run.task_id == id, Run.reason == "too_many_waiting")
        excused = session.scalar(sa.select(sa.func.count()).where(*over_the_limit))
        lost += [(id, at) for at in (ends[status] - made).elements()][excused:]
        doubled += [(id, at) for at in (made - ends[status]).elements()]
    # An automation's occurrences can be merged or missed, so it may have fewer.
    sent = Counter(call.body.decode() for call in _calls(receiver, chain.next_path) if call.body)
    doubled += [(chain.next_path, at) for at in (sent - ends["succeeded"]).elements()]
    return {"followers_lost": lost, "followers_doubled": doubled}


def _calls(receiver, path):
    return [call for call in receiver.calls if call.path == path]
