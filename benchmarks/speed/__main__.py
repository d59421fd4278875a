"""Times the real tick and the Today page beside their peers and floors. The last line is JSON."""

import argparse
import json
import logging
import os
import statistics
import tempfile
import time
from contextlib import closing
from functools import partial

from benchmarks.speed import contenders, pages
from benchmarks.speed.bench import Bench
from benchmarks.speed.more import MORE
from tests.support.servers import Postgres, Redis

parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("--more", nargs="*", choices=MORE, help="also these, or with no names all")
parser.add_argument("--only-more", action="store_true", help="leave out the four ratios")
parser.add_argument("--repeat", type=int, default=3)
parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
args = parser.parse_args()


def race(bench, size, **runners):
    """Medians. The runners take turns, each on freshly stored tasks."""
    taken = {name: [] for name in runners}
    for _ in range(args.repeat):
        for name, run in runners.items():
            taken[name].append(bench.on_fresh_tasks(size, run))
    seconds = {name: round(statistics.median(each), 3) for name, each in taken.items()}
    print(json.dumps({"due": bench.scaled(size), "seconds": seconds}), flush=True)
    return seconds


def ratios(bench, redis):
    rq_scheduler = partial(contenders.rq_scheduler, redis=redis.client)
    ours = contenders.recurring
    few = race(
        bench, 10_000, recurring=ours, apscheduler=contenders.apscheduler, rq_scheduler=rq_scheduler
    )
    many = race(bench, 100_000, recurring=ours, sql_floor=contenders.sql_floor)
    user, client = pages.signed_in(bench.app, "today")
    today, bare = pages.medians([(client, "/"), (pages.bare_page(bench.app, user), "/")])
    print(json.dumps({"ms": {"today": today, "bare_page": bare}}), flush=True)
    return {
        "times_apscheduler": round(few["apscheduler"] / few["recurring"], 1),
        "times_rq_scheduler": round(few["rq_scheduler"] / few["recurring"], 1),
        "over_sql_floor": round(many["recurring"] / many["sql_floor"], 2),
        "page_over_floor": round(today / bare, 2),
    }


# rq-scheduler reads cron in the process's zone.
os.environ["TZ"] = "UTC"
time.tzset()
logging.disable(logging.INFO)
with (
    tempfile.TemporaryDirectory() as folder,
    closing(Postgres(durable=True)) as postgres,
    closing(Redis()) as redis,
):
    for name in MORE if args.more == [] else args.more or ():
        print(json.dumps({name: MORE[name](Bench(folder, postgres, args.scale))}), flush=True)
    if not args.only_more:
        print(json.dumps(ratios(Bench(folder, postgres, args.scale), redis)))
