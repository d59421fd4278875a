"""When the clock waits for the system. Each wait gives up in the end, and the audit says why."""

import time
from datetime import timedelta

from benchmarks.chaos.timeline import MINUTE
from recurring import clock
from tests.support.servers import wait_until

# A task catches up 366 occurrences at most, and a message is dropped after a day. Kept well
# within both, the run leaves the audit neither to excuse.
_MOST_BEHIND = timedelta(hours=6)
# Real seconds. A dead sender's lease ends only as the clock moves, but a live one needs its time.
_NUDGE_EVERY = 3

_TODOS = "tasks WHERE NOT automation AND wake_at <= :at"
_TO_POST = ("reminders WHERE at <= :at", "channels WHERE wake_at <= :at")
_PENDING = "deliveries WHERE status = 'pending'"
_TO_SEND = f"{_PENDING} AND due_at <= :at"
_RUNS = "runs WHERE status IN ('queued', 'running')"
_TRIGGERED = "tasks WHERE after_task_id IS NOT NULL AND wake_at IS NOT NULL"


def hold_back_the_clock(site, system, with_messages):
    work = (_TODOS, *_TO_POST, _TO_SEND) if with_messages else (_TODOS,)
    for _ in _while_any(site, system.timeline, work, clock.now() - _MOST_BEHIND, 120):
        system.heal()


def see_it_keep_time(site, timeline):
    """With no request to catch it up, and before a fault can wipe what Redis holds."""
    for _ in range(3):
        timeline.move(10)
        wait_until(lambda: not _any(site, [_TODOS], clock.now() - MINUTE), 120)


def see_it_retry(site, workload, client, timeline):
    """Before any fault can cut the wait short, so that even a brief run has retries and chains."""
    ids = ", ".join(str(each.id) for each in workload.chains)
    chained = f"SELECT id FROM tasks WHERE id IN ({ids}) OR after_task_id IN ({ids})"
    theirs = f"{_RUNS} AND task_id IN ({chained})"
    for chain in workload.chains:
        client.call(chain.owner, "POST", f"/tasks/{chain.id}/run")
    wait_until(lambda: not _any(site, [f"{theirs} AND retry_at IS NULL"], clock.now()), 60)
    timeline.move(1)
    wait_until(lambda: not _any(site, [theirs], clock.now()), 60)


def settle(site, timeline, seconds):
    """Lets the healed system finish. Gives the last instant that it had to handle."""
    site.sql("UPDATE tasks SET wake_at = NULL WHERE automation AND grace IS NULL")
    end = clock.minute_of(timeline.furthest + timedelta(hours=1))
    timeline.move_to(just_after := end + timedelta(seconds=1))
    for _ in _while_any(site, timeline, ["tasks WHERE wake_at <= :at"], just_after, 300):
        pass
    # Retries need the clock to go on, and nothing new must come due as it does.
    site.sql("UPDATE tasks SET wake_at = NULL WHERE after_task_id IS NULL")
    # A run's end makes a trigger, and a trigger makes a run, so runs are looked for twice.
    work = (*_TO_POST, _PENDING, _RUNS, _TRIGGERED, _RUNS)
    for _ in _while_any(site, timeline, work, just_after, seconds):
        if not _any(site, [_TO_SEND], clock.now()):
            timeline.move(1)
    return end


def _while_any(site, timeline, work, at, seconds):
    began = nudged = time.monotonic()
    while _any(site, work, at) and time.monotonic() < began + seconds:
        yield
        time.sleep(0.1)
        if time.monotonic() > nudged + _NUDGE_EVERY:
            timeline.move(1)
            nudged = time.monotonic()


def _any(site, work, at):
    return any(site.sql(f"SELECT 1 FROM {each} LIMIT 1", at=f"{at:%F %T}") for each in work)
