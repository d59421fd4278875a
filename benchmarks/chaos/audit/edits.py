"""What a person was told had been done is done once, and in their name."""

from collections import Counter

import sqlalchemy as sa

from recurring.changes.record import Edit
from recurring.todos.todo import Todo


def audit(session, ledger):
    own = Counter(session.scalars(sa.select(Todo.title).where(Todo.task_id.is_(None))))
    done = sa.select(Todo.title, Todo.closed_by).where(Todo.state == "done")
    closers, completions = dict(session.execute(done).all()), _completions(session)
    violations = {}
    for road, name in (("api", "edits"), ("caldav", "caldav_writes"), ("queue", "queued_lines")):
        added, ticked = ledger.added[road], ledger.ticked[road]
        violations[f"{name}_lost"] = [*(added - own.keys()), *(ticked - closers.keys())]
        violations[f"{name}_doubled"] = [title for title in added if own[title] > 1]
    violations["ticks_doubled"] = [title for title in ledger.ticking if completions[title] > 1]
    violations["ticks_miscredited"] = [
        title
        for title, names in ledger.ticking.items()
        if title in closers and _is_miscredited(closers[title], names, ledger.credited[title])
    ]
    counts = {
        "api_writes": len(ledger.added["api"]) + len(ledger.ticked["api"]),
        "shared_ticks": sum(len(names) > 1 for names in ledger.ticking.values()),
        "caldav_writes": len(ledger.added["caldav"]) + len(ledger.ticked["caldav"]),
        "of_them_early_ticks": len(ledger.ticked_early),
        "queued_lines": len(ledger.added["queue"]),
    }
    return violations, counts


def _completions(session):
    """The changes on record that made each to-do done."""
    edits = sa.select(Todo.title, Edit.change_id, Edit.fields).join(Todo, Todo.id == Edit.row_id)
    found = session.execute(edits.where(Edit.table_name == "todos", Todo.state == "done"))
    ticks = {(title, id) for title, id, fields in found if "done" in fields.get("state", [])[1:]}
    return Counter(title for title, _ in ticks)


def _is_miscredited(closer, tickers, answers):
    return closer not in tickers or bool(answers - {closer})
