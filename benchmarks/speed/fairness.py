"""How late one account can make another, on real processes. `ONLY=sqlite,feeds` picks some.

Each case stores the account's tasks and gives the requests that it sends at once, as a minute
begins. In that minute a second account is due a to-do, and a third reads Today and adds to-dos.
"""

import json
import sys
import time
from base64 import b64encode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import sqlalchemy as sa

from benchmarks.speed.deployed import (
    DEPLOYMENTS,
    chosen,
    installed,
    peak_megabytes,
    start,
    status_of,
)
from benchmarks.speed.workload import settle
from recurring import clock
from recurring.accounts.credentials.feeds import open_feed
from recurring.accounts.user import User
from recurring.tasks.task import Task
from tests.support.dav import XMLNS
from tests.support.site import instant

MINUTE = instant("2026-03-02T12:01Z")
# A case that would go on for longer is cut off here, in seconds.
LONGEST = 12
DAILY = "1 12 * * *"
FILLED = "".join(f"${{week+{n}}} $date " for n in range(1200))[:20_000]
LARGEST = {"notes": "🙂" * 20_000, "checklist": "\n".join(["[ ] " + "🙂" * 500] * 100)}


class Hog:
    def __init__(self, site, size):
        self.site, self.size, self.account = site, size, site.account("hog")
        self.headers = headers_of(site, self.account)

    def store(self, schedules, **columns):
        """The `columns` are written past the limits' checks, as release 0.1.0 had none."""
        rows = (f'Task {n} for $date,"{each}"' for n, each in enumerate(schedules))
        self.account.imports("\n".join(["title,schedule", *rows]))
        if columns:
            with self.site.database() as session:
                session.execute(sa.update(Task).values(columns))

    def fall_behind(self, days):
        since = MINUTE - timedelta(days)
        times = {
            "wake_at": since,
            "next_run_at": since,
            "next_run_wall": since.replace(tzinfo=None),
        }
        with self.site.database() as session:
            session.execute(sa.update(Task).values(missed="all", **times))

    def request(self, method, path, body=None):
        kind = {"Content-Type": "application/json"} if isinstance(body, dict) else {}
        return method, path, self.headers | kind, json.dumps(body) if kind else body


def headers_of(site, account):
    cookie = site.visitor(account).client.get_cookie("recurring").value
    return {"Cookie": f"recurring={cookie}", "Authorization": f"Bearer {account.token}"}


def nothing(hog):
    return []


def over_the_limit(hog):
    steps = "\n".join(["[ ] " + "$date " * 83] * 100)
    hog.store([DAILY] * hog.size, schedule="* * * * *", notes="$date " * 3333, checklist=steps)
    return []


def fullest_minute(hog):
    hog.store([DAILY] * hog.size, notes=FILLED)
    return []


def catch_up(hog):
    hog.store([DAILY] * min(hog.size, 180), **LARGEST)
    hog.fall_behind(366)
    return [hog.request("GET", "/")]


def zone_while_behind(hog):
    hog.store([DAILY] * hog.size)
    hog.fall_behind(366)
    return [hog.request("PATCH", "/api/v1/me", {"zone": "Asia/Tokyo"})]


def days_early(hog):
    hog.store([DAILY] * hog.size, notes=FILLED, days_early=365, wake_at=MINUTE)
    return []


def cron_lines(hog):
    lines = "; ".join(f"* * {n}-31 * *" for n in range(1, 13))
    hog.store([lines] * 10)
    return [hog.request("GET", path) for path in ("/upcoming", "/api/v1/upcoming")] * 6


def feeds(hog):
    fullest_minute(hog)
    with hog.site.database() as session:
        path = open_feed(session.get_one(User, hog.account.id), clock.now())
    return [hog.request("GET", path)] * 12


def pages(hog):
    fullest_minute(hog)
    return [hog.request("GET", each) for each in ("/", "/upcoming", "/tasks", "/search?q=z")] * 25


def exports(hog):
    fullest_minute(hog)
    return [hog.request("GET", f"/export.{kind}") for kind in ("json", "csv", "ics")] * 4


def caldav(hog):
    fullest_minute(hog)
    login = b64encode(f"{hog.account.email}:{hog.account.token}".encode()).decode()
    asked = (
        '<d:prop><c:calendar-data/></d:prop><c:filter><c:comp-filter name="VCALENDAR"/></c:filter>'
    )
    body = f"<c:calendar-query {XMLNS}>{asked}</c:calendar-query>"
    return [("REPORT", "/dav/inbox/", {"Authorization": f"Basic {login}"}, body)] * 12


def imports(hog):
    sheets = (
        "\n".join(["title,due", *(f"{name} {n},2026-04-01" for n in range(25 * hog.size))])
        for name in "ABCDEF"
    )
    return [hog.request("POST", "/api/v1/import", each) for each in sheets]


def zone(hog):
    kinds = ("every workday at 9am", "every last workday", "3 days after done")
    hog.store([kinds[n % 3] for n in range(hog.size)])
    changes = ({"zone": "Asia/Tokyo"}, {"holidays": "DE-BY"}, {"zone": "America/Denver"})
    return [hog.request("PATCH", "/api/v1/me", each) for each in changes]


def zone_with_early_todos(hog):
    hog.store([DAILY] * hog.size, days_early=3, wake_at=clock.now())
    hog.site.tick()
    return [hog.request("PATCH", "/api/v1/me", {"zone": "Asia/Tokyo"})]


def renaming(hog):
    """A task with a day's worth of open to-dos, which follow it."""
    task = hog.account.task("Often", "* * * * *", notes=FILLED)
    hog.fall_behind(1)
    for hours in (18, 12, 6, 0):
        hog.site.tick(MINUTE - timedelta(hours=hours, minutes=1))
    return [hog.request("PATCH", f"/api/v1{task}", {"title": "Renamed"})]


def largest_text(hog):
    """A year of to-dos with the largest text, which are read and then follow their task."""
    task = hog.account.task("Long", DAILY, **LARGEST | {"checklist": ["🙂" * 500] * 100})
    hog.fall_behind(366)
    hog.site.tick()
    change = hog.request("PATCH", f"/api/v1{task}", {"notes": "🙃" * 20_000})
    return [hog.request("GET", "/api/v1/todos"), change]


def whole_fold(hog):
    """A week of a task that comes every minute, all ticked at once."""
    hog.account.task("Often", "* * * * *", essential=True)
    hog.fall_behind(7)
    for hours in range(7 * 24 - 6, -1, -6):
        hog.site.tick(MINUTE - timedelta(hours=hours, minutes=1))
    [(latest,)] = hog.site.sql("SELECT max(id) FROM todos")
    return [hog.request("POST", f"/api/v1/todos/{latest}/done-all")]


_CASES = (
    *(nothing, over_the_limit, fullest_minute, catch_up, zone_while_behind, days_early, cron_lines),
    *(feeds, pages, exports, caldav, imports, zone, zone_with_early_todos, renaming),
    *(largest_text, whole_fold),
)
CASES = {each.__name__: each for each in _CASES}


def fairness(bench):
    """The others' worst waits in seconds, and the most memory that a process used."""
    figures = {}
    for deployment in chosen(DEPLOYMENTS):
        for case in map(CASES.get, chosen(CASES)):
            with installed(bench, deployment) as processes:
                name = f"{case.__name__} on {deployment}"
                figures[name] = _beside(case, processes, bench.scaled(2000))
            print(name, figures[name], file=sys.stderr, flush=True)
    return figures


def _beside(case, processes, size):
    site, port = processes.site, processes.port
    requests = case(Hog(site, size))
    site.at(MINUTE - timedelta(seconds=50))
    # Stored last, so that a tie goes against it.
    (waiting := site.account("waiting")).task("Due", DAILY)
    reader = site.account("reader")
    reader.imports("\n".join(["title", *(f"Errand {n}" for n in range(30))]))
    headers = headers_of(site, reader) | {"Content-Type": "application/json"}
    with site.database():
        settle()
    start(processes)
    status_of(port, "GET", "/", headers)
    site.at(MINUTE - timedelta(seconds=1.5))
    time.sleep(1.2)
    with ThreadPoolExecutor(len(requests) + 2) as pool:
        sent = [pool.submit(status_of, port, *each) for each in requests]

        def worst(*request):
            waits = []
            while not waits or _since() < (3 if _is_over(site, sent) else LONGEST):
                began = _since()
                if (status := status_of(port, *request)) >= 300:
                    return f"{status} after {_since() - began:.0f}"
                waits.append(_since() - began)
                time.sleep(0.1)
            return round(max(waits), 2)

        page = pool.submit(worst, "GET", "/", headers)
        write = pool.submit(
            worst, "POST", "/api/v1/todos", headers, '{"title": "A", "due": "2027-01-01"}'
        )
        try:
            while _since() < 60 and not site.sql(
                f"SELECT 1 FROM todos WHERE user_id = {waiting.id}"
            ):
                time.sleep(0.05)
            figures = {"todo": round(_since(), 2), "page": page.result(), "write": write.result()}
            answers = Counter(each.result() if each.done() else "cut off" for each in sent)
            return figures | {"mb": peak_megabytes(processes), "its_answers": dict(answers)}
        finally:
            processes.close()


def _since():
    return (clock.now() - MINUTE).total_seconds()


def _is_over(site, sent):
    if not all(each.done() for each in sent):
        return False
    with site.database() as session:
        return not session.scalar(sa.select(sa.exists().where(Task.wake_at <= clock.now())))
