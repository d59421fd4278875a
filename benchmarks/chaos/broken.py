"""`recurring`, with one bug of each kind that the audit must catch."""

from datetime import timedelta

from recurring import bulk
from recurring.cli import main
from recurring.db import session
from recurring.engine import batch, queue, run_log, tick
from recurring.tasks.run import QUEUED, Run

sound_plan, sound_start, sound_end = batch.plan, run_log.start, run_log.end


def plan_that_loses_and_doubles(due, now):
    plan = sound_plan(due, now)
    if len(plan.run) < 2:
        return plan
    again = plan.run[-1]._replace(at=plan.run[-1].at + timedelta(seconds=1))
    return plan._replace(run=[*plan.run[1:], again])


def start_that_queues_another(run, task, now):
    sound_start(run, task, now)
    again = {"task_id": task.id, "user_id": task.user_id, "status": "queued", "created_at": now}
    bulk.insert_new(Run, [again | {"due_at": task.created_at}], Run.id)
    session.commit()


def end_that_forgets(run_id, *rest):
    if run_id % 2:
        sound_end(run_id, *rest)


batch.plan = plan_that_loses_and_doubles
run_log.start, run_log.end = start_that_queues_another, end_that_forgets
tick.end_abandoned = lambda now: None
# No single instance, and no fairness to send the next worker to another account.
queue._can_start = lambda now, spare=False: [QUEUED, Run.user_id == 1]
main()
