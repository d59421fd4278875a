"""Each message that is owed reaches each of the right person's channels, under one id."""

from collections import Counter, defaultdict
from datetime import datetime, time, timedelta

import sqlalchemy as sa

from benchmarks.chaos.watcher import messages_to
from recurring import clock
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

_SUMMARY_AT = time(8)


def audit(session, workload, ledger, receiver, end):
    """A message is known here by its channel, its type and what it is about."""
    owed, allowed = set(), set()
    for type, about, people, is_owed in _expected(session, workload, ledger, end):
        keys = {(path, type, about) for path, each in workload.channels.items() if each in people}
        (owed if is_owed else allowed).update(keys)
    ids, accepted, calls = defaultdict(set), set(), Counter()
    for path, person in workload.channels.items():
        for id, message in messages_to(receiver, path):
            calls[id] += 1
            for about in _abouts(message, person):
                key = (path, message["type"], about)
                # A notice alerts each time it opens or closes.
                event = (message["timestamp"], message["data"]["title"])
                ids[key, event if message["type"] == "alert" else None].add(id)
                accepted.update([key] if id in receiver.watch.accepted else [])
    sent = {key for key, _ in ids}
    violations = {
        "messages_lost": sorted(owed - accepted),
        "messages_repeated_under_a_new_id": [(key, n) for (key, _), n in ids.items() if len(n) > 1],
        "messages_misdirected": sorted(sent - owed - allowed),
        "messages_about_the_closed": [key for key in sent if key[2] in ledger.ticked_early],
    }
    counts = {
        "messages_owed": Counter(type for _, type, _ in owed),
        "messages_excused": len(allowed - accepted),
        "webhooks_received": len(calls),
        "of_them_sent_again": sum(number > 1 for number in calls.values()),
    }
    return violations, counts


def _abouts(message, person):
    if message["type"] == "summary":
        return [str(datetime.fromisoformat(message["timestamp"]).astimezone(person.zone).date())]
    name = "id" if message["type"] == "alert" else "title"
    return [str(todo[name]) for todo in message["data"]["todos"]]


def _expected(session, workload, ledger, end):
    """Each message's type, subject and people, and whether it must come or only may."""
    closed = ledger.ticking.keys() | ledger.deleting
    for chore in workload.chores:
        if chore.owner in workload.family:
            # The clock ran on past the end, while the last were being sent.
            for at, title, assignee in chore.until(clock.now()):
                yield "reminder", title, chore.told(assignee), at <= end and title not in closed
    for title, (at, told, is_in_time) in ledger.timed.items():
        yield "reminder", title, told, is_in_time and at <= end and title not in closed
    for title, taker in ledger.given.items():
        yield "assigned", title, [taker], True
    for monitor in workload.monitors:
        # One that only a wrong clock opened is taken back.
        notices = sa.select(Todo.id, Todo.deleted_at).join(Task).where(Task.id == monitor.id)
        for id, deleted_at in session.execute(notices):
            yield "alert", str(id), [monitor.owner], deleted_at is None
    for person in workload.family:
        for days in range((end - workload.began_at).days + 3):
            day = workload.began_at.astimezone(person.zone).date() + timedelta(days)
            at = datetime.combine(day, _SUMMARY_AT, person.zone)
            if at > workload.began_at:
                yield "summary", str(day), [person], at <= end
