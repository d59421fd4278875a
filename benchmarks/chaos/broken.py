"""`recurring`, with one bug of each kind that the audit must catch."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import sqlalchemy as sa
from flask import request

from recurring import transaction
from recurring.accounts.calendar import Calendar
from recurring.cli import main
from recurring.dav.putting import writing
from recurring.drivers import attempts
from recurring.engine import batch, pings, tick, writes
from recurring.engine.followers import run_ends
from recurring.jobs import queue
from recurring.jobs import request as job_request
from recurring.notices import jobs as job_notices
from recurring.reminders import moments, waiting
from recurring.reminders.events import posting
from recurring.reminders.listeners import Audience
from recurring.reminders.subjects import Subject
from recurring.reminders.transports import webhook
from recurring.storage.db import session
from recurring.tasks.run import QUEUED, Run
from recurring.todos.points import balances
from recurring.todos.todo import Todo
from recurring.verbs import followers, late, todos
from recurring.web.offline import queued
from recurring.web.todos import row_actions

_attempts = count()
_FAMILYS_CHANNELS = range(1, 7)


def instead_of(owner, name):
    """The bug is given the sound function first."""

    def plant(bug):
        sound = getattr(owner, name)
        setattr(owner, name, lambda *args, **named: bug(sound, *args, **named))

    return plant


@instead_of(batch, "plan")
def plan_that_loses_doubles_and_forgets_turns(sound, due, now):
    """It spares the family's to-dos, so that it takes another bug to lose their messages."""
    plan = sound(due, now)
    if due.grace and plan.skipped:
        silence, is_brief = plan.skipped[0], due.grace < timedelta(minutes=15)
        its_end_again = silence._replace(first=silence.last)
        return plan._replace(skipped=[] if is_brief else [silence, its_end_again])
    if due.if_open != "replace" or len(plan.run) < 2:
        return plan
    again = plan.run[-1]._replace(at=plan.run[-1].at + timedelta(seconds=1))
    return plan._replace(run=[*plan.run[1:], again], leaves=plan.leaves._replace(turns=due.turns))


@instead_of(Calendar, "seen")
def time_that_forgets_a_zone(sound, calendar, *occurrence):
    is_forgotten = calendar.zone == "Asia/Kathmandu"
    return sound(calendar._replace(zone="UTC") if is_forgotten else calendar, *occurrence)


@instead_of(run_ends, "store")
def end_that_forgets(sound, run_id, task_id, outcome, *rest):
    """It spares the chains, which need their ends to show other bugs."""
    if outcome.output != "fine":
        return sound(run_id, task_id, outcome, *rest)
    return None


@instead_of(run_ends, "start_followers")
def failure_that_sets_off_nothing(sound, run, now):
    if run.status != "failed":
        sound(run, now)


@instead_of(job_request, "_key_of")
def attempt_with_a_key_of_its_own(sound, job):
    return f"{sound(job)}_{job.began * 1e6:.0f}"


@instead_of(attempts, "send_request")
def request_that_is_sent_twice_at_once(sound, *job):
    with ThreadPoolExecutor() as pool:
        pool.submit(sound, *job)
        return sound(*job)


@instead_of(transaction, "_commit")
def commit_that_comes_too_soon_or_never(sound, view):
    if request.method == "PATCH" and "/tasks/" in request.path:
        raise RuntimeError("A planted bug")
    # It spares the snoozer, whose to-do's twin would remind in its place.
    if request.path.endswith("/todos") and "nag_every" not in request.json:
        answer = view()
        if "Idempotency-Key" in request.headers:
            return sound(view)
        session.rollback()
        return answer
    return sound(view)


@instead_of(late, "act")
def tick_that_the_last_wins(sound, user, todo, fields, now, **named):
    if isinstance(todo, Todo):
        todos.lock_todo(user, todo)
        if todo.state == "done":
            todos.edit(user, todo, now, state="open")
            session.commit()
    return sound(user, todo, fields, now, **named)


@instead_of(writing, "add")
def put_that_adds_twice(sound, *put):
    sound(*put)
    sound(*put)


@instead_of(pings, "ended")
def ping_that_is_heard_only_if_it_fails(sound, task, status, *rest):
    if status != 0:
        sound(task, status, *rest)


@instead_of(waiting, "post")
def outbox_that_leaks(sound, rows):
    """It spares the flat's, which are too few to show other bugs as well."""
    return sound([n for n in rows if n["todo_id"] % 5 or n["channel_id"] not in _FAMILYS_CHANNELS])


@instead_of(webhook, "signed")
def attempt_with_an_id_of_its_own(sound, secret, id, *rest):
    return sound(secret, f"{id}-{next(_attempts)}", *rest)


@instead_of(Audience, "of")
def reminder_for_everyone(sound, audience, owner_id, assignee_id, *rest):
    return sound(audience, owner_id, None, *rest)


@instead_of(batch, "plan")
def plan_that_does_not_log_a_habits_gap(sound, due, now):
    plan = sound(due, now)
    return plan._replace(skipped=[]) if due.if_open == "auto" and not due.grace else plan


@instead_of(writes, "lapsing")
def lapsing_of_only_the_snoozed_and_the_shared(sound, reached, now):
    is_picked = Todo.snoozed_until.is_not(None) | Todo.list_id.is_not(None)
    open_ones = sa.select(Todo.id).where(Todo.task_id.in_(reached), Todo.is_open())
    return session.scalars(open_ones.where(is_picked)).all()


@instead_of(moments, "_nags")
def nagging_that_never_starts(sound, *timing):
    return []


@instead_of(waiting, "_open_with_a_channel")
def nagging_that_a_tick_does_not_end(sound, ids):
    done = sa.select(Todo.id, Todo.user_id, *waiting.TIMING).where(Todo.id.in_(ids))
    nagging = session.execute(done.where(Todo.state == "done", Todo.nag_every.is_not(None)))
    return sound(ids) + [
        waiting._Todo(id, owner_id, None, None, None, moments.Timing._make(timing))
        for id, owner_id, *timing in nagging
    ]


@instead_of(webhook, "prepare_data")
def nag_that_is_sent_under_two_ids(sound, channel, id, *message):
    first = sound(channel, id, *message)
    if not channel.url.endswith("/nags"):
        return first
    second = sound(channel, -id, *message)
    return lambda: [second(), first()][-1]


@instead_of(moments, "_with_snooze")
def snooze_that_is_ignored_or_never_ends(sound, found, ahead, timing, zone):
    return [] if timing.snoozed_until and not timing.nag_every else found


@instead_of(posting, "post")
def events_that_are_reversed_repeated_and_dropped(sound, rows):
    copies = {"run.ended": 2, "todo.reopened": 0}
    return sound([row for row in reversed(rows) for _ in range(copies.get(row["type"], 1))])


@instead_of(queued, "_act_once")
def queued_line_that_is_dropped_or_has_no_receipt(sound, view):
    if request.path != "/add":
        return sound(view)
    answer = view()
    if "item0 " in request.form["text"]:
        session.rollback()
    return answer


@instead_of(queued, "receipt_for")
def receipt_that_is_forgotten(sound, user, key):
    receipt = sound(user, key)
    if receipt and request.path == "/todos/act":
        session.delete(receipt)
        session.flush()
        return None
    return receipt


@instead_of(row_actions, "mark_done_by")
def tick_for_another_that_does_nothing(sound, *tick):
    return row_actions.Outcome()


@instead_of(late, "believed")
def late_tick_that_counts_from_its_arrival(sound, todo, stated, now, **named):
    return now


@instead_of(followers.Completions, "note")
def tick_that_sets_off_nothing(sound, *change):
    pass


# Payouts are not taken off.
balances._PAID = sa.select(sa.literal(0))
# A tick by CalDAV is answered and dropped, so its to-do goes on to remind.
writing.Writing._change = lambda *_: None
Subject.reason_not_to_tell = lambda *_: None
job_notices._latest_notices = lambda tasks: {}
# An attempt that is to be retried sets off followers.
Run.has_ended = True
tick.end_abandoned = lambda now: None
# Or a run that is never logged as ended would be its task's last.
queue._can_start = lambda *_: QUEUED

if __name__ == "__main__":
    main()
else:
    from app import app  # noqa: F401
