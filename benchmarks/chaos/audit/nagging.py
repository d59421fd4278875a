"""A to-do nags at its times, each once at most, until a tick ends that or a snooze puts it off.

After a gap only the latest time is told. So any but the last may be missing.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from benchmarks.chaos.expected import reminder_times
from benchmarks.chaos.watcher import messages_to
from benchmarks.chaos.workload import NAGS_PATH
from recurring import clock


class Told(NamedTuple):
    at: datetime
    is_merged: bool
    """A merged message has the time of its merging, which can be after a later nag's."""
    is_accepted: bool


def audit(workload, ledger, receiver, setbacks, end):
    names = ("nags_lost", "nags_unowed", "nags_doubled", "snoozes_lost", "snoozes_ignored")
    violations, counts = {name: [] for name in names}, Counter()
    told_of = _told(receiver)
    for title, times, is_open, until in _expected(workload, ledger):
        told = sorted(told_of[title])
        # The third message, say, cannot come before the third time.
        if any(bisect_right(times, each.at) < place for place, each in enumerate(told, 1)):
            violations["snoozes_ignored" if until else "nags_unowed"].append(title)
        stand_for = [each.at if each.is_merged else bisect_right(times, each.at) for each in told]
        if len(set(stand_for)) < len(told):
            violations["nags_doubled"].append(title)
        owed = [at for at in times if (until or at) <= at <= end]
        if is_open and owed and not _was_told(owed[-1], told, setbacks):
            violations["snoozes_lost" if until else "nags_lost"].append(title)
        counts["nags"] += sum(bisect_right(times, each.at) > 1 for each in told if not until)
        counts["nagging_ticked"] += not is_open
        counts["snoozes"] += bool(until)
        counts["snoozes_ended"] += bool(until and owed)
    return violations, counts


def _expected(workload, ledger):
    """Each to-do's title, the times at which it may remind, whether it is open, and its snooze."""
    for chore in workload.nagging:
        for at, title, _ in chore.until(clock.now()):
            yield title, reminder_times(at, chore.nag_every), True, None
    for title, (due, nag_every, changed_by, until) in ledger.nagging.items():
        before = [at for at in reminder_times(due, nag_every) if at <= changed_by]
        after = reminder_times(until, nag_every) if until else []
        yield title, before + after, bool(until), until


def _was_told(at, told, setbacks):
    """One that was tried before the clock went back does not come again, and an earlier may."""
    came_twice = any(back_to < at <= reached for back_to, reached in setbacks)
    return any(each.is_accepted and (each.at >= at or came_twice) for each in told)


def _told(receiver):
    """By a to-do's title, the messages about it. A retry can list fewer than the first try did."""
    titles, made_at, accepted = defaultdict(set), {}, receiver.watch.accepted
    for id, message in messages_to(receiver, NAGS_PATH):
        titles[id].update(todo["title"] for todo in message["data"]["todos"])
        made_at[id] = datetime.fromisoformat(message["timestamp"])
    found = defaultdict(list)
    for id, its_titles in titles.items():
        for title in its_titles:
            found[title].append(Told(made_at[id], len(its_titles) > 1, id in accepted))
    return found
