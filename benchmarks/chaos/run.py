import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from math import ceil
from pathlib import Path

from benchmarks.chaos.audit import audit, never_exercised
from benchmarks.chaos.client import Client, api
from benchmarks.chaos.devices import Device
from benchmarks.chaos.faults import OnPostgresql, OnSqlite
from benchmarks.chaos.ledger import Ledger
from benchmarks.chaos.pacing import (
    hold_back_the_clock,
    see_it_keep_time,
    see_it_retry,
    see_it_tick,
    settle,
)
from benchmarks.chaos.phones import Phones
from benchmarks.chaos.release import Release
from benchmarks.chaos.timeline import Timeline, make_steps, minutes_in
from benchmarks.chaos.users import Impatient, Jobs, Members, Owner, Snoozer, Users
from benchmarks.chaos.watcher import Watcher
from benchmarks.chaos.workload import ACCOUNTS_IN_A_HOME, Workload
from tests.support.processes import Processes
from tests.support.receiver import Receiver
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

# The last hour, in which the system settles, has occurrences too.
_SETTLING = 60
# An outage ends every retry, and one comes every few faults. So a long run has lulls for them.
_MOST_LULLS = 10
_FEWEST_BETWEEN_LULLS = 20
_CHAINS_FOR_EACH_LULL = 2
# The site is mostly down, so one user gets little done.
_FAULTS_FOR_EACH_FLATMATE = 70
_REPORT_EVERY = 100
_SERVER_ERROR = re.compile(r"Exception on /.*(\n\D.*)*")


def chaos(database, faults, occurrences, seed, broken=False, upgrade_from=None):
    """The seed fixes the workload and the order of faults. Where each one lands is up to timing."""
    began, rng = time.monotonic(), random.Random(seed)
    with ExitStack() as stack:
        run = Run(stack, database, rng)
        steps = make_steps(run.system.faults, faults, rng)
        before = steps[: faults // 3 if upgrade_from else 0]
        after = steps[len(before) :]
        workload = Workload(rng, occurrences, minutes_in(steps) + _SETTLING)
        this, upgrade = Release.broken() if broken else Release(), {}
        first = Release.at(upgrade_from, run.site.folder / "release") if upgrade_from else this
        run.begin(first, workload)
        users = [Owner, Members, Jobs, Phones]
        if upgrade_from:
            run.suffer(before, users)
            upgrade = {"upgraded_from": upgrade_from, "after_faults": len(before)}
            upgrade |= run.upgrade_to(this)
        if broken:
            for index in ("uq_runs_running", "uq_todos_notice"):
                run.site.sql(f"DROP INDEX {index}")
        lulls = min(len(after) // _FEWEST_BETWEEN_LULLS, _MOST_LULLS)
        workload.widen(chains_for_lulls=lulls * _CHAINS_FOR_EACH_LULL)
        # So that even a brief run has retries and chains.
        see_it_retry(run.site, workload, run.client, run.timeline, patience=60)
        flatmates = min(ceil(len(after) / _FAULTS_FOR_EACH_FLATMATE), ACCOUNTS_IN_A_HOME)
        run.suffer(after, [*users, Impatient, *[Snoozer, Device] * flatmates], lulls)
        violations, counts = run.finish(patience=5 if broken else 60)
    return {
        "on": database,
        "seed": seed,
        "seconds": round(time.monotonic() - began),
        "faults": Counter(each.fault for each in steps),
        **upgrade,
        **counts,
        "never_exercised": never_exercised(counts),
        "violations": violations,
    }


class Run:
    """The servers, the processes and the records of one run, which `stack` closes."""

    def __init__(self, stack, database, rng):
        def keep(thing):
            return stack.enter_context(closing(thing))

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Eight runners in all, so that the six slow automations leave some for the chains.
        environ, system = {"RECURRING_CONCURRENCY": "8"}, OnSqlite
        if database == "postgresql":
            postgres, redis = keep(Postgres(durable=True)), keep(Redis())
            environ = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            environ["RECURRING_CONCURRENCY"] = "4"
            system = partial(OnPostgresql, postgres=postgres, redis=redis)
        self.site = keep(Site(folder, **environ))
        self.receiver = keep(Receiver(handler=Watcher))
        self.receiver.watch = Watcher.Notes()
        self.processes, self.timeline = keep(Processes(self.site)), Timeline(self.site)
        self.system = system(self.processes, self.timeline, rng, self.receiver.watch)
        self.client, self.ledger, self.rng = Client(self.processes.url), Ledger(), rng

    def begin(self, release, workload):
        self.workload, people = workload, release.install(self.processes, workload.zones)
        self.timeline.rewind()
        self.system.run(release)
        workload.begin(people, self.client, self.timeline, self.receiver)

    def suffer(self, steps, kinds_of_user, lulls=0):
        # So that there is something to tick from the first.
        self.timeline.move(30)
        shared = (self.client, self.workload, self.timeline, self.ledger)
        with closing(Users([kind(*shared, self.rng.random()) for kind in kinds_of_user])):
            try:
                for number, step in enumerate(steps, 1):
                    if number % _REPORT_EVERY == 0:
                        print(f"Fault {number} of this release's {len(steps)}", file=sys.stderr)
                    if lulls and number % (len(steps) // lulls) == 0:
                        self._lull()
                    self.system.suffer(step)
                    hold_back_the_clock(self.site, self.system)
            finally:
                self.system.heal()

    def _lull(self):
        """Ends a minute before each chain's second retry, so the next fault lands among those."""
        self.system.heal()
        see_it_retry(self.site, self.workload, self.client, self.timeline, patience=10)
        self.timeline.move(1)
        see_it_tick(self.site, patience=10)

    def upgrade_to(self, release):
        left = self.system.die()
        self.timeline.move(10)
        release.start(self.processes, "migrate").finish(600)
        self.system.run(release)
        see_it_keep_time(self.site, self.timeline)
        self.timeline.start_again()
        return left

    def finish(self, patience):
        flat = self.workload.flat.home
        members = self.client.insist(*api(flat.people[0], "GET", f"/lists/{flat.id}/members")).json
        self.ledger.balances = {each["name"]: each["balance"] for each in members["items"]}
        end = settle(self.site, self.timeline, patience)
        self.processes.close()
        records = (self.workload, self.ledger, self.receiver, self.timeline.setbacks)
        violations, counts = audit(self.site, *records, end)
        statuses = self.client.statuses
        for log in (each.output for each in self.processes.started):
            if found := _SERVER_ERROR.search(log):
                print(found[0], file=sys.stderr)
        requests = {str(status): number for status, number in statuses.items()}
        return violations | {"server_errors": statuses[500]}, counts | {"user_requests": requests}
