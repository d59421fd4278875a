"""When the clock waits for the system. Each wait gives up in the end, and the audit says why."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from benchmarks.chaos.client import api
from benchmarks.chaos.timeline import MINUTE
from recurring import clock
from tests.support.servers import wait_until

# A task catches up 366 occurrences at most, and a message is dropped after a day. Kept well
# within both, the run leaves the audit neither to excuse.
_MOST_BEHIND = timedelta(hours=6)
# Real seconds. A dead sender's lease ends only as the clock moves, but a live one needs its time.
_NUDGE_EVERY = 3
_PRESSES_AT_ONCE = 6

_TODOS = "tasks WHERE NOT automation AND wake_at <= :at"
_TO_POST = ("reminders WHERE at <= :at", "channels WHERE wake_at <= :at")
_PENDING = "deliveries WHERE status = 'pending'"
_TO_SEND = f"{_PENDING} AND due_at <= :at"
_RUNS = "runs WHERE status IN ('queued', 'running')"
_TRIGGERED = "tasks WHERE after_task_id IS NOT NULL AND wake_at IS NOT NULL"


def hold_back_the_clock(site, system):
    work = (_TODOS, *_TO_POST, _TO_SEND)
    for _ in _while_any(site, system.timeline, work, clock.now() - _MOST_BEHIND, 120):
        system.heal()


def see_it_keep_time(site, timeline):
    """With no request to catch it up, and before a fault can wipe what Redis holds."""
    for _ in range(3):
        timeline.move(10)
        wait_until(lambda: not _any(site, [_TODOS], clock.now() - MINUTE), 120)


def see_it_tick(site, patience):
    """Until a tick has ended any outage, and has noticed if the clock went back."""
    ticked = "pulse WHERE last_tick_at >= :at AND last_tick_at <= :now"
    minute = clock.minute_of(clock.now())
    _wait_while(lambda: not _any(site, [ticked], minute), patience)


def see_it_retry(site, workload, client, timeline, patience):
    """Runs every chain, and lets it come through its first retry with no fault."""
    ids = ", ".join(str(each.id) for each in workload.chains)
    chained = f"SELECT id FROM tasks WHERE id IN ({ids}) OR after_task_id IN ({ids})"
    theirs = f"runs WHERE task_id IN ({chained}) AND "
    # A run that was going before now may have lost its worker.
    work = [
        theirs + "(status = 'queued' AND (retry_at IS NULL OR retry_at <= :now)"
        " OR status = 'running' AND started_at BETWEEN :at AND :now)"
    ]
    see_it_tick(site, patience)
    began = clock.now()
    presses = [api(each.owner, "POST", f"/tasks/{each.id}/run") for each in workload.chains]
    # One by one, each would wait its turn behind every other user.
    with ThreadPoolExecutor(_PRESSES_AT_ONCE) as pool:
        list(pool.map(lambda press: client.insist(*press), presses))
    _wait_while(lambda: _any(site, work, began), patience)
    timeline.move(1)
    _wait_while(lambda: _any(site, work, began), patience)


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
    # All of those can post a message, so messages are looked for last.
    work = (*_TO_POST, _RUNS, _TRIGGERED, _RUNS, _PENDING)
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


def _wait_while(is_busy, seconds):
    deadline = time.monotonic() + seconds
    while is_busy() and time.monotonic() < deadline:
        time.sleep(0.05)


def _any(site, work, at):
    times = {"at": f"{at:%F %T}", "now": f"{clock.now():%F %T.%f}"}
    return any(site.sql(f"SELECT 1 FROM {each} LIMIT 1", **times) for each in work)
