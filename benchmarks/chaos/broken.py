"""`recurring`, with one bug of each kind that the audit must catch."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

from flask import request

from recurring import transaction
from recurring.accounts.calendar import Calendar
from recurring.cli import main
from recurring.dav.putting import writing
from recurring.drivers import attempts
from recurring.engine import batch, pings, tick
from recurring.engine.followers import run_ends
from recurring.jobs import queue
from recurring.jobs import request as job_request
from recurring.notices import jobs as job_notices
from recurring.reminders import waiting
from recurring.reminders.listeners import Audience
from recurring.reminders.subjects import Subject
from recurring.reminders.transports import webhook
from recurring.storage.db import session
from recurring.tasks.run import QUEUED, Run
from recurring.todos.todo import Todo
from recurring.verbs import late, todos

_attempts = count()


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
    if request.path.endswith("/todos"):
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
    return sound([row for row in rows if row["todo_id"] % 5])


@instead_of(webhook, "signed")
def attempt_with_an_id_of_its_own(sound, secret, id, *rest):
    return sound(secret, f"{id}-{next(_attempts)}", *rest)


@instead_of(Audience, "of")
def reminder_for_everyone(sound, audience, owner_id, assignee_id, *rest):
    return sound(audience, owner_id, None, *rest)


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
