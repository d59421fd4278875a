"""All that happens to the listener's to-dos and jobs is told once, and in order for each."""

from collections import Counter, defaultdict
from itertools import pairwise

import sqlalchemy as sa

from benchmarks.chaos.watcher import messages_to
from benchmarks.chaos.workload import EVENTS_PATH
from recurring.tasks.run import Run
from recurring.todos.todo import Todo

_MAY_FOLLOW = {
    None: {"todo.added"},
    "todo.added": {"todo.done", "todo.missed"},
    "todo.reopened": {"todo.done", "todo.missed"},
    "todo.missed": {"todo.done", "todo.reopened"},
    "todo.done": {"todo.reopened"},
}
_LEAVES_IT = {"todo.done": "done", "todo.missed": "missed"}


def audit(session, workload, ledger, receiver):
    accepted, received = receiver.watch.accepted, dict(messages_to(receiver, EVENTS_PATH))
    events = [received[id] for id in sorted(received.keys() & accepted.keys(), key=accepted.get)]
    [chain] = [each for each in workload.chains if each.owner == workload.flat.listener]
    found = [
        _of_todos(session, workload, chain, events),
        _of_ticks(ledger, events),
        _of_runs(session, chain, events),
    ]
    violations = {
        f"events_{name}": [case for each in found for case in each.get(name, [])]
        for name in ("lost", "doubled", "out_of_order")
    }
    return violations, Counter(event["type"] for event in events)


def _of_todos(session, workload, chain, events):
    """A to-do's events lead from its addition to its state, which other checks have judged."""
    told = defaultdict(list)
    for event in events:
        for todo in event["data"]["todos"]:
            told[todo["id"]].append(event["type"])
    is_heard = (Todo.list_id == workload.flat.home.id) | Todo.task_id.in_(chain.followers.values())
    found = defaultdict(list)
    for id, state in session.execute(sa.select(Todo.id, Todo.state).where(is_heard)):
        if "todo.added" not in told[id] or _LEAVES_IT.get(told[id][-1], "open") != state:
            found["lost"].append((id, state, told[id]))
    for id, types in told.items():
        steps = list(pairwise([None, *types]))
        if any(earlier == later for earlier, later in steps):
            found["doubled"].append((id, types))
        if any(later not in {earlier, *_MAY_FOLLOW[earlier]} for earlier, later in steps):
            found["out_of_order"].append((id, types))
    return found


def _of_ticks(ledger, events):
    """Each tick in the flat is told, even one that was undone."""
    owed = Counter(
        (tick.habit.id, tick.habit.every.in_words(tick.about)) if tick.habit else (None, tick.about)
        for tick in ledger.queued_ticks
    )
    done = [event["data"]["todos"][0] for event in events if event["type"] == "todo.done"]
    told = Counter(
        (todo["task_id"], todo["due"].replace("T", " ") if todo["task_id"] else todo["title"])
        for todo in done
        if not todo["notice"]
    )
    return {"lost": list(owed - told), "doubled": list(told - owed)}


def _of_runs(session, chain, events):
    runs = sa.select(Run.id, Run.status).where(Run.task_id == chain.id)
    ended = session.execute(runs.where(Run.status.in_(("succeeded", "failed"))))
    owed = Counter(map(tuple, ended))
    its = [event["data"] for event in events if event["data"].get("task_id") == chain.id]
    told = [(each["run"]["id"], each["run"]["status"]) for each in its]
    return {
        "lost": list(owed - Counter(told)),
        "doubled": list(Counter(told) - owed),
        "out_of_order": [later for earlier, later in pairwise(told) if later < earlier],
    }
