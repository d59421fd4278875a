"""How many signed-in people each deployment serves with a p99 under 300 ms.

Every action has its time beforehand, starts then whatever is still going, and is timed from then
to its last answer. So a server that falls behind is not spared. `ONLY=sqlite` picks a deployment.
"""

import asyncio
import random
import sys
import time
from collections import defaultdict
from datetime import timedelta
from statistics import mean

import sqlalchemy as sa

from benchmarks.speed.deployed import (
    DEPLOYMENTS,
    chosen,
    cpu_seconds,
    installed,
    peak_megabytes,
    start,
)
from benchmarks.speed.load_user import Person, Refused, Router
from benchmarks.speed.workload import Workload, settle
from recurring import clock
from recurring.accounts.credentials.logins import start_login
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.web.htmx.polls import LASTS_AT_MOST

TARGET_MS = 300
# In seconds. The first is the page's own, and the others are means.
POLL_EVERY, TICK_EVERY, SYNC_EVERY, KEEP_OTHERS_EVERY = 15, 300, 300, 900
STEP, GIVE_UP_AFTER, EACH_DEPLOYMENT = 15, 3, 420
FIRST, MOST, TODOS = 4000, 6000, 20
# The search ends once the most that held and the fewest that failed are this close.
PRECISION = 0.05
_SETTLING = timedelta(minutes=2)


def load(bench):
    figures = {}
    for deployment in chosen(DEPLOYMENTS):
        ends = time.monotonic() + EACH_DEPLOYMENT
        with installed(bench, deployment) as processes:
            # One web process for each core.
            processes.site.environ["WEB_CONCURRENCY"] = "2"
            router = Router(processes.port)
            people = _store(processes.site, router, bench.scaled(MOST))
            start(processes)
            steps = asyncio.run(_search(processes, router, people, bench.scaled(FIRST), ends))
            held = max((each["users"] for each in steps if each["holds"]), default=0)
            figures[deployment] = {"users": held, "mb": peak_megabytes(processes), "steps": steps}
    return figures


def _store(site, router, size):
    """Ten tasks each on average, and 20 open to-dos. One task in 200 comes every minute."""
    with site.database() as session:
        Workload(10 * size, due=False).store()
        now, todo_ids, logins = clock.now(), defaultdict(list), []
        times = {"wake_at": now, "next_run_at": now}
        often = sa.update(Task).where(Task.id % 200 == 0)
        session.execute(often.values(schedule="* * * * *", cron="* * * * *", **times))
        todo = {"created_at": now, "due_date": now.date() - timedelta(1)}
        users = session.scalars(sa.select(User)).all()
        rows = [
            todo | {"user_id": n.id, "title": f"Errand {k}"} for k in range(TODOS) for n in users
        ]
        session.execute(sa.insert(Todo), rows)
        for id, user_id in session.execute(sa.select(Todo.id, Todo.user_id)):
            todo_ids[user_id].append(id)
        signer = site.app.session_interface.get_signing_serializer(site.app)
        with session.no_autoflush:
            for user in users:
                cookie = signer.dumps(
                    {"_user_id": start_login(user, "", now)[1], "_permanent": True}
                )
                logins.append(
                    (user.email, cookie, make_token(user, "phone", now), todo_ids[user.id])
                )
        settle()
    return [Person(router, *each) for each in logins]


async def _search(processes, router, people, size, ends):
    """Grows by half until a step fails, and then halves the difference while time remains."""
    steps, good, bad = [], 0, None
    # Each process compiles a template or a statement at its first use, so one step is not counted.
    await _run_step(processes, router, people[:size], "warming up")
    while size - good > PRECISION * size / 2 and time.monotonic() + STEP + GIVE_UP_AFTER < ends:
        steps.append(await _run_step(processes, router, people[:size], len(steps)))
        print(steps[-1], file=sys.stderr, flush=True)
        good, bad = (size, bad) if steps[-1]["holds"] else (good, size)
        size = (good + bad) // 2 if bad else min(size * 3 // 2, len(people))
    return steps


async def _run_step(processes, router, people, seed):
    plan = _plan(people, random.Random(seed))
    await _prepare(people, plan)
    processes.site.sql("UPDATE users SET synced_at = NULL")
    await _go_to_just_before_a_tick(processes.site)
    used = cpu_seconds(processes)
    figures = {"users": len(people)} | await _step(plan)
    router.close()
    return figures | {"server_cores": round((cpu_seconds(processes) - used) / STEP, 2)}


async def _go_to_just_before_a_tick(site):
    """So that every step has one in its middle. A longer jump would look like an outage."""
    while not 3 <= clock.now().second < 60 - STEP / 2 - 1:
        await asyncio.sleep(0.5)
    site.at(clock.minute_of(clock.now()) + timedelta(seconds=60 - STEP / 2))


def _plan(people, chance):
    """Each tab has its own phase. Ticks, syncs and the ends of tags arrive at random."""
    weights = {"poll": mean(LASTS_AT_MOST) - POLL_EVERY, "redraw": POLL_EVERY}
    kinds = chance.choices(list(weights), weights.values(), k=len(people))
    plan = [(chance.uniform(0, POLL_EVERY), *each) for each in zip(people, kinds, strict=True)]
    means = {"tick": TICK_EVERY, "sync": SYNC_EVERY, "keep_others": KEEP_OTHERS_EVERY}
    for kind, every in means.items():
        acting = chance.sample(people, round(len(people) * STEP / every))
        plan += [(chance.uniform(0, STEP), each, kind) for each in acting]
    return sorted((each for each in plan if each[0] < STEP), key=lambda each: each[0])


async def _prepare(people, plan):
    """Tabs are open, and phones have synced before. Half of them will find a change."""
    syncing = [person for _, person, kind in plan if kind == "sync"]
    for actions in (
        (each.open_tab for each in people),
        # A page's first poll finishes its tag.
        (each.poll for each in people),
        (each.sync for each in syncing),
        (each.tick for each in syncing[::2]),
        # The plan says whose tags end within the step.
        (each.redraw for each in people if each.tag_ends_before(clock.now() + _SETTLING)),
    ):
        await asyncio.gather(_in_turn(actions), _in_turn(actions))
    for each in people:
        each.must_keep = False


async def _in_turn(actions):
    for action in actions:
        await action()


async def _step(plan):
    began, used = time.monotonic(), time.process_time()
    taken, faults, going = defaultdict(list), [], set()

    async def act(at, person, kind):
        try:
            async with asyncio.timeout(GIVE_UP_AFTER):
                await getattr(person, kind)()
        except (Refused, OSError, EOFError) as error:
            faults.append(repr(error))
        taken[kind].append(1000 * (time.monotonic() - began - at))
        if person.must_keep:
            await act(time.monotonic() - began, person, "keep")

    for each in plan:
        await asyncio.sleep(began + each[0] - time.monotonic())
        if faults:
            break
        going.add(asyncio.create_task(act(*each)))
    await asyncio.gather(*going)
    every = [ms for each in taken.values() for ms in each]
    return {
        "holds": not faults and _at(0.99, every) < TARGET_MS,
        "p99_ms": _at(0.99, every),
        "median_ms": {kind: _at(0.5, each) for kind, each in taken.items()},
        "actions": len(every),
        "faults": sorted(set(faults)),
        "generator_cores": round((time.process_time() - used) / (time.monotonic() - began), 2),
    }


def _at(share, times):
    return round(sorted(times)[int(share * len(times))])
