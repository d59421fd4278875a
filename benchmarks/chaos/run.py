import random
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from datetime import timedelta
from pathlib import Path

from benchmarks.chaos.audit import Watcher, audit
from benchmarks.chaos.faults import OnPostgresql, OnSqlite
from benchmarks.chaos.users import Users
from benchmarks.chaos.workload import START, make_workload
from recurring import clock
from tests.support.processes import Processes
from tests.support.receiver import Receiver
from tests.support.servers import Postgres, Redis
from tests.support.site import Site


def chaos(database, rounds, seed, broken=False):
    """The seed fixes the workload and the order of faults. Where each one lands is up to timing."""
    began, rng = time.monotonic(), random.Random(seed)
    with ExitStack() as stack:

        def keep(thing):
            return stack.enter_context(closing(thing))

        folder, environ = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if database == "postgresql":
            postgres, redis = keep(Postgres(durable=True)), keep(Redis())
            environ = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = keep(Site(folder, RECURRING_CONCURRENCY="2", **environ))
        site.migrate()
        site.at(START)
        receiver = keep(Receiver(handler=Watcher))
        receiver.watch = watch = Watcher.Notes()
        workload = make_workload(site, receiver, rng)
        if broken:
            site.sql("DROP INDEX uq_runs_running")
        setup = (site, keep(Processes(site)), rng, watch, broken)
        system = OnPostgresql(*setup, postgres, redis) if environ else OnSqlite(*setup)

        faults = Counter()
        with closing(Users(system.processes.url, workload, seed)) as users:
            for _ in range(rounds):
                for fault in rng.sample(system.faults, len(system.faults)):
                    # Something is always coming due, so that faults land in the midst of work.
                    site.at(clock.now() + timedelta(minutes=rng.choice([1, 1, 1, 1, 30])))
                    time.sleep(rng.uniform(0, 0.6))
                    fault()
                    faults[fault.__name__] += 1
                _hold_back_the_clock(site, system)
            system.heal()
        end = _settle(site, system)
        violations, counts = audit(site, workload, users, watch, end)
        if violations["server_errors"]:
            print(*(each.output for each in system.processes.started if "/api/" in each.output))
    seconds = round(time.monotonic() - began)
    return {
        "on": database,
        "seed": seed,
        "seconds": seconds,
        "faults": faults,
        **counts,
        "violations": violations,
    }


def _is_behind(site, by):
    late = "SELECT 1 FROM tasks WHERE NOT automation AND wake_at <= :at LIMIT 1"
    return site.sql(late, at=f"{clock.now() - by:%F %T}")


def _wait_while(condition, seconds):
    deadline = time.monotonic() + seconds
    while condition() and time.monotonic() < deadline:
        time.sleep(0.2)


def _hold_back_the_clock(site, system):
    """A task catches up 366 occurrences at most, so dropping more would be no fault of its own."""
    if _is_behind(site, timedelta(hours=6)):
        system.heal()
        _wait_while(lambda: _is_behind(site, timedelta(hours=6)), 60)


def _settle(site, system):
    """Lets the healed system finish. Gives the last instant that it had to handle."""
    site.sql("UPDATE tasks SET wake_at = NULL WHERE automation")
    end = clock.minute_of(max(clock.now(), system.furthest) + timedelta(hours=1))
    site.at(end + timedelta(seconds=1))
    going = "SELECT 1 FROM runs WHERE status IN ('queued', 'running')"
    _wait_while(
        lambda: _is_behind(site, clock.now() - end) or site.sql(going), 10 if system.broken else 50
    )
    system.processes.close()
    return end
