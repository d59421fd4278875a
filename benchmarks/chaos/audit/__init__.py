"""What must hold afterwards. Each part gives its violations, as lists of cases, and its counts."""

import sys

from benchmarks.chaos.audit import automations, edits, messages, monitors, occurrences, retries

_CASES_SHOWN = 5


def audit(site, workload, ledger, receiver, end):
    with site.database() as session:
        parts = [
            occurrences.audit(session, workload, end),
            edits.audit(session, ledger),
            automations.audit(session, receiver),
            retries.audit(session, workload, receiver),
            monitors.audit(session, workload, ledger, end),
            messages.audit(session, workload, ledger, receiver, end),
        ]
    violations = {name: cases for found, _ in parts for name, cases in found.items()}
    for name, cases in violations.items():
        if cases:
            print(f"{name}:", *cases[:_CASES_SHOWN], sep="\n  ", file=sys.stderr)
    counts = {name: number for _, counted in parts for name, number in counted.items()}
    return {name: len(cases) for name, cases in violations.items()}, counts
