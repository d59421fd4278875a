"""A queued tick acts once, as of its own time. It earns its points and sets off its follower."""

from collections import Counter, defaultdict
from decimal import Decimal

import sqlalchemy as sa

from recurring.todos.todo import Todo


def audit(session, workload, ledger):
    home = workload.flat.home
    todos = session.scalars(sa.select(Todo).where(Todo.list_id == home.id)).all()
    done = {_key_of_todo(todo): todo for todo in todos if todo.state == "done"}
    standing = {_key_of_tick(tick): tick for tick in ledger.queued_ticks if not tick.is_undone}
    both = [(key, standing[key], done[key]) for key in standing.keys() & done.keys()]
    balances = _balances(standing.values(), ledger.payouts)
    followed = Counter(
        (tick.habit.follower, tick.habit.every.in_words(tick.about))
        for tick in standing.values()
        if tick.habit and tick.habit.follower
    )
    follower_ids = {habit.follower for habit in workload.habits} - {None}
    set_off = Counter((todo.task_id, todo.title) for todo in todos if todo.task_id in follower_ids)
    violations = {
        "queued_actions_refused": ledger.queued_refusals,
        "queued_ticks_lost": list(standing.keys() - done.keys()),
        "queued_ticks_not_undone": list(done.keys() - standing.keys()),
        "queued_ticks_mistimed": [
            key for key, tick, todo in both if tick.acted_at not in (None, todo.closed_at)
        ],
        "balances_wrong": [
            (name, said, balances[name])
            for name, said in ledger.balances.items()
            if Decimal(str(said)) != balances[name]
        ],
        "followers_of_ticks_not_one": [*(followed - set_off), *(set_off - followed)],
    }
    counts = {
        "queued_actions": len(set(ledger.queued_keys)),
        "their_repeats": len(ledger.queued_keys) - len(set(ledger.queued_keys)),
        "queued_ticks": len(ledger.queued_ticks),
        "of_them_lapsed": sum(tick.had_lapsed for tick in ledger.queued_ticks),
        "of_them_undone": len(ledger.queued_ticks) - len(standing),
        "followers_of_ticks": followed.total(),
        "earnings": sum(tick.habit is not None for tick in standing.values()),
        "payouts": len(ledger.payouts),
    }
    return violations, counts


def _key_of_tick(tick):
    return (tick.habit and tick.habit.id), tick.about


def _key_of_todo(todo):
    return todo.task_id, todo.scheduled_for or todo.title


def _balances(ticks, payouts):
    found = defaultdict(Decimal)
    for tick in ticks:
        if tick.habit:
            found[tick.done_by.name] += tick.habit.points
    for person, amount in payouts:
        found[person.name] -= amount
    return found
