"""Reaching people: messages on their way out, and the apps that sync."""

import statistics
import time
from contextlib import closing
from types import SimpleNamespace

from benchmarks.speed.contenders import Stopwatch
from benchmarks.speed.workload import SCHEDULES, settle
from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.users import add_user
from recurring.engine.tick import tick
from recurring.reminders.delivery import Delivery
from recurring.storage.db import count
from recurring.transfer.importing.importer import import_file
from tests.support.dav import XMLNS, Dav
from tests.support.receiver import Receiver
from tests.support.site import PASSWORD

_LISTING = f"""<c:calendar-query {XMLNS}><d:prop><d:getetag/><c:calendar-data/></d:prop>
<c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VTODO"/></c:comp-filter></c:filter>
</c:calendar-query>"""


def messages(bench):
    """A whole `recurring tick` process sends them, to a receiver that shares its cores."""

    def run(workload):
        tick()
        with Stopwatch() as watch:
            bench.finish(bench.start("tick", RECURRING_ALLOWED_NETWORKS="127.0.0.1/32"))
        ids = [each.headers["webhook-id"] for each in receiver.calls]
        receiver.calls.clear()
        assert len(ids) == len(set(ids)) == count(Delivery, Delivery.status == "sent")
        workload.check()
        return {"sent": len(ids), "seconds": round(watch.seconds, 1)}

    with closing(Receiver()) as receiver:
        # So few to an account that they are seldom merged, and over 10,000 messages remain.
        return bench.on_fresh_tasks(11_000, run, daily=True, tasks_each=1, webhook=receiver.url)


def caldav(bench):
    """One calendar of 2,000 items, of which half are tasks' next occurrences."""
    half = bench.scaled(1000)
    with bench.app.app_context():
        user = add_user("synced@example.com", PASSWORD, now := clock.now(), "Europe/Berlin")
        token = make_token(user, "Phone", now)
        lines = [f'Task {n} for $date,,"{SCHEDULES[n % len(SCHEDULES)]}"' for n in range(half)]
        lines += [f"Errand {n},{now:%F}," for n in range(half)]
        import_file(user, "", "\n".join(["title,due,schedule", *lines]).encode(), now)
        settle()
    dav = Dav(SimpleNamespace(site=bench, id=user.id, email=user.email, token=token))

    def listing():
        answer = dav.send("REPORT", dav.inbox, _LISTING, {"Depth": "1"})
        assert answer.text.count("BEGIN:VTODO") >= 2 * half

    first, (sync_token, _) = _ms(listing, time.process_time), dav.sync()
    again = {
        "listing_cpu_ms": (listing, time.process_time),
        "ctag_poll_ms": (dav.ctag, time.perf_counter),
        "sync_poll_ms": (lambda: dav.sync(sync_token), time.perf_counter),
    }
    medians = {
        name: statistics.median(_ms(*each) for _ in range(9)) for name, each in again.items()
    }
    return {"first_listing_cpu_ms": first, **medians}


def _ms(work, timer):
    began = timer()
    work()
    return round(1000 * (timer() - began))
