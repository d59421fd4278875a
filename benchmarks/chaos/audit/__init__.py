"""What must hold afterwards. Each part gives its violations, as lists of cases, and its counts."""

import sys

from benchmarks.chaos.audit import (
    automations,
    edits,
    events,
    lapsing,
    messages,
    monitors,
    nagging,
    occurrences,
    queued,
    retries,
)

_CASES_SHOWN = 5
# A check that had nothing to judge proves nothing, so a run fails if one of these counts is zero.
_KINDS = (
    *("occurrences", "of_them_turns", "api_writes", "shared_ticks", "caldav_writes", "pings"),
    *("of_them_early_ticks", "retries", "followers_todos", "followers_requests"),
    *("followers_of_ticks", "lapses", "kept_from_lapsing", "nags", "nagging_ticked", "snoozes"),
    *("snoozes_ended", "queued_lines", "queued_ticks", "of_them_lapsed", "of_them_undone"),
    *("earnings", "payouts", "todo.added", "todo.done", "todo.reopened", "todo.missed"),
    *("run.ended", "their_repeats"),
)


def audit(site, workload, ledger, receiver, setbacks, end):
    with site.database() as session:
        parts = [
            occurrences.audit(session, workload, end),
            edits.audit(session, ledger),
            automations.audit(session, receiver),
            retries.audit(session, workload, receiver),
            monitors.audit(session, workload, ledger, end),
            messages.audit(session, workload, ledger, receiver, end),
            lapsing.audit(session, workload, ledger, end),
            nagging.audit(workload, ledger, receiver, setbacks, end),
            queued.audit(session, workload, ledger),
            events.audit(session, workload, ledger, receiver),
        ]
    violations = {name: cases for found, _ in parts for name, cases in found.items()}
    for name, cases in violations.items():
        if cases:
            print(f"{name}:", *cases[:_CASES_SHOWN], sep="\n  ", file=sys.stderr)
    counts = {name: number for _, counted in parts for name, number in counted.items()}
    return {name: len(cases) for name, cases in violations.items()}, counts


def never_exercised(counts):
    return [kind for kind in _KINDS if not counts.get(kind)]
